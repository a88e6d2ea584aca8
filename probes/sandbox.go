package probes

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
)

func init() {
	register("agent-coming-up", "The node's network agent is starting, or has got ready since the sandbox last failed.", agentComingUp)
	register("runtime-service", "It is known which service runs the containers of the object's node.", runtimeService).
		sets("runtimeService", "its systemd unit")
}

func agentComingUp(q Query, pod *corev1.Pod) Result {
	failure := q.latestEvent(pod, "FailedCreatePodSandBox", "NetworkNotReady")
	if failure == nil || !q.agentCameBack(pod.Spec.NodeName, failure) {
		return no().aside(q.status(pod, "no network agent has come up since"))
	}
	return yes().aside(q.status(pod, "the kubelet has yet to try with the agent that is there now"))
}

func runtimeService(q Query, object cluster.Object) Result {
	node, known := object.(*corev1.Node)
	if pod, is := object.(*corev1.Pod); is {
		node, known = cluster.Nodes.Get(q.View, "", pod.Spec.NodeName)
	}
	if !known {
		return no()
	}
	version := node.Status.NodeInfo.ContainerRuntimeVersion
	name, _, _ := strings.Cut(version, "://")
	// k3s and RKE2 run a containerd of their own, which is no service.
	if name == "" || strings.Contains(version, "k3s") {
		return no()
	}
	return yes().with("runtimeService", strings.ReplaceAll(name, "-", ""))
}
