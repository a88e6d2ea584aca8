package changes

import (
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// sources are the kinds that the timeline is read from.
var sources = slices.Concat(kinds, []*cluster.Kind{
	cluster.ReplicaSets.Kind, cluster.Revisions.Kind, cluster.Events.Kind, cluster.Autoscalers.Kind,
})

// Unseen lists what the timeline could not be read from.
func Unseen(view *cluster.View) []finding.Unseen {
	unseen := []finding.Unseen{}
	if view.NamespaceWhy != "" {
		unseen = append(unseen, finding.Unseen{What: "other namespaces", Why: cluster.Forbidden.String()})
	}
	for _, gap := range view.Unseen() {
		if slices.ContainsFunc(sources, func(kind *cluster.Kind) bool { return kind.Resource.Resource == gap.What }) {
			unseen = append(unseen, finding.Unseen{What: gap.What, Why: redact.Credentials(gap.Why)})
		}
	}
	if view.Mode == cluster.Saved && Readable(view) && !recordsWrites(view) {
		unseen = append(unseen, finding.Unseen{What: "edits", Why: "saved without --show-managed-fields"})
	}
	return unseen
}

// Readable reports whether a view holds anything that could have changed, or proves that there is nothing.
func Readable(view *cluster.View) bool {
	return slices.ContainsFunc(kinds, func(kind *cluster.Kind) bool {
		return view.Count(kind) > 0 || view.Coverage(kind, view.Namespace).Complete()
	})
}

func recordsWrites(view *cluster.View) bool {
	for _, kind := range kinds {
		for _, namespace := range view.NamespacesOf(kind) {
			if slices.ContainsFunc(view.Objects(kind, namespace), func(o cluster.Object) bool { return len(o.GetManagedFields()) > 0 }) {
				return true
			}
		}
	}
	return false
}

// Loading reports whether a list that the timeline is read from is still on its way.
func Loading(view *cluster.View) bool {
	awaited := append(slices.Clip(sources), cluster.Pods.Kind, cluster.Namespaces.Kind)
	return slices.ContainsFunc(awaited, func(kind *cluster.Kind) bool {
		return view.Coverage(kind, view.Namespace).State == cluster.Loading
	})
}
