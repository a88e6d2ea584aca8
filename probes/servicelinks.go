package probes

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/text/logtext"
)

func init() {
	register("service-link-misread", "The container's last words object to a variable that the kubelet set for a Service.",
		serviceLinkMisread).sets("linkVariable", "the variable").sets("linkService", "the Service").
		sets("linksUnused", "the container, if the pod's spec uses no such variable")
}

// The kubelet gives every container NAME_PORT=tcp://IP:PORT for each Service in its namespace.
var linkValue = regexp.MustCompile(`\b(?:tcp|udp)://\[?([\da-f.:]+?)\]?:\d+\b`)

func linkVariable(service *corev1.Service) string {
	return strings.ToUpper(strings.ReplaceAll(service.Name, "-", "_")) + "_PORT"
}

func serviceLinkMisread(q Query, pod *corev1.Pod) Result {
	if !ptr.Deref(pod.Spec.EnableServiceLinks, true) {
		return no(q.spec(pod, "enableServiceLinks is off"))
	}
	return q.weighed(pod, func(block logtext.Block) Result {
		container, _ := q.container(pod)
		value := linkValue.FindStringSubmatch(block.Headline(headlineLength) + " " + block.Key)
		if value == nil && q.Facts["variable"] == "" || networkFailure(block.Key).inConnecting() || !block.Complains {
			return no(q.spec(pod, "it objects to no variable of a Service"))
		}
		service := first(cluster.Services.In(q.View, pod.Namespace), func(service *corev1.Service) bool {
			meant := value != nil && value[1] == service.Spec.ClusterIP || value == nil && q.Facts["variable"] == linkVariable(service)
			return meant && service.Spec.ClusterIP != corev1.ClusterIPNone && service.Spec.ClusterIP != ""
		})
		// What the spec sets wins over what the kubelet would.
		setsIt := func(v corev1.EnvVar) bool {
			return v.Name == linkVariable(service) || value != nil && strings.Contains(v.Value, value[0])
		}
		if service == nil || slices.ContainsFunc(container.Env, setsIt) {
			return no(q.listing(cluster.Services.Kind, pod.Namespace, "no Service is seen to give it that value"))
		}
		result := yes(q.spec(service, "for Service %s (%s), the kubelet sets %s to a tcp:// address in every pod",
			service.Name, service.Spec.ClusterIP, linkVariable(service))).
			with("linkVariable", linkVariable(service)).with("linkService", service.Name)
		if slices.ContainsFunc(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers), usesServiceLinks) {
			return result
		}
		return result.with("linksUnused", container.Name)
	})
}

func usesServiceLinks(container corev1.Container) bool {
	uses := func(text string) bool {
		return containsAny(text, []string{"_SERVICE_HOST", "_SERVICE_PORT", "_TCP_ADDR"})
	}
	return uses(scriptOf(&container)) || slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool { return uses(v.Value) })
}
