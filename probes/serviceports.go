package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("port-unheard", "The log of the Service's pod does not show it listening on the target port.", portUnheard)
	register("dependency-deaf", "A Service refuses the container's calls, and its pod's log announces only other ports. Suspects it.",
		serverListensElsewhere).setsAll(targetPortFacts)
}

var targetPortFacts = []Term{
	{"backend", "one of the Service's pods"},
	{"target", "the target port"},
	{"served", "the port, or protocol, that the pod serves"},
	{"index", "the position of that port in the Service"},
}

// portsAgree compares a Service's target ports with what its pods serve. One pod that agrees is enough.
func (q Query) portsAgree(service *corev1.Service, pods []*corev1.Pod) Result {
	result := no()
	for i, pod := range pods {
		if i > 0 && health.SameRevision(pod, pods[i-1]) && pod.GenerateName == pods[i-1].GenerateName {
			continue
		}
		if result = q.portMismatch(service, pod); result.Answer != Yes {
			break
		}
	}
	return result
}

func (q Query) portMismatch(service *corev1.Service, pod *corev1.Pod) Result {
	var declared []corev1.ContainerPort
	for _, container := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
		declared = append(declared, container.Ports...)
	}
	mismatch := func(fault string, at int, format string, args ...any) Result {
		return yes(q.spec(service, format, args...)).faulting(fault).with("index", strconv.Itoa(at)).with("backend", pod.Name).
			with("target", targetOf(service.Spec.Ports[at])).since(service.CreationTimestamp.Time).showing("wrong " + fault)
	}
	unmatched := 0
	for at, port := range service.Spec.Ports {
		target, protocol := targetOf(port), podspec.Protocol(port.Protocol)
		matches := filter(declared, func(own corev1.ContainerPort) bool {
			return own.Name == target || portText(own.ContainerPort) == target
		})
		hasTwin := slices.ContainsFunc(service.Spec.Ports, func(other corev1.ServicePort) bool {
			return targetOf(other) == target && podspec.Protocol(other.Protocol) != protocol
		})
		spoken := slices.ContainsFunc(matches, func(own corev1.ContainerPort) bool { return podspec.Protocol(own.Protocol) == protocol })
		switch {
		case len(matches) == 0 && podspec.PortNumber(target) == 0:
			result := mismatch("port", at, "port %d aims at a port named %s, which %s does not have", port.Port, target, pod.Name).
				with("served", nameOrNumber(declared))
			if len(service.Spec.Ports) > 1 {
				return result.rated(finding.Warning)
			}
			return result
		case len(matches) == 0:
			unmatched++
		case !hasTwin && !spoken:
			served := podspec.Protocol(matches[0].Protocol)
			result := mismatch("protocol", at, "port %d is %s, but %s serves %s on %s", port.Port, protocol, pod.Name, served, target).
				with("protocol", string(protocol)).with("served", string(served))
			// A container's port is TCP unless it says otherwise, and a UDP server works though it does not.
			if served == corev1.ProtocolTCP && !probedAt(pod, matches[0].ContainerPort) {
				return result.only(finding.Likely)
			}
			return result
		}
	}
	// Declaring a port is optional, so a number is wrong only if all are, and nothing in the pod hints at it.
	if unmatched == 0 || unmatched < len(service.Spec.Ports) || service.Spec.ClusterIP == corev1.ClusterIPNone {
		return no()
	}
	var served []int32
	for i := range pod.Spec.Containers {
		container := &pod.Spec.Containers[i]
		targeted := func(port corev1.ServicePort) bool { return couldServe(container, podspec.PortNumber(targetOf(port))) }
		if slices.ContainsFunc(service.Spec.Ports, targeted) {
			return no()
		}
		if own := append(hintedPorts(container), trafficPorts(container)...); !isMeshProxy(container.Name) {
			if served = append(served, own...); len(own) == 0 && i == 0 {
				return no()
			}
		}
	}
	if len(served) == 0 {
		return no()
	}
	target := targetOf(service.Spec.Ports[0])
	return mismatch("port", 0, "it sends traffic to port %s, but %s serves %s", target, pod.Name, portsText(served)).
		with("served", portText(served[0]))
}

