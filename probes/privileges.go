package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func init() {
	register("bind-refused", "The fact line speaks of listening on a port, not of a file. Sets port; ownNetwork unless the pod has the node's.", bindRefused)
	register("capability-dropped", "The fact line names an operation that needs a capability which the container drops. Sets capability, capabilities.", capabilityDropped)
}

var (
	binding = regexp.MustCompile(`(?i)\b(bind|listen)`)
	lowPort = regexp.MustCompile(`(?i)(?:(?:\s|\]|\*|\.\d+):|port )(?P<port>\d{1,4})\b`)
)

func bindRefused(q Query, pod *corev1.Pod) Result {
	line := q.Facts["line"]
	if !binding.MatchString(line) || absolutePath.MatchString(line) {
		return no()
	}
	result := yes().withGroups(lowPort, line)
	if pod.Spec.HostNetwork {
		return result
	}
	return result.with("ownNetwork", "true")
}

var privilegedCalls = []struct {
	call  *regexp.Regexp
	needs corev1.Capability
}{
	{regexp.MustCompile(`(?i)chown|changing ownership`), "CHOWN"},
	{regexp.MustCompile(`(?i)chmod|changing permissions`), "FOWNER"},
	{regexp.MustCompile(`(?i)set(res|re|e)?gid|(set|init)groups|failed switching to`), "SETGID"},
	{regexp.MustCompile(`(?i)set(res|re|e)?uid`), "SETUID"},
}

func capabilityDropped(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	own, shared := securityOf(pod, container)
	// Any user but root loses its capabilities as the program starts, whatever the spec adds.
	user, nonRoot := cmp.Or(own.RunAsUser, shared.RunAsUser), cmp.Or(own.RunAsNonRoot, shared.RunAsNonRoot)
	if own.Capabilities == nil || user != nil && *user != 0 || nonRoot != nil && *nonRoot ||
		!strings.Contains(strings.ToLower(q.Facts["line"]), "operation not permitted") {
		return no()
	}
	for _, privileged := range privilegedCalls {
		covers := func(c corev1.Capability) bool {
			return strings.EqualFold(string(c), "ALL") || strings.EqualFold(string(c), string(privileged.needs))
		}
		if privileged.call.MatchString(q.Facts["line"]) && slices.ContainsFunc(own.Capabilities.Drop, covers) && !slices.ContainsFunc(own.Capabilities.Add, covers) {
			result := yes(q.spec(pod, "%s drops the capabilities %v", container.Name, own.Capabilities.Drop)).with("capability", string(privileged.needs))
			// A capability that is dropped by name stays dropped, even if it is also added.
			if slices.Contains(own.Capabilities.Drop, privileged.needs) {
				return result
			}
			return result.with("capabilities", toJSON(append(slices.Clone(own.Capabilities.Add), privileged.needs)))
		}
	}
	return no()
}

// securityOf gives a container's own security context and its pod's, neither of them nil.
func securityOf(pod *corev1.Pod, container *corev1.Container) (*corev1.SecurityContext, *corev1.PodSecurityContext) {
	return cmp.Or(container.SecurityContext, &corev1.SecurityContext{}), cmp.Or(pod.Spec.SecurityContext, &corev1.PodSecurityContext{})
}
