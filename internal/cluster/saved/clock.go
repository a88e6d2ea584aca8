package saved

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
)

// latest is the newest of the times that it has seen.
type latest struct{ time.Time }

func (l *latest) see(times ...*metav1.Time) {
	for _, t := range times {
		if t != nil && t.After(l.Time) {
			l.Time = t.Time
		}
	}
}

// lastObserved is the newest time at which an object says that something happened. Deadlines do not count.
func lastObserved(object cluster.Object) time.Time {
	l := latest{object.GetCreationTimestamp().Time}
	if due, grace := object.GetDeletionTimestamp(), object.GetDeletionGracePeriodSeconds(); due != nil && grace != nil {
		l.see(&metav1.Time{Time: due.Add(-time.Duration(*grace) * time.Second)}) // when the deletion was asked for
	}
	for _, fields := range object.GetManagedFields() {
		l.see(fields.Time)
	}
	switch typed := object.(type) {
	case *unstructured.Unstructured:
		l.see(&metav1.Time{Time: custom.LastObserved(typed)}, typed.GetDeletionTimestamp()) // only a pod's is a deadline
	case *corev1.Event:
		l.see(&metav1.Time{Time: cluster.LastSeen(typed)})
	case *corev1.Pod:
		l.seePod(&typed.Status)
	case *corev1.Node:
		for _, condition := range typed.Status.Conditions {
			l.see(&condition.LastHeartbeatTime, &condition.LastTransitionTime)
		}
		for _, taint := range typed.Spec.Taints {
			l.see(taint.TimeAdded)
		}
	case *corev1.Namespace:
		for _, condition := range typed.Status.Conditions {
			l.see(&condition.LastTransitionTime)
		}
	case *coordinationv1.Lease:
		l.see((*metav1.Time)(typed.Spec.RenewTime))
	case *appsv1.Deployment:
		for _, condition := range typed.Status.Conditions {
			l.see(&condition.LastUpdateTime, &condition.LastTransitionTime)
		}
	case *appsv1.ReplicaSet:
		for _, condition := range typed.Status.Conditions {
			l.see(&condition.LastTransitionTime)
		}
	case *batchv1.Job:
		l.see(typed.Status.StartTime, typed.Status.CompletionTime)
		for _, condition := range typed.Status.Conditions {
			l.see(&condition.LastTransitionTime)
		}
	case *batchv1.CronJob:
		l.see(typed.Status.LastScheduleTime, typed.Status.LastSuccessfulTime)
	case *autoscalingv2.HorizontalPodAutoscaler:
		l.see(typed.Status.LastScaleTime)
		for _, condition := range typed.Status.Conditions {
			l.see(&condition.LastTransitionTime)
		}
	}
	return l.UTC()
}

func (l *latest) seePod(status *corev1.PodStatus) {
	l.see(status.StartTime)
	for _, condition := range status.Conditions {
		l.see(&condition.LastTransitionTime, &condition.LastProbeTime)
	}
	for _, container := range slices.Concat(status.InitContainerStatuses, status.ContainerStatuses) {
		for _, state := range []corev1.ContainerState{container.State, container.LastTerminationState} {
			if state.Running != nil {
				l.see(&state.Running.StartedAt)
			}
			if state.Terminated != nil {
				l.see(&state.Terminated.StartedAt, &state.Terminated.FinishedAt)
			}
		}
	}
}
