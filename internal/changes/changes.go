// Package changes derives from a view of a cluster the timeline of what was done to it.
// Nothing is recorded as it happens: each entry is read from revisions, managedFields and events when it is asked for.
package changes

import (
	"cmp"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// Window selects entries by their time. A zero end is open.
type Window struct {
	From, To time.Time
	// Most, if set, keeps only so many of the newest.
	Most int
}

// Holds reports whether a moment is known, and lies in the window.
func (w Window) Holds(moment time.Time) bool {
	return !moment.IsZero() && !moment.Before(w.From) && (w.To.IsZero() || !moment.After(w.To))
}

// kinds are those whose objects have entries.
var kinds = []*cluster.Kind{
	cluster.Deployments.Kind, cluster.StatefulSets.Kind, cluster.DaemonSets.Kind, cluster.ConfigMaps.Kind, cluster.Secrets.Kind,
	cluster.Services.Kind, cluster.Ingresses.Kind, cluster.NetworkPolicies.Kind, cluster.Nodes.Kind,
}

// All gives the entries of the whole view, newest first. Those of the nodes belong to every namespace.
func All(view *cluster.View, window Window) []finding.ChangeEntry {
	t := newTimeline(view, window)
	for _, kind := range kinds {
		for _, namespace := range view.NamespacesOf(kind) {
			for _, object := range view.Objects(kind, namespace) {
				t.read(object)
			}
		}
	}
	return t.entries()
}

// Concerning gives, newest first, the entries on some objects and on what they use: a pod's workload and node, and
// a workload's ConfigMaps, Secrets and Helm release. Routine ones are left out. A zero from or to leaves that end open.
func Concerning(view *cluster.View, objects []finding.Ref, from, to time.Time) []finding.ChangeEntry {
	return WithoutRoutine(About(view, objects, Window{From: from, To: to}))
}

// About is Concerning with the routine entries too.
func About(view *cluster.View, objects []finding.Ref, window Window) []finding.ChangeEntry {
	t := newTimeline(view, window)
	for _, ref := range Related(view, objects) {
		if ref.Kind == ReleaseKind {
			for _, revision := range view.Release(ref.Namespace, ref.Name).Revisions {
				t.read(view.Get(revision.Record))
			}
		} else {
			t.read(view.Get(ref))
		}
	}
	return t.entries()
}

// Timeline is All, or About if objects are named, with those of podmend's own fixes that belong there.
func Timeline(view *cluster.View, objects []finding.Ref, window Window, own []finding.ChangeEntry) (entries []finding.ChangeEntry) {
	if len(objects) == 0 {
		entries = All(view, window)
	} else {
		entries = About(view, objects, window)
	}
	related := Related(view, objects)
	for _, fix := range own {
		if window.Holds(fix.Time) && (len(objects) == 0 || slices.Contains(related, fix.Object)) {
			entries = append(entries, fix)
		}
	}
	slices.SortStableFunc(entries, NewestFirst)
	return entries
}

// WithoutRoutine gives the entries that are worth a look.
func WithoutRoutine(entries []finding.ChangeEntry) []finding.ChangeEntry {
	return slices.DeleteFunc(slices.Clone(entries), func(entry finding.ChangeEntry) bool { return entry.Routine })
}

// NewestFirst orders entries.
func NewestFirst(a, b finding.ChangeEntry) int {
	return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.Object.Namespace, b.Object.Namespace),
		cmp.Compare(a.Object.Name, b.Object.Name), cmp.Compare(a.Object.Kind, b.Object.Kind))
}

// A timeline gathers the entries of a window.
type timeline struct {
	view   *cluster.View
	window Window
	drafts []draft
}

// A draft is an entry whose costly part, a diff, is left until it is known to be wanted.
type draft struct {
	finding.ChangeEntry
	finish func(*finding.ChangeEntry, *redact.Redactor)
}

func newTimeline(view *cluster.View, window Window) *timeline {
	return &timeline{view: view, window: window}
}

func (t *timeline) add(entry finding.ChangeEntry) { t.addDraft(draft{ChangeEntry: entry}) }

func (t *timeline) addDraft(d draft) {
	if t.window.Holds(d.Time) {
		t.drafts = append(t.drafts, d)
	}
}

// read adds the entries of one object, which may be nil.
func (t *timeline) read(object cluster.Object) {
	if object == nil {
		return
	}
	switch ref := cluster.RefOf(object); {
	case cluster.Deployments.Is(ref), cluster.StatefulSets.Is(ref), cluster.DaemonSets.Is(ref):
		t.scaling(object, t.rollouts(object))
	case cluster.ConfigMaps.Is(ref), cluster.Secrets.Is(ref):
		if !t.release(object) {
			t.writes(object, finding.ConfigWritten)
		}
	case cluster.Services.Is(ref), cluster.Ingresses.Is(ref), cluster.NetworkPolicies.Is(ref):
		t.writes(object, finding.SpecWritten)
	case cluster.Nodes.Is(ref):
		t.node(object)
	}
}

func (t *timeline) entries() []finding.ChangeEntry {
	slices.Reverse(t.drafts) // of an object's entries in one second, the last one added is the newest
	slices.SortStableFunc(t.drafts, func(a, b draft) int { return NewestFirst(a.ChangeEntry, b.ChangeEntry) })
	entries, kept := []finding.ChangeEntry{}, map[bool]int{}
	if len(t.drafts) == 0 {
		return entries
	}
	secrets := redact.For(t.view)
	for _, d := range t.drafts {
		// Routine entries are counted apart, so that they never crowd out the others.
		if kept[d.Routine]++; t.window.Most > 0 && kept[d.Routine] > t.window.Most {
			continue
		}
		entry := d.ChangeEntry
		entry.Time, entry.Summary, entry.By = entry.Time.UTC(), secrets.Known(entry.Summary), secrets.Text(entry.By)
		if d.finish != nil {
			d.finish(&entry, secrets)
		}
		entry.Fields = append([]finding.Difference{}, entry.Fields...)
		entries = append(entries, entry)
	}
	return entries
}
