package probes

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
)

func init() {
	register("component", "The pod is one of: cni, kube-proxy, dns, scheduler, control-plane.", isComponent, "is!")
}

// componentOf names the part of Kubernetes that a pod is, or gives "".
func componentOf(pod *corev1.Pod) string {
	name := cmp.Or(pod.Labels["component"], pod.Labels["k8s-app"])
	switch {
	case isAgent(pod):
		return "cni"
	case !strings.HasPrefix(pod.Namespace, "kube-") && !strings.HasPrefix(pod.Namespace, "openshift-"):
		return ""
	case name == "kube-proxy" || strings.HasPrefix(pod.Name, "kube-proxy-"):
		return "kube-proxy"
	case name == "kube-dns" || name == "coredns":
		return "dns"
	case name == "kube-scheduler":
		return "scheduler"
	case name == "kube-apiserver" || name == "kube-controller-manager" || name == "etcd":
		return "control-plane"
	}
	return ""
}

func isComponent(q Query, pod *corev1.Pod) Result {
	component := componentOf(pod)
	return answer(slices.Contains(q.Params.Is, component)).aside(q.spec(pod, "it is %s", cmp.Or(component, "no part of Kubernetes itself")))
}

// bringsNodesUp reports whether nodes need this pod before they can be ready.
func bringsNodesUp(pod *corev1.Pod) bool {
	return isAgent(pod) || slices.ContainsFunc([]string{"cilium-operator", "tigera-operator", "calico-typha", "cloud-controller", "cloud-provider"},
		func(name string) bool { return strings.Contains(pod.Name, name) })
}

type componentKey string

// componentPods lists the pods of one part of Kubernetes.
func (q Query) componentPods(component string) []*corev1.Pod {
	return cluster.Shared(q.View, componentKey(component), func(view *cluster.View) []*corev1.Pod {
		return filter(cluster.Pods.All(view), func(pod *corev1.Pod) bool { return !cluster.Finished(pod) && componentOf(pod) == component })
	})
}
