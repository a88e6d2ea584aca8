package fixes

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/fieldpath/specdiff"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/managedfields"
	"github.com/podmend/podmend/internal/redact"
)

// Timeline gives a timeline's entry for each object that these fixes wrote to in a view's cluster and namespace.
func Timeline(view *cluster.View, entries []Entry) (timeline []finding.ChangeEntry) {
	var id types.UID
	if system, ok := cluster.Namespaces.Get(view, "", metav1.NamespaceSystem); ok {
		id = system.UID
	}
	for _, entry := range entries {
		if !entry.madeOn(id, view.Server) || entry.IsSession() {
			continue
		}
		secrets, first := redact.For(view), len(timeline)
		for _, step := range entry.Steps {
			elsewhere := view.Namespace != "" && step.Target.Namespace != "" && step.Target.Namespace != view.Namespace
			if step.State == NotApplied || !step.Serves.IsZero() || elsewhere {
				continue
			}
			at := slices.IndexFunc(timeline[first:], func(change finding.ChangeEntry) bool { return change.Object == step.Target })
			if at < 0 {
				at, timeline = len(timeline)-first, append(timeline, finding.ChangeEntry{
					Time: entry.Time.UTC().Truncate(time.Second), Object: step.Target, Type: finding.Fixed, By: managedfields.Podmend,
					Summary: secrets.Known(entry.Title) + " (" + entry.Outcome() + ")", Fields: []finding.Difference{},
				})
			}
			for _, change := range step.Changes {
				timeline[first+at].Fields = append(timeline[first+at].Fields, shownChange(change, secrets))
			}
		}
	}
	return timeline
}

// shownChange puts each value back under its path, since the names around it tell whether it is a secret.
func shownChange(change fieldpath.Change, secrets *redact.Redactor) finding.Difference {
	// What tells of an entry in a list, such as the flag before an argument, is not in the journal.
	if slices.ContainsFunc(change.Path, func(step fieldpath.Step) bool { return step.By == fieldpath.ByIndex }) {
		return finding.Difference{Path: change.Path.Short()}
	}
	value := func(changes fieldpath.Changes) string {
		fields := map[string]any{}
		if changes.Apply(fields) != nil {
			return ""
		}
		secrets.Fields(fields)
		return specdiff.Text(change.Path.Get(fields))
	}
	changes := fieldpath.Changes{change}
	return finding.Difference{Path: change.Path.Short(), Old: value(changes.Inverse()), New: value(changes)}
}
