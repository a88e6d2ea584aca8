package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
)

var (
	portFact        = []Term{{"port", "the port"}}
	lowPortFacts    = []Term{{"ownNetwork", "true, unless the pod has the node's network"}}
	sharedPortFacts = []Term{{"rival", "another container that uses the port"}, {"variable", "the variable that sets the port"}}
)

func init() {
	register("port-shared", "The log line in `$line`, or else the spec, tells which port the container binds.", portShared).
		setsAll(portFact).setsAll(sharedPortFacts)
	register("bind-refused", "The log line in `$line` is about listening on a privileged port, and not about a file.", bindRefused).
		setsAll(portFact).setsAll(lowPortFacts)
	register("listen-fails", "The container's last words say that it cannot listen on its port, and its spec agrees.", listenFails).
		tells("taken", "Something else has the port").tells("privileged", "The port is below 1024").
		setsAll(lineFact).setsAll(portFact).setsAll(sharedPortFacts).setsAll(lowPortFacts)
}

func listenFails(q Query, pod *corev1.Pod) Result {
	return q.says(pod, "log-errno", "it complains of no port", func(said Result, line string) Result {
		errno := strings.ToLower(said.Facts["errno"])
		inUse := strings.HasPrefix(errno, "address") && strings.HasSuffix(errno, "in use") && said.Facts["path"] == ""
		switch {
		case inUse || said.Case == "port-taken":
			if shared := portShared(q.knowing("line", line), pod); shared.Answer == Yes {
				return shared.as("taken")
			}
			return yes().as("taken").only(finding.Likely)
		case said.Case == "bind":
			return q.needsPrivilege(pod, line).as("privileged")
		}
		return no()
	})
}

var (
	timeOfDay = regexp.MustCompile(`\d\d:\d\d:\d\d`)
	boundPort = regexp.MustCompile(`(?:\d+\.\d+\.\d+\.\d+|[\]:*+\s]|localhost):(\d{1,5})\b|(?i)\bport:? (\d{1,5})\b|', (\d{1,5})\)`)
	binding   = regexp.MustCompile(`(?i)\b(bind|listen)`)
)

// portsBound gives the port that a line names, else those that the spec suggests, and whether the line named it.
func portsBound(container *corev1.Container, line string) (ports []int32, named bool) {
	if groups := boundPort.FindStringSubmatch(strings.ReplaceAll(line, "::1 ", "")); groups != nil { // that 1 is no port
		return []int32{podspec.PortNumber(cmp.Or(groups[1:]...))}, true
	}
	return append(hintedPorts(container), declaredPorts(container)...), false
}

func portShared(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	ports, named := portsBound(container, q.Facts["line"])
	if len(ports) == 0 {
		return no()
	}
	at := func(port int32) Result {
		holder := first(container.Env, func(variable corev1.EnvVar) bool { return variable.Value == portText(port) })
		return yes().with("port", portText(port)).with("variable", holder.Name)
	}
	sidecars := filter(pod.Spec.InitContainers, func(c corev1.Container) bool { return cluster.IsSidecar(&c) })
	for _, other := range slices.Concat(pod.Spec.Containers, sidecars) {
		theirs := append(declaredPorts(&other), hintedPorts(&other)...)
		if port := first(ports, func(port int32) bool { return slices.Contains(theirs, port) }); port != 0 && other.Name != container.Name {
			return at(port).with("rival", other.Name).
				and(q.spec(pod, "containers %s and %s share one network, and both use port %d", container.Name, other.Name, port))
		}
	}
	result := yes()
	if named || len(slices.Compact(ports)) == 1 {
		result = at(ports[0])
	}
	if pod.Spec.HostNetwork {
		result = result.and(q.spec(pod, "it uses the node's network, where anything may hold its port"))
	}
	return result.only(finding.Likely)
}

func bindRefused(q Query, pod *corev1.Pod) Result {
	line := q.Facts["line"]
	if !binding.MatchString(line) || absolutePath.MatchString(line) {
		return no()
	}
	return q.needsPrivilege(pod, line)
}

func (q Query) needsPrivilege(pod *corev1.Pod, line string) Result {
	container, _ := q.container(pod)
	_, shared := securityOf(pod, container)
	setting := first(shared.Sysctls, func(s corev1.Sysctl) bool { return s.Name == "net.ipv4.ip_unprivileged_port_start" })
	firstOpen := podspec.PortNumber(cmp.Or(setting.Value, "1024"))
	ports, named := portsBound(container, line)
	low := first(ports, func(port int32) bool { return port < firstOpen })
	if low == 0 && (named || firstOpen == 0) {
		return no(q.spec(pod, "a port from %d up needs no privilege", firstOpen))
	}
	result := yes().with("port", portText(low))
	if !pod.Spec.HostNetwork {
		result = result.with("ownNetwork", "true")
	}
	if unprivileged := runsAsNonRoot(pod, container) || drops(container, "NET_BIND_SERVICE"); low == 0 || !unprivileged {
		return result.only(finding.Likely)
	}
	return result.and(q.spec(pod, "%s runs without the privilege for a port below %d", container.Name, firstOpen))
}
