package probes

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("pod-flaps", "The pod leaves and rejoins its Service again and again, whichever it is now.", podFlaps).
		setsAll(containerFacts).sets("probe", "readiness")
}

// podFlaps goes by events, since a pod's status keeps only its last change.
func podFlaps(q Query, pod *corev1.Pod) Result {
	ready := cluster.PodCondition(pod, corev1.PodReady)
	if ready == nil || len(q.View.EventsOf(pod)) == 0 {
		return no()
	}
	if stage := q.stageOf(pod); stage != health.Well && stage != health.Unready {
		return no()
	}
	changed := ready.LastTransitionTime.Time
	for _, event := range q.View.EventsOf(pod) {
		failure, ok := parseFailure(event)
		if !ok || failure.kind != readiness || failure.manner == errored {
			continue
		}
		container, status := q.knowing("container", cluster.EventContainer(event)).container(pod)
		if status.State.Running != nil && q.comesAndGoes(pod, container, status.State.Running.StartedAt.Time, event, changed) {
			between := q.status(pod, "it has been ready in between, and last changed %s ago", span(q.View.Now().Sub(changed)))
			return yes(q.event(event), between).with("container", container.Name).with("probe", readiness).
				since(cluster.FirstSeen(event)).showing("flapping").rated(finding.Warning)
		}
	}
	return no()
}

// comesAndGoes reports whether the failures that an event counts fell in several bouts, of which the last is recent.
// The kubelet counts each failure, even while it limits how often it sends the event.
func (q Query) comesAndGoes(pod *corev1.Pod, container *corev1.Container, started time.Time, event *corev1.Event, changed time.Time) bool {
	probe := podspec.ProbeOf(container, readiness)
	first, last, count := cluster.FirstSeen(event), cluster.LastSeen(event), cluster.Occurrences(event)
	if probe.Probe == nil || first.Before(started) || count < max(2*probe.Threshold(), 4) {
		return false
	}
	period := probe.Period()
	failing := time.Duration(count-1) * max(period, time.Duration(probe.Timeout())*time.Second)
	passing := last.Sub(first) - failing
	// One long bout leaves no time in between; a few strays in hours leave nearly all of it.
	inBouts := passing > max(2*period, failing/4) && passing < 20*failing
	changedSince := changed.After(first.Add(time.Duration(probe.Threshold()+1) * period))
	steadyAfter := min(max(2*time.Minute, 12*period), 5*time.Minute)
	if !inBouts || !changedSince || q.View.Elapsed(changed, steadyAfter) {
		return false
	}
	// The failures of a slow start, and one later outage, also make two bouts. Then the Service's own count of its changes must agree.
	if first.Before(started.Add(probe.Delay() + podspec.ProbeOf(container, startup).Allowance() + 2*period)) {
		return q.endpointsChurn(pod)
	}
	return true
}

// endpointsChurn reports whether a list of endpoints with the pod in it has changed more often than a start and one outage explain.
func (q Query) endpointsChurn(pod *corev1.Pod) bool {
	for _, slice := range cluster.EndpointSlices.In(q.View, pod.Namespace) {
		var addresses []string
		for _, endpoint := range slice.Endpoints {
			addresses = append(addresses, endpoint.Addresses...)
		}
		if slices.Contains(addresses, pod.Status.PodIP) && slice.Generation >= int64(2*len(slice.Endpoints)+4) {
			return true
		}
	}
	return false
}
