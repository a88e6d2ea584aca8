package probes

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/vendors"
)

var capabilityFact = []Term{{"capability", "the capability that the operation needs"}}

func init() {
	register("capability-dropped", "The log line in `$line` is about an operation that needs a capability which the container drops.",
		capabilityDropped).setsAll(capabilityFact)
}

func neededCapability(line string) string {
	for _, privileged := range vendors.Conventions().PrivilegedCalls {
		if privileged.Call.MatchString(line) {
			return privileged.Needs
		}
	}
	return ""
}

func capabilityDropped(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	line := q.Facts["line"]
	needed := neededCapability(line)
	refused := needed != "" && strings.Contains(strings.ToLower(line), errNotPermitted)
	// Any user but root loses its capabilities as the program starts, whatever the spec adds.
	if !refused || runsAsNonRoot(pod, container) || !drops(container, needed) {
		return no()
	}
	dropped := container.SecurityContext.Capabilities.Drop
	return yes(q.spec(pod, "%s drops the capabilities %v", container.Name, dropped)).with("capability", needed)
}

func drops(container *corev1.Container, capability string) bool {
	if container.SecurityContext == nil || container.SecurityContext.Capabilities == nil {
		return false
	}
	holds := func(list []corev1.Capability, name string) bool {
		return slices.ContainsFunc(list, func(c corev1.Capability) bool { return strings.EqualFold(string(c), name) })
	}
	// One that is dropped by name stays dropped, even if it is also added.
	set := container.SecurityContext.Capabilities
	return holds(set.Drop, capability) || holds(set.Drop, "ALL") && !holds(set.Add, capability) && !holds(set.Add, "ALL")
}

// runsAsNonRoot reports whether the spec itself keeps a container from running as root.
func runsAsNonRoot(pod *corev1.Pod, container *corev1.Container) bool {
	own, shared := securityOf(pod, container)
	user, nonRoot := cmp.Or(own.RunAsUser, shared.RunAsUser), cmp.Or(own.RunAsNonRoot, shared.RunAsNonRoot)
	return user != nil && *user != 0 || nonRoot != nil && *nonRoot
}

// securityOf gives a container's own security context and its pod's, neither of them nil.
func securityOf(pod *corev1.Pod, container *corev1.Container) (*corev1.SecurityContext, *corev1.PodSecurityContext) {
	return cmp.Or(container.SecurityContext, &corev1.SecurityContext{}), cmp.Or(pod.Spec.SecurityContext, &corev1.PodSecurityContext{})
}
