package changes

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
)

// Before lists, newest first, what changed in the hour before a finding began: on its subject, on the first few objects that it
// reaches, and on what those use. An edit that the failing container has only now read counts however old it is.
func Before(view *cluster.View, f *finding.Finding, trouble Trouble) []finding.ChangeEntry {
	if view.Loading() { // so that a tracked view has this done again when a list has come
		for _, kind := range sources {
			view.Coverage(kind, f.Subject.Namespace)
		}
	}
	// The past does not change, so what is read of it need not have a finding written anew.
	view = view.Untracked()
	const mostObjects, mostEntries = 8, 5
	objects := []finding.Ref{f.Subject}
	for _, affected := range f.Affected {
		if len(objects) < mostObjects && !cluster.Pods.Is(affected.Ref) {
			objects = append(objects, affected.Ref)
		}
	}
	var edits []finding.ChangeEntry
	if trouble.Pod != nil {
		objects = append(objects, cluster.RefOf(trouble.Pod))
		for _, suspect := range Suspects(view, trouble) {
			ref := cluster.RefOf(suspect.Settings)
			edits = append(edits, slices.DeleteFunc(Concerning(view, []finding.Ref{ref}, suspect.Time, suspect.Time),
				func(entry finding.ChangeEntry) bool { return entry.Object != ref })...)
		}
	}
	began := cmp.Or(f.Since, view.Now())
	entries := edits[:min(len(edits), mostEntries)]
	window := Window{From: began.Add(-recently), To: began.Add(controllerLag), Most: 10 * mostEntries}
	for _, entry := range WithoutRoutine(About(view, objects, window)) {
		listed := slices.ContainsFunc(entries, func(other finding.ChangeEntry) bool {
			return other.Object == entry.Object && other.Type == entry.Type &&
				(other.Time.Equal(entry.Time) || entry.Type == finding.Scaled)
		})
		if len(entries) < mostEntries && !listed {
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, NewestFirst)
	return entries
}

// Absolves reports whether an edit of its settings clears a failing pod's revision, which differs in these fields from the one before.
func Absolves(view *cluster.View, pod *corev1.Pod, current, earlier cluster.Revision, fields []finding.Difference) bool {
	editedAfter := func(moment time.Time) bool {
		return slices.ContainsFunc(settingsOf(pod), func(ref finding.Ref) bool {
			settings := view.Get(ref)
			return settings != nil && slices.ContainsFunc(Edits(settings), func(edit cluster.Write) bool { return edit.Time.After(moment) })
		})
	}
	if OnlyRestarts(fields) && editedAfter(earlier.Created) {
		return true // the same template would read the same settings
	}
	for status := range health.Statuses(pod) {
		if health.StateOf(pod, status) >= health.Ready && !health.BetweenCrashes(view, pod, status) {
			continue
		}
		for _, suspect := range Suspects(view, Trouble{Pod: pod, Container: status.Name}) {
			if !suspect.Released && suspect.Witness.Proof >= WasWell {
				return true
			}
		}
		// A second edit hides the date of the first, but the revision is still seen to have worked.
		life := courseOf(view, pod, status)
		if life.backOff != nil && life.ranWell() && editedAfter(life.trouble) && editedAfter(current.Created) {
			return true
		}
	}
	return false
}
