package probes

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
)

// A stage is how far a pod has come. Each has one symptom, so a pod enters one guide.
type stage int

const (
	settled stage = iota
	terminating
	failed
	unscheduled
	starting
	restarting
	unready
)

func init() {
	symptom := func(name, doc string, at stage, ask func(Query, *corev1.Pod) Result) {
		register(name, doc, func(q Query, pod *corev1.Pod) Result {
			if q.stageOf(pod) != at {
				return no()
			}
			result := ask(q, pod)
			if result.Answer == Yes {
				result.State = cmp.Or(result.State, cluster.ColumnsOf(pod).Status)
			}
			return result
		})
	}
	symptom("pod-terminating", "The pod is still there after its grace period. Sets overdue.", terminating, podTerminating)
	symptom("pod-failed", "The pod ended in failure, and nothing has made up for it. Sets container, reason, message.", failed, podFailed)
	symptom("pod-pending", "No node has taken the pod. Sets message.", unscheduled, podPending)
	symptom("pod-starting", "A container cannot be started. Sets container, reason, message, image.", starting, podStarting)
	symptom("pod-restarting", "A container keeps ending. Sets container, reason, message, exit, restarts, life; the container again as ranOnce or ranBefore.", restarting, podRestarting)
	symptom("pod-unready", "The pod runs but is not ready, after all the time that its probes allow. Sets container.", unready, podUnready)
	symptom("pod-probes-erratic", "The pod is ready, but a probe errors or keeps failing. Sets container, probe.", settled, podErratic)
}

func (q Query) stageOf(pod *corev1.Pod) stage {
	switch {
	case pod.DeletionTimestamp != nil:
		return terminating
	case pod.Status.Phase == corev1.PodFailed, pod.Status.Phase == corev1.PodSucceeded && q.eviction(pod) != "":
		return failed
	case pod.Status.Phase == corev1.PodSucceeded, pod.Status.Phase == "" && len(pod.Status.Conditions) == 0:
		return settled
	case pod.Spec.NodeName == "":
		return unscheduled
	case statusWhere(pod, refused) != nil:
		return starting
	case q.crashing(pod) != nil:
		return restarting
	case pod.Status.Phase == corev1.PodPending, statusWhere(pod, waiting) != nil:
		return starting
	case !cluster.Ready(pod):
		return unready
	}
	return settled
}

// statusWhere finds the first container, in the order of starting, whose status passes a test.
func statusWhere(pod *corev1.Pod, test func(*corev1.ContainerStatus) bool) *corev1.ContainerStatus {
	for _, statuses := range [][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
		for i := range statuses {
			if test(&statuses[i]) {
				return &statuses[i]
			}
		}
	}
	return nil
}

func waiting(status *corev1.ContainerStatus) bool { return status.State.Waiting != nil }

func waitingFor(status *corev1.ContainerStatus, reasons ...string) bool {
	return waiting(status) && slices.Contains(reasons, status.State.Waiting.Reason)
}

func backingOff(status *corev1.ContainerStatus) bool {
	return waitingFor(status, "CrashLoopBackOff", "RunContainerError", "PostStartHookError")
}

// refused reports whether the kubelet has tried to create a container and could not.
func refused(status *corev1.ContainerStatus) bool {
	return waiting(status) && !backingOff(status) && !waitingFor(status, "", "ContainerCreating", "PodInitializing", "RestartingAllContainers")
}

func imageOf(pod *corev1.Pod, name string) string {
	if container := cluster.Container(&pod.Spec, name); container != nil {
		return container.Image
	}
	return ""
}

// troubleSince is when a pod last stopped being ready. One that is ready between crashes does not
// record when they began, so its own start stands in.
func troubleSince(pod *corev1.Pod) time.Time {
	ready := cluster.PodCondition(pod, corev1.PodReady)
	if ready == nil || ready.Status == corev1.ConditionTrue || ready.LastTransitionTime.IsZero() {
		return pod.CreationTimestamp.Time
	}
	return ready.LastTransitionTime.Time
}

// container gives the container that the walk is about: the one that a symptom named, else the first.
func (q Query) container(pod *corev1.Pod) (*corev1.Container, *corev1.ContainerStatus) {
	container := cluster.Container(&pod.Spec, q.Facts["container"])
	if container == nil && len(pod.Spec.Containers) > 0 {
		container = cluster.WorstFirst(pod)[0]
	}
	if container == nil {
		container = &corev1.Container{}
	}
	return container, cmp.Or(cluster.ContainerStatus(pod, container.Name), &corev1.ContainerStatus{Name: container.Name})
}

// latestEvent finds an object's newest event with one of the reasons.
func (q Query) latestEvent(object cluster.Object, reasons ...string) *corev1.Event {
	return first(q.View.EventsOf(object), func(event *corev1.Event) bool { return slices.Contains(reasons, event.Reason) })
}
