package cluster

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/finding"
)

// Finished reports whether a pod has ended for good.
func Finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// Ready reports whether a pod takes traffic.
func Ready(pod *corev1.Pod) bool { return podConditionHolds(pod, corev1.PodReady) }

func podConditionHolds(pod *corev1.Pod, kind corev1.PodConditionType) bool {
	condition := PodCondition(pod, kind)
	return condition != nil && condition.Status == corev1.ConditionTrue
}

// PodCondition finds one of a pod's conditions, or gives nil.
func PodCondition(pod *corev1.Pod, kind corev1.PodConditionType) *corev1.PodCondition {
	for i := range pod.Status.Conditions {
		if pod.Status.Conditions[i].Type == kind {
			return &pod.Status.Conditions[i]
		}
	}
	return nil
}

// NodeCondition finds one of a node's conditions, or gives nil.
func NodeCondition(node *corev1.Node, kind corev1.NodeConditionType) *corev1.NodeCondition {
	for i := range node.Status.Conditions {
		if node.Status.Conditions[i].Type == kind {
			return &node.Status.Conditions[i]
		}
	}
	return nil
}

// NodeReady reports whether a node's kubelet says that it is ready.
func NodeReady(node *corev1.Node) bool {
	condition := NodeCondition(node, corev1.NodeReady)
	return condition != nil && condition.Status == corev1.ConditionTrue
}

// Container finds a container or init container by name, or gives nil.
func Container(spec *corev1.PodSpec, name string) *corev1.Container {
	for _, containers := range [][]corev1.Container{spec.Containers, spec.InitContainers} {
		for i := range containers {
			if containers[i].Name == name {
				return &containers[i]
			}
		}
	}
	return nil
}

// ContainerStatus finds the status of a container or init container by name, or gives nil.
func ContainerStatus(pod *corev1.Pod, name string) *corev1.ContainerStatus {
	for _, statuses := range [][]corev1.ContainerStatus{pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses} {
		for i := range statuses {
			if statuses[i].Name == name {
				return &statuses[i]
			}
		}
	}
	return nil
}

// IsSidecar reports whether an init container keeps running beside the others.
func IsSidecar(container *corev1.Container) bool {
	return container != nil && container.RestartPolicy != nil && *container.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

// LastRun gives a container's latest run that ended, or nil. A crash-looping container often sits
// in state terminated, where the last state is already the run before.
func LastRun(status *corev1.ContainerStatus) *corev1.ContainerStateTerminated {
	if status.State.Terminated != nil {
		return status.State.Terminated
	}
	return status.LastTerminationState.Terminated
}

// DebugState gives the state of one of a pod's ephemeral containers, which is empty until the kubelet reports it.
func DebugState(view *View, ref finding.Ref, container string) (state corev1.ContainerState) {
	if pod, ok := Pods.Get(view, ref.Namespace, ref.Name); ok {
		for _, status := range pod.Status.EphemeralContainerStatuses {
			if status.Name == container {
				return status.State
			}
		}
	}
	return state
}