func probesPort(container *corev1.Container, port int32) bool {
	return slices.ContainsFunc([]string{liveness, readiness, startup}, func(kind string) bool {
		_, probed := podspec.ProbeOf(container, kind).Handler(container)
		return probed == port
	})
}

// probedAt reports whether a probe aims at a port, which in a ready pod proves that it takes TCP.
func probedAt(pod *corev1.Pod, port int32) bool {
	return slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return probesPort(&c, port) })
}

func couldServe(container *corev1.Container, port int32) bool {
	mentioned := len(container.Ports) == 0 && mentions(container, port) || mentionsInArguments(container, port)
	return mentioned || probesPort(container, port) || slices.Contains(hintedPorts(container), port)
}

func mentionsInArguments(container *corev1.Container, port int32) bool {
	return mentions(&corev1.Container{Command: container.Command, Args: container.Args}, port)
}

func targetOf(port corev1.ServicePort) string {
	return cmp.Or(port.TargetPort.StrVal, portText(port.TargetPort.IntVal), portText(port.Port))
}

func nameOrNumber(ports []corev1.ContainerPort) string {
	if len(ports) == 0 {
		return ""
	}
	return cmp.Or(ports[0].Name, portText(ports[0].ContainerPort))
}

func portUnheard(q Query, service *corev1.Service) Result {
	pod, ok := cluster.Pods.Get(q.View, service.Namespace, q.Facts["backend"])
	target := podspec.PortNumber(q.Facts["target"])
	if !ok || target == 0 {
		return yes()
	}
	// A program may listen on ports that nothing declares.
	result := yes().only(finding.Possible)
	if slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return len(hintedPorts(&c)) > 0 }) {
		result = yes().only(finding.Likely)
	}
	for _, container := range pod.Spec.Containers {
		log := q.logOf(pod, container.Name)
		ports, lines := announcedPorts(log)
		if at := slices.Index(ports, target); at >= 0 {
			return no(log.evidence(lines[at]))
		}
		if len(ports) > 0 && !isMeshProxy(container.Name) {
			result = yes(log.evidence(lines[0]))
		}
	}
	return result
}

// serverListensElsewhere finds a target port that the spec agrees with, and the program does not.
func serverListensElsewhere(q Query, pod *corev1.Pod) Result {
	calls, own := q.callsOf(pod)
	for _, c := range calls {
		service, ok := q.View.Get(c.service).(*corev1.Service)
		if !ok || !strings.Contains(strings.ToLower(c.line), "refused") || hasLabelsOf(pod, service) {
			continue
		}
		at := slices.IndexFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
			return port.Port == c.port || c.port == 0 && len(service.Spec.Ports) == 1
		})
		backend := first(q.selected(service), health.Serving)
		if at < 0 || backend == nil || len(backend.Spec.Containers) != 1 {
			continue
		}
		container := &backend.Spec.Containers[0]
		target, log := podspec.ResolvePort(container, intstr.Parse(targetOf(service.Spec.Ports[at]))), q.logOf(backend, container.Name)
		ports, lines := announcedPorts(log)
		elsewhere := len(ports) == 1 && ports[0] != target && !auxiliaryPort.MatchString(strings.ToLower(lines[0]))
		if elsewhere && !couldServe(container, target) {
			return yes(own.evidence(c.line), log.evidence(lines[0])).suspecting(c.service).only(finding.Likely).
				with("backend", backend.Name).with("target", portText(target)).with("served", portText(ports[0])).
				with("index", strconv.Itoa(at))
		}
	}
	return no()
}

// trafficPorts leaves out the ports that are often the only ones declared, for a scraper's sake.
func trafficPorts(container *corev1.Container) []int32 {
	ports := filter(container.Ports, func(port corev1.ContainerPort) bool { return !auxiliaryPort.MatchString(port.Name) })
	return declaredPorts(&corev1.Container{Ports: ports})
}

var auxiliaryPort = regexp.MustCompile(`metrics|prom|health|admin|debug|jmx`)
