package probes

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("warned", "A controller keeps warning about the object, and has not said since that all is well.", warned).
		sets("reason", "the event's reason").
		sets("message", "its message").
		sets("said", "its message, shortened").
		sets("speaker", "the controller")
}

// guidedKinds have guides that read their events, and know which of them pass.
var guidedKinds = []*cluster.Kind{
	cluster.Pods.Kind, cluster.Nodes.Kind, cluster.ReplicaSets.Kind, cluster.StatefulSets.Kind, cluster.DaemonSets.Kind, cluster.Jobs.Kind,
	cluster.Claims.Kind, cluster.Autoscalers.Kind, cluster.Budgets.Kind, cluster.EndpointSlices.Kind,
}

func warned(q Query, object cluster.Object) Result {
	ref := cluster.RefOf(object)
	resource, isCustom := object.(*cluster.Resource)
	if object.GetDeletionTimestamp() != nil || isCustom && resource.Health.State >= custom.Paused ||
		slices.ContainsFunc(guidedKinds, func(kind *cluster.Kind) bool { return kind.Is(ref) }) {
		return no()
	}
	event := q.currentWarning(object)
	if event == nil {
		return q.noEvent(object, "no warning keeps coming")
	}
	result := yes(q.event(event)).with("reason", event.Reason).with("message", event.Message).with("said", q.gist(event.Message)).
		with("speaker", speakerOf(event)).since(cluster.FirstSeen(event)).showing(event.Reason)
	if isCustom && resource.Health.State == custom.Well {
		return result.and(q.summary(resource)).only(finding.Possible)
	}
	return result
}

func isWarning(event *corev1.Event) bool { return event.Type == corev1.EventTypeWarning }

func speakerOf(event *corev1.Event) string {
	return cmp.Or(event.Source.Component, event.ReportingController)
}

// warnings lists an object's warnings, newest first, since their controller last said that it had succeeded.
func (q Query) warnings(object cluster.Object) (warnings []*corev1.Event) {
	succeeded := map[string]bool{}
	for _, event := range q.View.EventsOf(object) {
		switch {
		case !isWarning(event):
			succeeded[speakerOf(event)] = succeeded[speakerOf(event)] || custom.TellsOfSuccess(event.Reason)
		case !succeeded[speakerOf(event)] && !vendors.Status().RoutineWarning.MatchString(event.Reason+": "+event.Message):
			warnings = append(warnings, event)
		}
	}
	return warnings
}

// longestBackOff is a little more than the longest that a controller waits between two tries.
const longestBackOff = 20 * time.Minute

// currentWarning finds a warning of a failure that is still being repeated, or gives nil.
func (q Query) currentWarning(object cluster.Object) *corev1.Event {
	warnings := filter(q.warnings(object), func(event *corev1.Event) bool {
		return custom.TellsOfFailure(event.Reason) || custom.TellsOfFailure(event.Message)
	})
	if len(warnings) == 0 {
		return nil
	}
	// A message with a request's id in it makes a new event each time.
	newest, times, began := warnings[0], 0, cluster.FirstSeen(warnings[0])
	for _, event := range filter(warnings, func(event *corev1.Event) bool { return event.Reason == newest.Reason }) {
		if times += cluster.Occurrences(event); cluster.FirstSeen(event).Before(began) {
			began = cluster.FirstSeen(event)
		}
	}
	// A controller doubles its wait, so the next try is due after about as long as it has been failing.
	due := min(max(2*cluster.LastSeen(newest).Sub(began), settlingTime), longestBackOff)
	if ingress, unserved := object.(*networkingv1.Ingress); unserved && len(ingress.Status.LoadBalancer.Ingress) == 0 {
		times, due = max(times, 2), longestBackOff // the object bears it out
	}
	if times < 2 || q.View.Elapsed(cluster.LastSeen(newest), due) {
		return nil
	}
	return newest
}

// warningBehind finds the latest warning since a resource came into its present state, or gives nil.
func (q Query) warningBehind(resource *cluster.Resource) *corev1.Event {
	return first(q.warnings(resource), func(event *corev1.Event) bool {
		seen := cluster.LastSeen(event)
		return !seen.Before(resource.Health.Since.Add(-time.Minute)) || !q.View.Elapsed(seen, longestBackOff)
	})
}
