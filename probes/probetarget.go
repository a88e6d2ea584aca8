package probes

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("listens-on-loopback", "The probe is refused at a port that the container binds only to loopback.", listensOnLoopback)
	register("probe-path-unknown", "The failing probe gets 404 or 405, and is not known to have passed.", probePathUnknown)
	register("probe-port-unserved", "The failing probe aims at a port that the container does not serve.", probePortUnserved).
		sets("served", "a port that it does serve")
	register("probe-protocol-wrong", "The failing probe speaks another protocol than its port.", probeProtocolWrong).
		sets("speaks", "what the port speaks: plain HTTP, TLS, gRPC or another protocol").
		sets("passingProbe", "a probe with another handler that passes").
		sets("passingPod", "the pod in which it does")
}

// passingProbe finds a probe that is known to pass where this one fails: the same one in a
// replica that is ready, or another of this container that has had its turn and left no failure.
func (q Query) passingProbe(pod *corev1.Pod, container *corev1.Container, failing podspec.Probe) (podspec.Probe, *corev1.Pod) {
	for _, replica := range q.View.Siblings(pod) {
		twin := cluster.Container(&replica.Spec, container.Name)
		if twin != nil && cluster.Ready(replica) && !health.SameRevision(replica, pod) && podspec.ProbeOf(twin, failing.Kind).Probe != nil {
			return podspec.ProbeOf(twin, failing.Kind), replica
		}
	}
	_, status := q.container(pod)
	ran := health.Life(cluster.LastRun(status))
	if running := status.State.Running; running != nil {
		ran = max(ran, q.View.Now().Sub(running.StartedAt.Time))
	}
	for _, kind := range []string{readiness, liveness} {
		other := podspec.ProbeOf(container, kind)
		if other.Probe == nil || kind == failing.Kind || failing.Kind == startup {
			continue
		}
		failure, fails := q.failureOf(pod, container.Name, kind)
		hadTurn := ran > other.Delay()+other.Period()
		if kind == readiness && status.Ready || hadTurn && (!fails || cluster.Occurrences(failure.event) < other.Threshold()) {
			return other, pod
		}
	}
	return podspec.Probe{}, nil
}

// sameProgram reports whether a container runs alike in two pods, so that what it answers in one it would in the other.
func sameProgram(a, b *corev1.Pod, container string) bool {
	one, other := cluster.Container(&a.Spec, container), cluster.Container(&b.Spec, container)
	return one != nil && other != nil && one.Image == other.Image &&
		slices.Equal(one.Command, other.Command) && slices.Equal(one.Args, other.Args) && equality.Semantic.DeepEqual(one.Env, other.Env)
}

// provenBy gives the confidence that a probe passing in a pod lends: a ready pod of the same program is proof.
func provenBy(model, pod *corev1.Pod, container string) finding.Confidence {
	if model != nil && cluster.Ready(model) && sameProgram(model, pod, container) {
		return finding.Confirmed
	}
	return finding.Likely
}

// hasPassed reports whether this very probe is known to work: it made a replica of the same
// revision ready, or this pod earlier in its run. Then it is aimed rightly, whatever fails now.
func (q Query) hasPassed(pod *corev1.Pod, probe podspec.Probe) (finding.Evidence, bool) {
	_, status := q.container(pod)
	if probe.Kind != readiness {
		return finding.Evidence{}, false
	}
	twin := first(q.replicasOf(pod), func(twin *corev1.Pod) bool { return health.SameRevision(twin, pod) && cluster.Ready(twin) })
	if twin != nil {
		return q.status(twin, "the same probe passes in %s", twin.Name), true
	}
	return q.status(pod, "it was ready earlier in this run, with the same probe"), wasReady(pod, status)
}

func probePathUnknown(q Query, pod *corev1.Pod) Result {
	container, probe, failure := q.failing(pod)
	if failure.manner != notFound || probe.Probe == nil {
		return no(q.status(pod, "the answer is not 404 or 405"))
	}
	if evidence, passed := q.hasPassed(pod, probe); passed {
		return no(evidence)
	}
	// An application server answers 404 until it has deployed, so only another path that passes is proof.
	good, model := q.passingProbe(pod, container, probe)
	if good.Probe == nil || good.HTTPGet == nil || probe.HTTPGet == nil || good.HTTPGet.Path == probe.HTTPGet.Path {
		return yes().only(finding.Likely)
	}
	return yes(q.spec(model, "a probe of %s passes in %s", good.HTTPGet.Path, model.Name)).only(provenBy(model, pod, container.Name))
}

