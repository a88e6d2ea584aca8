package guides

import (
	"errors"
	"fmt"
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/probes"
)

// Knows says why no guide can ever find a cause, or gives nil.
func (l *Library) Knows(cause string) error {
	for key := range l.causes {
		if causeID(key) == cause {
			return nil
		}
	}
	return errors.New(unknown("cause", cause, l.causeIDs()))
}

// Headlines lists the headline of every cause, sorted.
func (l *Library) Headlines() []string {
	var titles []string
	for key := range l.causes {
		titles = append(titles, l.causes[key].Title)
	}
	return slices.Compact(slices.Sorted(slices.Values(titles)))
}

func (l *Library) causeIDs() []string {
	var ids []string
	for key := range l.causes {
		ids = append(ids, causeID(key))
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

// Undecided gives the first step that the cluster could not answer, with the reason, or "".
func (w Walk) Undecided() string {
	for _, step := range w.Steps {
		if step.Found == probes.Unknown && step.Question == nil {
			return step.told()
		}
	}
	return ""
}

func (s Step) told() string {
	text := fmt.Sprintf("%s: %q is %s", s.Subject.Short(), s.Ask, s.Answer)
	if len(s.Evidence) > 0 {
		text += ": " + s.Evidence[0].Text
	}
	return text
}

// Explain tells an author where their guides end without a cause: at steps that the cluster cannot
// answer, and else at the last step of each walk that got past its symptom.
func (l *Library) Explain(view *cluster.View) (undecided, ends []string) {
	for _, t := range l.trees {
		for _, kind := range kindsIn(view) {
			if !t.builtin && t.When != nil && slices.Contains(l.treesFor(view, kind), t) {
				open, ended := l.explainKind(view, t, view.Shelf(kind))
				undecided, ends = append(undecided, open...), append(ends, ended...)
			}
		}
	}
	return undecided, ends
}

func (l *Library) explainKind(view *cluster.View, t *tree, shelf cluster.Shelf) (undecided, ends []string) {
	var unasked []string
	count := 0
	for _, namespace := range shelf.Namespaces() {
		objects, _ := shelf.In(namespace)
		count += len(objects)
		for _, object := range objects {
			switch walk, _ := l.Walk(view, Start{Guide: t.ID, Subject: cluster.RefOf(object)}); {
			case walk.Finding != nil, len(walk.Steps) == 0, walk.Steps[0].Answer == probes.No:
			case walk.Steps[0].Answer == probes.Unknown:
				unasked = append(unasked, t.ID+": "+walk.Undecided())
			case walk.Undecided() != "":
				undecided = append(undecided, t.ID+": "+walk.Undecided())
			default:
				ends = append(ends, t.ID+": "+walk.Steps[len(walk.Steps)-1].told())
			}
		}
	}
	// A symptom that is unknown only on some objects just does not apply to those.
	if len(unasked) > 0 && len(unasked) == count {
		ends = append(ends, unasked[0])
	}
	return undecided, ends
}
