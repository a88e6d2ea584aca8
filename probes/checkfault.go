package probes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("killed-by-probe", "The kubelet ended the container because its liveness or startup probe failed. Sets probe.", killedByProbe)
	register("probe-fails", "The probe named by the fact probe has failed. Sets manner, output, field, handler, port, path, and goodPath if another probe passes on one.", probeFails)
	register("probe-port-unserved", "The failing probe aims at a port that the container does not serve. Sets served.", probePortUnserved)
	register("probe-protocol-wrong", "The failing probe speaks another protocol than its port. Sets speaks, replacement.", probeProtocolWrong)
	register("probe-times-out", "The failing probe outlasts its timeoutSeconds. Sets timeout.", probeTimesOut)
	register("killed-while-starting", "The container is killed at the first moment that its probe allows, before it answers. Sets allowance, startupProbe.", killedWhileStarting)
	register("runtime-exec-errors", "The container's exec probe errors in the runtime, again and again. Sets runtime, os, networkProbe.", runtimeExecErrors)
}

func killedByProbe(q Query, pod *corev1.Pod) Result {
	container, status := q.container(pod)
	run := cluster.LastRun(status)
	// A run that was shorter than the check takes to fail ended by itself.
	lasted := func(check healthCheck) bool {
		return check.Probe == nil || run == nil || lifeOf(run)+2*time.Second >= check.allowance()-check.period()
	}
	if event := q.killEvent(pod, status); event != nil {
		kind := killedByCheck.FindStringSubmatch(event.Message)[1]
		if lasted(checkOf(container, kind)) || run != nil && !cluster.LastSeen(event).Before(run.StartedAt.Time) {
			return yes(q.event(event)).with("probe", kind)
		}
	}
	if container.LivenessProbe == nil && container.StartupProbe == nil {
		return no(q.spec(pod, "%s has no liveness or startup probe", container.Name))
	}
	for _, kind := range []string{liveness, startup} {
		check := checkOf(container, kind)
		failure, ok := q.failureOf(pod, container.Name, kind)
		if ok && check.Probe != nil && failure.manner != errored && run != nil && endedBySignal(run) && lasted(check) &&
			cluster.Occurrences(failure.event) >= min(check.threshold(), 2) && cluster.LastSeen(failure.event).Add(eventLag).After(run.StartedAt.Time) {
			return yes(q.event(failure.event)).with("probe", kind)
		}
	}
	return q.noEvent(pod, "the kubelet did not kill it for a failed probe")
}

// failing gives the check that the walk is about, and how it fails.
func (q Query) failing(pod *corev1.Pod) (*corev1.Container, healthCheck, checkFailure) {
	container, _ := q.container(pod)
	failure, _ := q.failureOf(pod, container.Name, q.Facts["probe"])
	return container, checkOf(container, cmp.Or(failure.kind, q.Facts["probe"])), failure
}

func probeFails(q Query, pod *corev1.Pod) Result {
	container, check, failure := q.failing(pod)
	handler, port := check.handler(container)
	result := q.noEvent(pod, "no event says how the probe fails")
	if failure.event != nil {
		result = yes(q.event(failure.event)).with("manner", string(failure.manner)).with("output", shorten(failure.output, 240))
	}
	if check.Probe == nil {
		return result
	}
	result = result.with("probe", check.kind).with("field", check.kind+"Probe").with("handler", handler).with("port", portText(port)).
		with("networkProbe", networkProbe(container, check)).with("misdetected", q.misdetectedAddress(pod))
	// A slip is often copied from one probe to the next, and mending only one would heal nothing.
	var portPaths, pathPaths []string
	for _, kind := range []string{startup, liveness, readiness} {
		other := checkOf(container, kind)
		field, aim := other.handler(container)
		if field == "" || field == "exec" || aim != port {
			continue
		}
		portPaths = append(portPaths, "container."+kind+"Probe."+field+".port")
		if other.HTTPGet != nil && check.HTTPGet != nil && other.HTTPGet.Path == check.HTTPGet.Path {
			pathPaths = append(pathPaths, "container."+kind+"Probe.httpGet.path")
		}
	}
	result = result.with("portPaths", strings.Join(portPaths, "\n")).with("pathPaths", strings.Join(pathPaths, "\n"))
	if check.HTTPGet != nil {
		result = result.with("path", cmp.Or(check.HTTPGet.Path, "/"))
		if good := q.passingCheck(pod, container, check); good.Probe != nil && good.HTTPGet != nil && good.HTTPGet.Path != check.HTTPGet.Path {
			result = result.with("goodPath", good.HTTPGet.Path)
		}
	}
	return result
}