func probePortUnserved(q Query, pod *corev1.Pod) Result {
	container, probe, failure := q.failing(pod)
	_, port := probe.Handler(container)
	known := append(hintedPorts(container), declaredPorts(container)...)
	if failure.manner == noSuchPort {
		return yes(q.spec(pod, "%s has no port of the name that the probe gives", container.Name)).
			with("served", portText(cmp.Or(known...)))
	}
	if failure.manner != unreachable || port == 0 {
		return no(q.status(pod, "the probe is not refused at a port"))
	}
	if evidence, passed := q.hasPassed(pod, probe); passed {
		return no(evidence)
	}
	log := q.logOf(pod, container.Name)
	announced, lines := announcedPorts(log)
	if at := slices.Index(announced, port); at >= 0 {
		return no(log.evidence(lines[at]))
	}
	good, model := q.passingProbe(pod, container, probe)
	_, passing := good.Handler(container)
	onlyPort := len(container.Ports) <= 1 && !mentions(container, port)
	wrong := func(served int32, evidence ...finding.Evidence) Result {
		return yes(q.spec(pod, "the %s probe aims at port %d", probe.Kind, port)).and(evidence...).with("served", portText(served))
	}
	switch declared := q.spec(pod, "%s serves %s", container.Name, portsText(known)); {
	case passing != 0 && passing != port && !slices.Contains(declaredPorts(container), port):
		result := wrong(passing, q.spec(pod, "a probe on port %d passes", passing))
		if !slices.Contains(announced, passing) {
			return result.only(provenBy(model, pod, container.Name))
		}
		return result
	case len(announced) > 0 && unserved(container, port):
		return wrong(announced[0], log.evidence(lines[0]))
	case unserved(container, port):
		return wrong(known[0], declared).only(finding.Likely)
	case len(announced) > 0 && (onlyPort || len(known) == 0):
		return wrong(announced[0], log.evidence(lines[0])).only(finding.Likely)
	case len(hintedPorts(container)) > 0 && onlyPort:
		return wrong(known[0], q.spec(pod, "its arguments or variables name port %d", known[0])).only(finding.Likely)
	case len(known) > 0:
		return no(declared)
	case !log.Complete():
		return log.unread()
	}
	return no(q.spec(pod, "%s declares no ports, and its log names none", container.Name))
}

func probeProtocolWrong(q Query, pod *corev1.Pod) Result {
	container, probe, failure := q.failing(pod)
	handler, port := probe.Handler(container)
	good, model := q.passingProbe(pod, container, probe)
	goodHandler, goodPort := good.Handler(container)
	// gRPC reports an HTTP/1 server as a failure to connect, though another kind of probe gets through.
	grpcToHTTP := handler == "grpc" && failure.manner == unreachable && goodHandler == "httpGet" && goodPort == port
	overTLS := handler == "httpGet" && probe.HTTPGet.Scheme == corev1.URISchemeHTTPS
	turnedAway := failure.manner == connectionReset || strings.HasSuffix(failure.output, "statuscode: 400")
	plainToTLS := handler == "httpGet" && !overTLS && port%1000 == 443 && turnedAway
	// What an exec probe prints may be about any server.
	if probe.Probe == nil || failure.manner != wrongProtocol && !grpcToHTTP && !plainToTLS || port == 0 {
		return no(q.status(pod, "nothing in the answer suggests another protocol"))
	}
	speaks := "another protocol"
	switch {
	case handler != "httpGet":
	case overTLS:
		speaks = "plain HTTP"
	case plainToTLS, strings.Contains(failure.output, `\x15\x03`), strings.Contains(failure.output, "HTTPS"):
		speaks = "TLS"
	case strings.Contains(failure.output, `\x00\x00`):
		speaks = "gRPC"
	}
	result := yes(q.spec(pod, "the probe is %s, but port %d speaks %s", handler, port, speaks)).with("speaks", speaks)
	if good.Probe != nil && goodHandler != handler {
		result = result.with("passingProbe", good.Kind).with("passingPod", model.Name)
	}
	switch {
	case grpcToHTTP:
		return result.only(provenBy(model, pod, container.Name))
	case failure.manner != wrongProtocol:
		return result.only(finding.Likely)
	}
	return result
}

func listensOnLoopback(q Query, pod *corev1.Pod) Result {
	container, probe, failure := q.failing(pod)
	handler, port := probe.Handler(container)
	if failure.manner != unreachable || handler == "exec" {
		return no()
	}
	loopback := func(text string) bool {
		return mentionsWord(text, "127.0.0.1:"+portText(port)) || mentionsWord(text, "localhost:"+portText(port))
	}
	if command := q.commandLine(container); loopback(command) && slices.Contains(hintedPorts(container), port) {
		return yes(q.spec(pod, "its command is %s", command))
	}
	log := q.logOf(pod, container.Name)
	if _, lines := announcedPorts(log); len(lines) > 0 && all(lines, loopback) {
		return yes(log.evidence(lines[0]))
	}
	if !log.Complete() {
		return log.unread()
	}
	return no()
}
