package guides

import (
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// These stand in a guide's kinds for every object, every custom resource, and whatever a Warning event is about.
const anyKind, customKind, warnedKind = "*", "(custom)", "(warned)"

// examinedKind stands for the pods whose log has been sampled, or that an active check has tested.
const examinedKind = "(examined)"

// These stand for a node that is read without an API server, and for each of its static pods. No other guide starts from those.
const hostKind, staticPodKind = "(host)", "(static pod)"

// treesFor lists the guides that can start from an object, those for its own kind first.
func (l *Library) treesFor(view *cluster.View, ref finding.Ref) []*tree {
	if view.OfHost() {
		return l.screening(view, ref)
	}
	if cluster.Pods.Is(ref) {
		return slices.Concat(l.screening(view, ref), l.byKind[examinedKind], l.byKind[warnedKind])
	}
	return slices.Concat(l.screening(view, ref), l.byKind[warnedKind])
}

// screening lists the guides that are asked of every object of a kind.
func (l *Library) screening(view *cluster.View, ref finding.Ref) []*tree {
	if view.OfHost() {
		return l.byKind[map[string]string{cluster.Nodes.Name: hostKind, cluster.Pods.Name: staticPodKind}[ref.Kind]]
	}
	var own []*tree
	kind, known := view.Registry.For(ref)
	for _, t := range l.trees {
		if slices.ContainsFunc(t.Kinds, func(name string) bool {
			if !unwatched(name) { // Service means Kubernetes' own, whoever else has a kind of that name
				return name == ref.Kind && ref.APIVersion == ""
			}
			return known && kind.Answers(name)
		}) {
			own = append(own, t)
		}
	}
	if ref.APIVersion != "" {
		own = append(own, l.byKind[customKind]...)
	}
	return append(own, l.byKind[anyKind]...)
}

// Kinds names the kinds, beyond the watched ones, that the user's guides start from, read or change. Their objects are needed whole.
func (l *Library) Kinds() []string {
	var names []string
	for _, t := range l.trees {
		if t.builtin {
			continue
		}
		names = append(names, t.Kinds...)
		if t.When != nil {
			names = append(names, t.When.reads...)
		}
		for i := range t.Steps {
			names = append(names, t.Steps[i].reads...)
		}
		for _, c := range t.Causes {
			for _, fix := range c.Fixes {
				if parts := strings.Split(fix.Target, "/"); len(parts) > 1 {
					names = append(names, parts[len(parts)-2])
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !unwatched(name) || !kindName.MatchString(name) })
}

// kindsIn names each kind that is up for diagnosis, by a reference with no name.
func kindsIn(view *cluster.View) []finding.Ref {
	judged := view.Judged()
	kinds := make([]finding.Ref, 0, len(cluster.Kinds())+len(judged))
	for _, kind := range cluster.Kinds() {
		kinds = append(kinds, kind.Ref("", ""))
	}
	return append(kinds, judged...)
}