// passingCheck finds a check that is known to pass where this one fails: the same one in a
// replica that is ready, or another of this container that has had its turn and left no failure.
func (q Query) passingCheck(pod *corev1.Pod, container *corev1.Container, failing healthCheck) healthCheck {
	for _, replica := range q.View.PodsOf(q.View.Workload(pod)) {
		twin := cluster.Container(&replica.Spec, container.Name)
		if twin != nil && cluster.Ready(replica) && !sameRevision(replica, pod) && checkOf(twin, failing.kind).Probe != nil {
			return checkOf(twin, failing.kind)
		}
	}
	_, status := q.container(pod)
	ran := lifeOf(cluster.LastRun(status))
	if running := status.State.Running; running != nil {
		ran = max(ran, q.View.Now().Sub(running.StartedAt.Time))
	}
	for _, kind := range []string{readiness, liveness} {
		other := checkOf(container, kind)
		if other.Probe == nil || kind == failing.kind || failing.kind == startup {
			continue
		}
		failure, fails := q.failureOf(pod, container.Name, kind)
		if kind == readiness && status.Ready || ran > seconds(other.InitialDelaySeconds)+other.period() && (!fails || cluster.Occurrences(failure.event) < other.threshold()) {
			return other
		}
	}
	return healthCheck{}
}

func probePortUnserved(q Query, pod *corev1.Pod) Result {
	container, check, failure := q.failing(pod)
	_, port := check.handler(container)
	known := append(hintedPorts(container), declaredPorts(container)...)
	if failure.manner == noSuchPort {
		return yes(q.spec(pod, "%s has no port of the name that the probe gives", container.Name)).with("served", portText(cmp.Or(known...)))
	}
	if failure.manner != unreachable || port == 0 {
		return no(q.status(pod, "the probe is not refused at a port"))
	}
	log := q.logOf(pod, container.Name)
	announced, lines := announcedPorts(log)
	if at := slices.Index(announced, port); at >= 0 {
		return no(log.evidence(lines[at]))
	}
	_, passing := q.passingCheck(pod, container, check).handler(container)
	wrong := func(served int32, evidence ...finding.Evidence) Result {
		return yes(q.spec(pod, "the %s probe aims at port %d", check.kind, port)).and(evidence...).with("served", portText(served))
	}
	switch declared := q.spec(pod, "%s serves %s", container.Name, portsText(known)); {
	case passing != 0 && passing != port && !slices.Contains(declaredPorts(container), port):
		return wrong(passing, q.spec(pod, "a probe on port %d passes", passing))
	case len(announced) > 0 && (unserved(container, port) || len(known) == 0):
		return wrong(announced[0], log.evidence(lines[0]))
	case unserved(container, port):
		return wrong(known[0], declared).only(finding.Likely)
	case len(announced) > 0 && len(container.Ports) <= 1 && !mentions(container, port):
		return wrong(announced[0], log.evidence(lines[0])).only(finding.Likely)
	case len(hintedPorts(container)) > 0 && len(container.Ports) <= 1 && !mentions(container, port):
		return wrong(known[0], q.spec(pod, "its arguments or variables name port %d", known[0])).only(finding.Likely)
	case len(known) > 0:
		return no(declared)
	}
	return no(q.spec(pod, "%s declares no ports, and its log names none", container.Name))
}

func probeProtocolWrong(q Query, pod *corev1.Pod) Result {
	container, check, failure := q.failing(pod)
	handler, port := check.handler(container)
	good := q.passingCheck(pod, container, check)
	goodHandler, goodPort := good.handler(container)
	// gRPC reports an HTTP/1 server as a failure to connect, though another kind of probe gets through.
	mute := handler == "grpc" && failure.manner == unreachable && goodHandler == "httpGet" && goodPort == port
	plainToTLS := check.Probe != nil && check.HTTPGet != nil && check.HTTPGet.Scheme != corev1.URISchemeHTTPS && port%1000 == 443 &&
		(failure.manner == cutOff || strings.HasSuffix(failure.output, "statuscode: 400"))
	if check.Probe == nil || failure.manner != wrongTongue && !mute && !plainToTLS {
		return no(q.status(pod, "nothing in the answer suggests another protocol"))
	}
	replacement := check.DeepCopy()
	speaks := "another protocol"
	switch {
	case check.HTTPGet != nil && check.HTTPGet.Scheme == corev1.URISchemeHTTPS:
		speaks, replacement.HTTPGet.Scheme = "plain HTTP", corev1.URISchemeHTTP
	case check.HTTPGet != nil && (plainToTLS || strings.Contains(failure.output, `\x15\x03`) || strings.Contains(failure.output, "HTTPS")):
		speaks, replacement.HTTPGet.Scheme = "TLS", corev1.URISchemeHTTPS
	case check.HTTPGet != nil && strings.Contains(failure.output, `\x00\x00`):
		speaks, replacement.ProbeHandler = "gRPC", corev1.ProbeHandler{GRPC: &corev1.GRPCAction{Port: port}}
	case good.Probe != nil && goodHandler != handler:
		replacement.ProbeHandler = good.ProbeHandler
	default:
		replacement.ProbeHandler = tcpHandler(port)
	}
	result := yes(q.spec(pod, "the probe is %s, but port %d speaks %s", handler, port, speaks)).with("speaks", speaks).with("replacement", toJSON(replacement))
	if failure.manner != wrongTongue {
		return result.only(finding.Likely)
	}
	return result
}

