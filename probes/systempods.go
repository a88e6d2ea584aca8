package probes

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("component-failing", "Always, for a failing pod that is a part of Kubernetes. The answer is confirmed only if "+
		"the pod keeps crashing, and the finding is only a warning while another replica works.", componentFailing).
		tells("kube-proxy", "It is kube-proxy").tells("control-plane", "It is a part of the control plane")
}

func componentFailing(q Query, pod *corev1.Pod) Result {
	const steady = 3 // at a node's boot these pods fail once or twice, until those that they need are up
	result, component := yes().as("control-plane"), componentOf(pod)
	if _, status := q.container(pod); status.RestartCount < steady || q.Facts["exit"] == "" {
		result = result.only(finding.Likely)
	}
	if component == "kube-proxy" {
		return result.as(component)
	}
	program := func(pod *corev1.Pod) string { return cmp.Or(pod.Labels["component"], pod.Labels["k8s-app"]) }
	isPeer := func(other *corev1.Pod) bool { return other.Name != pod.Name && program(other) == program(pod) }
	peers := filter(q.componentPods(component), isPeer)
	// etcd needs most of its members, and the others only one.
	working := len(filter(peers, cluster.Ready))
	if working > 0 && (program(pod) != "etcd" || 2*working > len(peers)+1) {
		others := q.listing(cluster.Pods.Kind, pod.Namespace, "it has peers: %s are ready", countOf(working, len(peers)+1))
		return result.and(others).rated(finding.Warning)
	}
	return result
}
