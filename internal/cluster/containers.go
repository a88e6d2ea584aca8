package cluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// WorstFirst lists a pod's containers and init containers in the order that an operator wants
// them: those that crash, then those that are not ready, then the healthy, then the finished.
func WorstFirst(pod *corev1.Pod) []*corev1.Container {
	var containers []*corev1.Container
	for _, list := range [][]corev1.Container{pod.Spec.Containers, pod.Spec.InitContainers} {
		for i := range list {
			containers = append(containers, &list[i])
		}
	}
	slices.SortStableFunc(containers, func(a, b *corev1.Container) int {
		return wellness(ContainerStatus(pod, a.Name)) - wellness(ContainerStatus(pod, b.Name))
	})
	return containers
}

func wellness(status *corev1.ContainerStatus) int {
	const crashing, unready, blocked, ready, finished = 0, 1, 2, 3, 4
	switch {
	case status == nil, status.State.Waiting != nil && status.State.Waiting.Reason == "PodInitializing":
		return blocked
	case status.State.Terminated != nil && status.State.Terminated.ExitCode == 0 && (status.Ready || status.RestartCount == 0):
		return finished
	case status.Ready:
		return ready
	case LastRun(status) != nil:
		return crashing
	}
	return unready
}