func probeTimesOut(q Query, pod *corev1.Pod) Result {
	_, check, failure := q.failing(pod)
	if check.Probe == nil {
		return no()
	}
	limit := q.spec(pod, "the %s probe may take %ds", check.kind, check.timeout())
	result := yes(limit).with("timeout", strconv.Itoa(int(check.timeout())))
	if failure.manner == timedOut {
		return result
	}
	if failure.manner == silentlyFail && check.Exec != nil && !failsSilently(check.Exec.Command) && q.hidesTimeouts(pod) {
		return result.and(q.status(pod, "kubelets from 1.20 to 1.22 report a command that timed out with an empty message")).only(finding.Likely)
	}
	return no(q.status(pod, "it fails within its %ds", check.timeout()))
}

// failsSilently recognises commands that print nothing when they fail in time.
func failsSilently(command []string) bool {
	return slices.ContainsFunc(strings.Fields(strings.Join(command, " ")), func(word string) bool {
		return slices.Contains([]string{"test", "[", "false", "exit", "grep", "pgrep", "pidof"}, word)
	})
}

func (q Query) hidesTimeouts(pod *corev1.Pod) bool {
	node, ok := cluster.Nodes.Get(q.View, "", pod.Spec.NodeName)
	if !ok {
		return false
	}
	kubelet, err := version.ParseGeneric(node.Status.NodeInfo.KubeletVersion)
	return err == nil && kubelet.Minor() >= 20 && kubelet.Minor() < 23
}

func killedWhileStarting(q Query, pod *corev1.Pod) Result {
	container, check, failure := q.failing(pod)
	_, status := q.container(pod)
	if check.Probe == nil || check.kind == readiness || check.kind == liveness && container.StartupProbe != nil || q.stageOf(pod) != restarting {
		return no(q.spec(pod, "no probe cuts its start short"))
	}
	if failure.manner != unreachable && !strings.HasSuffix(failure.output, "statuscode: 503") {
		return no(q.status(pod, "it answers the probe, so it has started"))
	}
	grace := 30 * time.Second
	if own := cmp.Or(check.TerminationGracePeriodSeconds, pod.Spec.TerminationGracePeriodSeconds); own != nil {
		grace = time.Duration(*own) * time.Second
	}
	if life := lifeOf(cluster.LastRun(status)); life > check.allowance()+2*check.period()+grace+10*time.Second {
		return no(q.status(pod, "it lived %s, so the probe passed at first", span(life)))
	}
	patient := &corev1.Probe{ProbeHandler: check.ProbeHandler, TimeoutSeconds: check.timeout(), PeriodSeconds: 5,
		FailureThreshold: max(60, int32(4*check.allowance()/(5*time.Second)))}
	result := yes(q.spec(pod, "the %s probe gives it %s to start, and it is killed before it ever answers", check.kind, span(check.allowance()))).
		with("allowance", span(check.allowance())).with("startupProbe", toJSON(patient))
	if failure.manner != unreachable {
		return result.only(finding.Possible)
	}
	return result
}

func runtimeExecErrors(q Query, pod *corev1.Pod) Result {
	_, check, failure := q.failing(pod)
	if failure.manner != errored || check.Probe != nil && check.Exec == nil || cluster.Occurrences(failure.event) < 3 {
		return no(q.status(pod, "the runtime runs the probe and reports its result"))
	}
	result := yes(q.status(pod, "the probe errored rather than failed: the runtime gave no result, and exec probes use no network"))
	if node, ok := cluster.Nodes.Get(q.View, "", pod.Spec.NodeName); ok {
		info := node.Status.NodeInfo
		result = result.and(q.status(node, "%s runs %s on %s", node.Name, info.ContainerRuntimeVersion, info.OSImage)).
			with("runtime", info.ContainerRuntimeVersion).with("os", info.OSImage)
	}
	others := filter(q.View.PodsOn(pod.Spec.NodeName), func(other *corev1.Pod) bool {
		failure, _ := q.failureOf(other, "", "")
		return other.UID != pod.UID && failure.manner == errored
	})
	if len(others) == 0 {
		return result.only(finding.Likely)
	}
	return result.and(q.listing(cluster.Pods.Kind, "", "probes error on the same node in %s", few(namesOf(others))))
}
