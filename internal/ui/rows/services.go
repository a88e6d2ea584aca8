package rows

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

type endpointsKey string

// Endpoints lists where a Service sends its traffic. A pod with two addresses counts once.
func Endpoints(view *cluster.View, service *corev1.Service) []discoveryv1.Endpoint {
	return cluster.Shared(view, endpointsKey(service.Namespace), func(view *cluster.View) map[string][]discoveryv1.Endpoint {
		type target struct{ service, pod string }
		byService, seen := map[string][]discoveryv1.Endpoint{}, map[target]bool{}
		for _, slice := range cluster.EndpointSlices.In(view, service.Namespace) {
			name := slice.Labels[discoveryv1.LabelServiceName]
			for _, endpoint := range slice.Endpoints {
				if endpoint.TargetRef != nil {
					key := target{name, endpoint.TargetRef.Name}
					if seen[key] {
						continue
					}
					seen[key] = true
				}
				byService[name] = append(byService[name], endpoint)
			}
		}
		return byService
	})[service.Name]
}

// Serving reports whether an endpoint is ready, as one is that does not say.
func Serving(endpoint discoveryv1.Endpoint) bool {
	return endpoint.Conditions.Ready == nil || *endpoint.Conditions.Ready
}

// CountEndpoints counts those that are ready, and all.
func CountEndpoints(endpoints []discoveryv1.Endpoint) (ready, all int) {
	for _, endpoint := range endpoints {
		if Serving(endpoint) {
			ready++
		}
	}
	return ready, len(endpoints)
}

// PodsBehind lists the pods that a Service selects, ready or not. Without a selector, they are those of its endpoints.
func PodsBehind(view *cluster.View, service *corev1.Service) []*corev1.Pod {
	var pods []*corev1.Pod
	if len(service.Spec.Selector) > 0 {
		return slices.DeleteFunc(slices.Clone(cluster.Pods.In(view, service.Namespace)), func(pod *corev1.Pod) bool {
			return cluster.Finished(pod) || !cluster.HasLabels(pod.Labels, service.Spec.Selector)
		})
	}
	for _, endpoint := range Endpoints(view, service) {
		if target := endpoint.TargetRef; target != nil && target.Kind == cluster.Pods.Name {
			if pod, ok := cluster.Pods.Get(view, service.Namespace, target.Name); ok {
				pods = append(pods, pod)
			}
		}
	}
	return pods
}

func servicesFor(view *cluster.View, namespace string, podLabels map[string]string) []finding.Ref {
	var services []finding.Ref
	for _, service := range cluster.Services.In(view, namespace) {
		if len(service.Spec.Selector) > 0 && cluster.HasLabels(podLabels, service.Spec.Selector) {
			services = append(services, cluster.RefOf(service))
		}
	}
	return services
}
