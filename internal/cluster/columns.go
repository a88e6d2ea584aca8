package cluster

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/duration"
)

// PodColumns are the READY, STATUS and RESTARTS columns as kubectl prints them.
type PodColumns struct {
	Ready, Total int
	Status       string
	Restarts     int
	LastRestart  time.Time
}

// ReadyText gives "1/2".
func (c PodColumns) ReadyText() string { return strconv.Itoa(c.Ready) + "/" + strconv.Itoa(c.Total) }

// RestartsText gives "7 (2m ago)".
func (c PodColumns) RestartsText(now time.Time) string {
	if c.Restarts == 0 || c.LastRestart.IsZero() {
		return strconv.Itoa(c.Restarts)
	}
	return fmt.Sprintf("%d (%s ago)", c.Restarts, duration.HumanDuration(now.Sub(c.LastRestart)))
}

// ColumnsOf computes a pod's columns by the rules of Kubernetes 1.34's API server.
func ColumnsOf(pod *corev1.Pod) PodColumns {
	columns := PodColumns{Total: len(pod.Spec.Containers), Status: cmp.Or(pod.Status.Reason, string(pod.Status.Phase))}
	if scheduled := PodCondition(pod, corev1.PodScheduled); scheduled != nil && scheduled.Reason == corev1.PodReasonSchedulingGated {
		columns.Status = corev1.PodReasonSchedulingGated
	}
	for i := range pod.Spec.InitContainers {
		if IsSidecar(&pod.Spec.InitContainers[i]) {
			columns.Total++
		}
	}
	sidecars, initialising := columns.readInitContainers(pod)
	if !initialising || podConditionHolds(pod, corev1.PodInitialized) {
		columns.Restarts, columns.LastRestart = sidecars.Restarts, sidecars.LastRestart
		columns.readContainers(pod)
	}
	switch {
	case pod.DeletionTimestamp == nil:
	case pod.Status.Reason == "NodeLost":
		columns.Status = "Unknown"
	case !Finished(pod):
		columns.Status = "Terminating"
	}
	return columns
}

func (c *PodColumns) countRestarts(status *corev1.ContainerStatus) {
	c.Restarts += int(status.RestartCount)
	if last := status.LastTerminationState.Terminated; last != nil && last.FinishedAt.After(c.LastRestart) {
		c.LastRestart = last.FinishedAt.Time
	}
}

func (c *PodColumns) readInitContainers(pod *corev1.Pod) (sidecars PodColumns, initialising bool) {
	for i := range pod.Status.InitContainerStatuses {
		status := &pod.Status.InitContainerStatuses[i]
		sidecar := IsSidecar(Container(&pod.Spec, status.Name))
		c.countRestarts(status)
		if sidecar {
			sidecars.countRestarts(status)
		}
		ended, waiting := status.State.Terminated, status.State.Waiting
		switch {
		case ended != nil && ended.ExitCode == 0:
			continue
		case sidecar && status.Started != nil && *status.Started:
			if status.Ready {
				c.Ready++
			}
			continue
		case ended != nil:
			c.Status = "Init:" + endReason(ended)
		case waiting != nil && waiting.Reason != "" && waiting.Reason != "PodInitializing":
			c.Status = "Init:" + waiting.Reason
		default:
			c.Status = fmt.Sprintf("Init:%d/%d", i, len(pod.Spec.InitContainers))
		}
		return sidecars, true
	}
	return sidecars, false
}

func (c *PodColumns) readContainers(pod *corev1.Pod) {
	running := false
	// Backwards, so that the first container has the last word.
	for i := len(pod.Status.ContainerStatuses) - 1; i >= 0; i-- {
		status := &pod.Status.ContainerStatuses[i]
		c.countRestarts(status)
		switch state := &status.State; {
		case state.Waiting != nil && state.Waiting.Reason != "":
			c.Status = state.Waiting.Reason
		case state.Terminated != nil:
			c.Status = endReason(state.Terminated)
		case status.Ready && state.Running != nil:
			running = true
			c.Ready++
		}
	}
	switch {
	case c.Status != "Completed":
	case running && Ready(pod):
		c.Status = "Running"
	case running:
		c.Status = "NotReady"
	}
}

func endReason(ended *corev1.ContainerStateTerminated) string {
	switch {
	case ended.Reason != "":
		return ended.Reason
	case ended.Signal != 0:
		return fmt.Sprintf("Signal:%d", ended.Signal)
	}
	return fmt.Sprintf("ExitCode:%d", ended.ExitCode)
}

// NodeStatus is a node's STATUS column as kubectl prints it.
func NodeStatus(node *corev1.Node) string {
	status := "NotReady"
	if NodeCondition(node, corev1.NodeReady) == nil {
		status = "Unknown"
	} else if NodeReady(node) {
		status = "Ready"
	}
	if node.Spec.Unschedulable {
		status += ",SchedulingDisabled"
	}
	return status
}
