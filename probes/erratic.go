package probes

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func podErratic(q Query, pod *corev1.Pod) Result {
	if !cluster.Ready(pod) || len(q.View.EventsOf(pod)) == 0 || podFlaps(q, pod).Answer == Yes {
		return no()
	}
	running := statusesWhere(pod, func(status *corev1.ContainerStatus) bool { return status.State.Running != nil })
	return q.eachOf(running, func(status *corev1.ContainerStatus) Result {
		for _, event := range q.View.EventsOf(pod) {
			failure, ok := parseFailure(event)
			if ok && failure.kind != startup && cluster.EventContainer(event) == status.Name && q.stillFailing(pod, status, failure) {
				return yes(q.event(event)).with("container", status.Name).with("probe", failure.kind).
					since(cluster.FirstSeen(event)).showing("probes failing").rated(finding.Warning)
			}
		}
		return no()
	})
}

// stillFailing tells a probe that goes on failing from one that failed while warming up, or now and then.
func (q Query) stillFailing(pod *corev1.Pod, status *corev1.ContainerStatus, failure probeFailure) bool {
	times, seen := cluster.Occurrences(failure.event), cluster.LastSeen(failure.event)
	gap := seen.Sub(cluster.FirstSeen(failure.event)) / time.Duration(max(times-1, 1))
	quietAfter := min(max(4*gap, 30*time.Second), 2*eventLag)
	if times >= 20 {
		quietAfter = max(quietAfter, eventLag)
	}
	if seen.Before(status.State.Running.StartedAt.Time) || q.View.Elapsed(seen, quietAfter) {
		return false
	}
	readySince := cluster.PodCondition(pod, corev1.PodReady).LastTransitionTime.Time
	if spec := cluster.Container(&pod.Spec, status.Name); failure.manner == errored && readySince.After(seen) &&
		spec != nil && spec.ReadinessProbe != nil && spec.ReadinessProbe.Exec != nil {
		return false // an exec has passed since, so the runtime is mended
	}
	// The kubelet throws away a result that errored, so the pod looks well while nothing watches it.
	if failure.manner == errored || failure.manner == noCommand || failure.manner == noSuchPort {
		return times >= 3
	}
	flaps := cluster.FirstSeen(failure.event).After(status.State.Running.StartedAt.Add(5 * time.Minute))
	return times >= 5 && gap < 15*time.Minute && (seen.After(readySince.Add(5*time.Second)) || flaps && gap > time.Minute)
}
