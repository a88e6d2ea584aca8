package health

import (
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// Sound reports whether a pod serves, and is not merely between two crashes.
func Sound(view *cluster.View, pod *corev1.Pod) bool {
	return Serving(pod) && len(Crashing(view, pod)) == 0
}

// SameRevision reports whether two pods of a workload were made from one template.
func SameRevision(a, b *corev1.Pod) bool {
	return a.Labels[appsv1.DefaultDeploymentUniqueLabelKey] == b.Labels[appsv1.DefaultDeploymentUniqueLabelKey] &&
		a.Labels[appsv1.ControllerRevisionHashLabelKey] == b.Labels[appsv1.ControllerRevisionHashLabelKey]
}

// Works reports whether a pod of this revision is sound now.
func Works(view *cluster.View, workload finding.Ref, revision cluster.Revision) bool {
	return slices.ContainsFunc(view.PodsOf(workload), func(pod *corev1.Pod) bool { return revision.Made(pod) && Sound(view, pod) })
}

// LastHealthy gives a workload's current revision and the one to compare it with: the newest earlier
// revision that still works, else the one before, unless something speaks against that.
func LastHealthy(view *cluster.View, workload finding.Ref) (current, earlier cluster.Revision, ok bool) {
	history := view.History(workload)
	if len(history) < 2 {
		return current, earlier, false
	}
	for _, revision := range history[1:] {
		if Works(view, workload, revision) {
			return history[0], revision, true
		}
	}
	return history[0], history[1], Against(view, workload, history[1]) == ""
}

// Against says what speaks against an earlier revision having been healthy, or gives "".
func Against(view *cluster.View, workload finding.Ref, revision cluster.Revision) string {
	history := view.History(workload)
	at := slices.IndexFunc(history, func(other cluster.Revision) bool { return other.Ref == revision.Ref })
	if at < 1 || Works(view, workload, revision) {
		return ""
	}
	fails := func(pod *corev1.Pod) bool {
		return revision.Made(pod) && pod.DeletionTimestamp == nil && !cluster.Finished(pod)
	}
	switch next := history[at-1]; {
	case slices.ContainsFunc(view.PodsOf(workload), fails):
		return "its pods are failing"
	case next.Created.Before(revision.Created), len(next.Earlier) > 0 && len(revision.Earlier) == 0:
		return "it was itself rolled back" // going back renumbers an old record, and makes no new one
	case endedFailing(view, workload, revision, next):
		return "its pods were failing when it was replaced"
	}
	return ""
}

// endedFailing goes by the events that a revision's pods left: each that ever failed did so last, and none just ran.
func endedFailing(view *cluster.View, workload finding.Ref, revision, next cluster.Revision) bool {
	type record struct{ first, started, failed time.Time }
	owner := workload
	if cluster.ReplicaSets.Is(revision.Ref) {
		owner = revision.Ref
	}
	records := map[corev1.ObjectReference]record{}
	for _, event := range cluster.Events.In(view, workload.Namespace) {
		about := &event.InvolvedObject
		suffix, own := strings.CutPrefix(about.Name, owner.Name+"-")
		if !own || strings.Contains(suffix, "-") || about.Kind != cluster.Pods.Name {
			continue
		}
		pod := corev1.ObjectReference{Name: about.Name, UID: about.UID}
		r := records[pod]
		if r.first.IsZero() || cluster.FirstSeen(event).Before(r.first) {
			r.first = cluster.FirstSeen(event)
		}
		switch event.Reason {
		case "Started":
			r.started = latest(r.started, cluster.LastSeen(event))
		case "BackOff", "Failed":
			r.failed = latest(r.failed, cluster.LastSeen(event))
		}
		records[pod] = r
	}
	failing := false
	for _, r := range records {
		// Only a ReplicaSet puts its name on its pods. Others' are told by when they began.
		switch ofRevision := owner != workload || !r.first.Before(revision.Created) && r.first.Before(next.Created); {
		case !ofRevision:
		case r.started.After(r.failed):
			return false
		case !r.failed.IsZero():
			failing = true
		}
	}
	return failing
}
