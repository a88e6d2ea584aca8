package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logstats"
)

func init() {
	register("serves-on-loopback", "A Service aims at a port that the ready container binds only to loopback.",
		func(q Query, pod *corev1.Pod) Result { return q.loopbackOnly(pod) }).
		sets("port", "that port").sets("service", "that Service").sets("bindVariable", "the variable that names the loopback address")
	register("serves-elsewhere", "The ready container refuses calls at a Service's target port. Suspects the Service.", servesElsewhere).
		setsAll(targetPortFacts)
}

var (
	loopbackAddress = regexp.MustCompile(`127\.0\.0\.1|\[::1\]|Now listening on: https?://localhost`)
	// Many a server prints a link to localhost, whatever it has bound.
	loopbackName = regexp.MustCompile(`\blocalhost\b`)
	anyAddress   = regexp.MustCompile(`0\.0\.0\.0|\[::\]|:::\d|(?i:all (?:addresses|interfaces))`)
	loopbackFlag = regexp.MustCompile(`(?:^|\s)(?:-b|-H|--?(?:bind|host|listen|addr)[\w-]*)[= ](?:127\.0\.0\.1|localhost)\b\S*`)
	bindVariable = regexp.MustCompile(`^(?:HOST|(?:\w+_)?(?:BIND|LISTEN)(?:_(?:ADDR|ADDRESS|HOST))?|SERVER_ADDRESS|FLASK_RUN_HOST)$`)
)

func (q Query) loopbackOnly(pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	variable := first(container.Env, func(v corev1.EnvVar) bool {
		return (v.Value == "127.0.0.1" || v.Value == "localhost") && bindVariable.MatchString(v.Name)
	})
	found := func(port int32, evidence ...finding.Evidence) Result {
		service, _ := q.serviceAiming(pod, port)
		if service == nil || probedAt(pod, port) {
			return no()
		}
		result := yes(evidence...).and(q.spec(service, "Service %s sends traffic to port %d at the pod's own address", service.Name, port))
		result.Victims = []finding.Affected{{Ref: cluster.RefOf(service), State: "refuses calls"}}
		return result.with("port", portText(port)).with("service", service.Name).with("bindVariable", variable.Name)
	}
	failing := podspec.PortNumber(q.Facts["port"])
	if inside, tested := q.checkAt(pod, cluster.Loopback, failing); tested && q.refusedAt(pod, failing) {
		if inside.Outcome != cluster.Answered {
			return no(q.checked(inside))
		}
		return found(failing, q.checked(inside))
	}
	// A mesh's proxy may pass calls on to localhost.
	if statusWhere(pod, func(status *corev1.ContainerStatus) bool { return isMeshProxy(status.Name) }) != nil {
		return no(q.spec(pod, "a mesh's proxy takes its calls"))
	}
	refused := q.refusedAt(pod, failing)
	log := q.recentLogOf(pod, container.Name, q.View.Peek)
	if port, line := loopbackAnnounced(log, refused); port != 0 && (failing == 0 || port == failing) && !q.answersAt(pod, port) {
		return found(port, log.evidence(q.Secrets.Text(line))).only(finding.Likely)
	}
	if flag := loopbackFlag.FindString(scriptOf(container)); refused && flag != "" {
		return found(failing, q.spec(pod, "its command has %s", strings.TrimSpace(flag))).only(finding.Likely)
	}
	if refused && variable.Name != "" {
		return found(failing, q.spec(pod, "%s is %s", variable.Name, variable.Value)).only(finding.Likely)
	}
	return no(q.spec(pod, "nothing says that it binds only a loopback address"))
}

// loopbackAnnounced finds a port that a log only ever names with a loopback address, while nobody else is seen to reach it.
func loopbackAnnounced(log recentLog, refused bool) (int32, string) {
	if !slices.ContainsFunc(log.Lines, func(line string) bool {
		return strings.Contains(line, "127.0.0.1") || strings.Contains(line, "localhost") || strings.Contains(line, "[::1]")
	}) {
		return 0, ""
	}
	fromOutside := func(entry logstats.Entry) bool { return !loopbackAddress.MatchString(entry.Lines[0]) }
	if len(log.requestsWhere(fromOutside)) > 0 {
		return 0, ""
	}
	ports, lines := announcedPorts(log.containerLog)
	for _, port := range ports {
		own := filter(lines, func(line string) bool { return mentionsWord(line, portText(port)) })
		local := all(own, func(line string) bool {
			return loopbackAddress.MatchString(line) || refused && loopbackName.MatchString(line)
		})
		if len(own) > 0 && local && !slices.ContainsFunc(log.Lines, anyAddress.MatchString) {
			return port, own[0]
		}
	}
	return 0, ""
}

// refusedAt reports whether calls to a port of the pod's address are refused. A proxy's 502 mostly means that.
func (q Query) refusedAt(pod *corev1.Pod, port int32) bool {
	return q.outcomeAt(pod, port, cluster.Refused) ||
		q.Facts["serving"] == failsCallers && q.Facts["status"] == "502" && !q.answersAt(pod, port)
}

// answersAt reports whether an active check got through to a port of the pod's address.
func (q Query) answersAt(pod *corev1.Pod, port int32) bool {
	return q.outcomeAt(pod, port, cluster.Answered)
}

// outcomeAt reports whether an active check from outside the pod ended so at a port of its address.
func (q Query) outcomeAt(pod *corev1.Pod, port int32, outcome cluster.CheckOutcome) bool {
	return len(q.View.Checks(func(c *cluster.Checked) bool {
		return c.To == cluster.RefOf(pod) && c.Port == port && c.Kind != cluster.Loopback && c.Outcome == outcome
	})) > 0
}

func servesElsewhere(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	target := podspec.PortNumber(q.Facts["port"])
	service, at := q.serviceAiming(pod, target)
	if service == nil || !q.refusedAt(pod, target) {
		return no(q.status(pod, "no call to it is known to be refused"))
	}
	log := q.recentLogOf(pod, container.Name, q.View.Answer)
	announced, lines := announcedPorts(log.containerLog)
	if at := slices.Index(announced, target); at >= 0 {
		return no(log.evidence(q.Secrets.Text(lines[at])))
	}
	_, probed := podspec.ProbeOf(container, readiness).Handler(container)
	served := cmp.Or(slices.Concat(announced, hintedPorts(container), trafficPorts(container), []int32{probed})...)
	if served == 0 || served == target || couldServe(container, target) {
		return no(q.spec(pod, "nothing names another port than %d", target))
	}
	result := yes(q.spec(service, "it sends traffic to port %d, but %s serves %d", target, pod.Name, served)).
		suspecting(cluster.RefOf(service)).with("backend", pod.Name).with("target", portText(target)).
		with("served", portText(served)).with("index", strconv.Itoa(at))
	if inside, tested := q.checkAt(pod, cluster.Loopback, target); tested && inside.Outcome == cluster.Refused {
		return result.and(q.checked(inside))
	}
	return result.only(finding.Likely)
}
