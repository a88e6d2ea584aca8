package guides

import (
	"cmp"
	"slices"

	"github.com/podmend/podmend/internal/finding"
)

// rootCause is equal for outcomes that make one finding.
type rootCause struct {
	cause   string
	subject finding.Ref
	// per tells apart faults of one cause on one subject, such as two containers that each lack memory.
	per string
}

// fold groups outcomes by root cause, and puts first in each group the one that speaks for it.
func (l *Library) fold(outcomes []*outcome) [][]*outcome {
	outcomes = l.withoutLastResorts(outcomes)
	explaining := map[finding.Ref][]*outcome{}
	subjects := map[rootCause]map[finding.Ref]bool{}
	absorbed := map[rootCause]string{}
	for _, o := range outcomes {
		c, id := l.causes[o.key], causeID(o.key)
		if !c.Fallback && o.severity != finding.Info {
			explaining[o.subject] = append(explaining[o.subject], o)
		}
		alike := rootCause{cause: id, per: o.alike}
		if subjects[alike] == nil {
			subjects[alike] = map[finding.Ref]bool{}
		}
		subjects[alike][o.subject] = true
		for _, other := range c.Absorbs {
			absorbed[rootCause{cause: other, subject: o.subject}] = id
		}
	}
	var groups [][]*outcome
	position := map[rootCause]int{}
	for _, o := range outcomes {
		speaker := cmp.Or(l.betterThan(o, explaining[o.subject]), o)
		root := rootCause{causeID(speaker.key), o.subject, speaker.per}
		least := l.causes[o.key].Fold
		wider := absorbed[rootCause{cause: root.cause, subject: o.subject}]
		count := func() int { return len(subjects[rootCause{cause: root.cause, per: speaker.alike}]) }
		if wider != "" && (least == 0 || count() < least) {
			root.cause, root.per = wider, ""
		}
		if least = cmp.Or(l.causes[root.cause].Fold, least); least > 0 && count() >= least {
			root.subject, root.per = finding.Ref{}, speaker.alike
		}
		at, ok := position[root]
		if !ok {
			at, position[root] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], o)
	}
	for _, group := range groups {
		slices.SortStableFunc(group, l.compareAsLead)
	}
	return groups
}

// withoutLastResorts drops each last resort whose subject some other outcome reaches.
func (l *Library) withoutLastResorts(outcomes []*outcome) []*outcome {
	lastResort := func(o *outcome) bool { return l.causes[o.key].LastResort }
	if !slices.ContainsFunc(outcomes, lastResort) {
		return outcomes
	}
	reached := map[finding.Ref]bool{}
	for _, o := range outcomes {
		if lastResort(o) || o.severity == finding.Info {
			continue
		}
		reached[o.subject] = true
		for _, v := range o.trail {
			reached[v.ref] = true
			for _, victim := range v.learned.Victims {
				reached[victim.Ref] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(outcomes), func(o *outcome) bool { return lastResort(o) && reached[o.subject] })
}

// betterThan finds, among the real causes on an outcome's subject, one that replaces it. Only a fallback gives way.
func (l *Library) betterThan(o *outcome, causes []*outcome) *outcome {
	c := l.causes[o.key]
	if !c.Fallback {
		return nil
	}
	for _, other := range causes {
		otherContainer := o.container() != "" && other.container() != "" && o.container() != other.container()
		otherStage := c.Stage && o.last().entry != other.last().entry
		if !otherContainer && !otherStage {
			return other
		}
	}
	return nil
}

// tellApart gives a suffix to the id of each finding that has the cause and subject of another. The first by name keeps the plain id.
func tellApart(findings []finding.Finding, groups [][]*outcome) {
	first := map[string]string{}
	for i, f := range findings {
		if per, seen := first[f.ID]; !seen || groups[i][0].per < per {
			first[f.ID] = groups[i][0].per
		}
	}
	for i := range findings {
		if per := groups[i][0].per; per != first[findings[i].ID] {
			findings[i].ID += ":" + per
		}
	}
}

// compareAsLead prefers a real cause to a fallback, and the walk that begins nearest to the cause.
// The subject comes before confidence so that a folded finding keeps its id.
func (l *Library) compareAsLead(a, b *outcome) int {
	return cmp.Or(
		compareBools(l.causes[a.key].Fallback, l.causes[b.key].Fallback),
		compareBools(len(l.causes[a.key].Absorbs) == 0, len(l.causes[b.key].Absorbs) == 0),
		cmp.Compare(a.subject.Namespace, b.subject.Namespace),
		cmp.Compare(a.subject.Name, b.subject.Name),
		compareBools(a.severity == finding.Info, b.severity == finding.Info), // it would word a fault that hurts as a harmless one
		compareIn(confidences, a.confidence, b.confidence),
		cmp.Compare(len(a.trail), len(b.trail)),
	)
}
