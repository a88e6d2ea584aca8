package guides

import (
	"cmp"
	"slices"

	"github.com/podmend/podmend/internal/finding"
)

// fold groups outcomes by root cause, and puts first in each group the one that speaks for it.
func (l *Library) fold(outcomes []*outcome) [][]*outcome {
	type key struct {
		cause   string
		subject finding.Ref
	}
	explained := map[finding.Ref]string{}
	subjects := map[string]map[finding.Ref]bool{}
	for _, o := range outcomes {
		id := causeID(o.key)
		if !l.causes[o.key].Fallback && l.severityOf(o) != finding.Info && explained[o.subject] == "" {
			explained[o.subject] = id
		}
		if subjects[id] == nil {
			subjects[id] = map[finding.Ref]bool{}
		}
		subjects[id][o.subject] = true
	}

	absorbed := map[key]string{}
	for _, o := range outcomes {
		for _, other := range l.causes[o.key].Absorbs {
			absorbed[key{other, o.subject}] = causeID(o.key)
		}
	}

	var groups [][]*outcome
	position := map[key]int{}
	for _, o := range outcomes {
		k := key{causeID(o.key), o.subject}
		if better := explained[o.subject]; l.causes[o.key].Fallback && better != "" {
			k.cause = better
		}
		least := l.causes[o.key].Fold
		if wider := absorbed[k]; wider != "" && (least == 0 || len(subjects[k.cause]) < least) {
			k.cause = wider
		}
		if least = cmp.Or(l.causes[k.cause].Fold, least); least > 0 && len(subjects[k.cause]) >= least {
			k.subject = finding.Ref{}
		}
		at, ok := position[k]
		if !ok {
			at, position[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], o)
	}
	for _, group := range groups {
		slices.SortStableFunc(group, l.compareAsLead)
	}
	return groups
}

// compareAsLead prefers a real cause to a fallback, and the walk that begins nearest to the cause.
// The subject comes before confidence so that a folded finding keeps its id.
func (l *Library) compareAsLead(a, b *outcome) int {
	return cmp.Or(
		compareBools(l.causes[a.key].Fallback, l.causes[b.key].Fallback),
		compareBools(len(l.causes[a.key].Absorbs) == 0, len(l.causes[b.key].Absorbs) == 0),
		cmp.Compare(a.subject.Namespace, b.subject.Namespace),
		cmp.Compare(a.subject.Name, b.subject.Name),
		compareIn(confidences, a.confidence, b.confidence),
		cmp.Compare(len(a.trail), len(b.trail)),
	)
}
