package labs

import (
	"slices"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/labs/casework"
	"github.com/podmend/podmend/internal/triage"
)

// Task is one go at a lab.
type Task struct {
	*Lab
	Case    *casework.Case
	Verdict Verdict
	// Repaired is when the check first passed.
	Repaired time.Time
	// Hinted counts the hints that were shown before the cause was named.
	Hinted int
}

// Begin starts a go at the lab. The seed decides the order of the causes to choose from.
func (l *Lab) Begin(seed uint64) *Task {
	return &Task{Lab: l, Case: casework.New(l.Diagnosis, l.rules(), seed)}
}

// rules allow one more look for each level, since a harder lab's cause lies further from its symptom.
func (l *Lab) rules() casework.Rules { return casework.Rules{Looks: 2 + slices.Index(levels, l.Level)} }

// Score is the diagnosis's, less a point for each hint.
func (t *Task) Score() casework.Score {
	score := t.Case.Score()
	score.Points = max(score.Points-t.Hinted, 0)
	return score
}

// Places lists where a student can look.
func (l *Lab) Places(source cluster.Source, view *cluster.View) []casework.Place {
	if view.OfHost() {
		return casework.InFolder(view.Host().Root)
	}
	var refs []finding.Ref
	for _, object := range l.objects() {
		refs = append(refs, cluster.RefOf(object))
	}
	return casework.InCluster(source, view, refs)
}

// Asked gives a case for a lab that states no diagnosis: each cause that is found, among those that its walk ruled out.
func Asked(library *guides.Library, state triage.State, seed uint64) *casework.Case {
	const mostLookAlikes = 3
	var faults []casework.Fault
	for _, found := range state.Findings {
		fault := casework.Fault{Cause: found.Heading()}
		walk, _ := library.Walk(state.View, guides.StartOf(found.Origin))
		for _, step := range slices.Backward(walk.Steps) {
			if len(step.RuledOut) > 0 && len(step.Evidence) > 0 && len(fault.Not) < mostLookAlikes {
				why := "The evidence points elsewhere: " + step.Evidence[0].Text
				fault.Not = append(fault.Not, casework.LookAlike{Cause: step.RuledOut[len(step.RuledOut)-1], Why: why})
			}
		}
		if found.Severity != finding.Info && fault.Check() == nil {
			faults = append(faults, fault)
		}
	}
	return casework.New(faults, casework.Rules{}, seed)
}
