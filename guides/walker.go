package guides

import (
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/probes"
)

const (
	// longestChain and mostSuspects bound a walk through a tangle of failing services.
	longestChain = 8
	mostSuspects = 3
	// mostSteps ends any walk, however a guide is written.
	mostSteps = 2000
)

// walker is the one engine behind scan and the guide screen; a narrator only makes it keep the steps.
type walker struct {
	library  *Library
	view     *cluster.View
	narrator *narrator

	taken int
	trail []*visit
	// secrets knows those of the objects that the walk has met.
	secrets *redact.Redactor
	met     []cluster.Object
}

// everyContainer walks a guide once for each container that shows its symptom, or once if the object as a whole does.
func (w *walker) everyContainer(t *tree, object cluster.Object, origin finding.Origin) []*outcome {
	symptom, containers := w.symptom(t, object, ""), []string{""}
	if len(symptom.Containers) > 1 {
		containers = symptom.Containers
	}
	var all []*outcome
	for _, origin.Container = range containers {
		if origin.Container != "" {
			symptom = w.symptom(t, object, origin.Container)
		}
		for i, found := range w.enter(t, object, symptom) {
			if found.origin = origin; i > 0 {
				found.origin.Cause = causeID(found.key)
			}
			all = append(all, found)
		}
	}
	return all
}

func (w *walker) symptom(t *tree, object cluster.Object, container string) probes.Result {
	if t.When == nil {
		return probes.Result{}
	}
	query := probes.Query{View: w.view, Object: object, Secrets: w.secretsOf(object), Programs: w.library.programs}
	if container != "" {
		query.Facts = probes.Facts{"container": container}
	}
	return t.When.ask(query)
}

// enter starts a guide on an object, with what its symptom said. It gives the causes found, guesses last.
func (w *walker) enter(t *tree, object cluster.Object, symptom probes.Result) []*outcome {
	v := &visit{object: object, ref: cluster.RefOf(object), entry: t}
	v.learned.Facts, v.learned.Containers = probes.Facts{}, symptom.Containers
	w.trail = append(w.trail, v)
	defer func() { w.trail = w.trail[:len(w.trail)-1] }()
	if t.When != nil {
		entry := &step{ID: "when", Ask: t.question(), check: *t.When}
		if w.narrator != nil {
			symptom = w.tell(stepKey(t, entry.ID, v), entry, v, symptom)
		}
		if v.learn(entry, symptom); symptom.Answer != probes.Yes {
			return nil
		}
	}
	found, _ := w.run(t, v)
	slices.SortStableFunc(found, func(a, b *outcome) int {
		return compareBools(a.confidence == finding.Possible, b.confidence == finding.Possible)
	})
	return found
}

// run takes a guide's steps. It reports whether the symptom is explained, which ends the walk.
func (w *walker) run(t *tree, v *visit) (found []*outcome, explained bool) {
	for at := 0; at < len(t.Steps) && w.taken < mostSteps; at++ {
		w.taken++
		s := &t.Steps[at]
		result := w.ask(t, at, v)
		way := s.branchFor(result)
		if w.goesOnAfter(way, result, v) {
			before := v.clone()
			v.learn(s, result)
			found, *v = append(found, w.conclude(way)), *before
			if way.Also {
				continue
			}
			if way == s.No || !s.asks() {
				return found, false
			}
			way = s.No // as if the guess had not been made
		} else {
			v.learn(s, result)
		}
		switch {
		case way == nil:
		case way.Stop:
			return found, false
		case way.Cause != "":
			return append(found, w.conclude(way)), true
		case way.Step != "":
			at = t.indexOf(way.Step) - 1
		case way.Follow:
			v.next = way.Next
			if root := w.follow(v, result.Suspects, way.Known); root != nil {
				return append(found, root), true
			}
			v.next = nil
		default:
			sure := v.learned.Confidence
			more, explained := w.run(w.library.byID[way.Guide], v)
			if found = append(found, more...); explained {
				return found, true
			}
			v.learned.Confidence = sure // what comes next does not rest on a guide that led nowhere
		}
	}
	return found, false
}

// goesOnAfter reports whether a branch names a cause that leaves the walk to look further: one that
// may stand beside others, or a mere guess at another object, which must not take away this one's own finding.
func (w *walker) goesOnAfter(way *branch, result probes.Result, v *visit) bool {
	if way == nil || way.Cause == "" {
		return false
	}
	guess := slices.Contains([]finding.Confidence{way.Confidence, result.Confidence, v.learned.Confidence}, finding.Possible)
	subject := w.library.causes[way.Cause].Subject
	elsewhere := subject == subjectSuspect || subject == subjectNode && !cluster.Nodes.Is(v.ref)
	return way.Also || guess && elsewhere
}

func (w *walker) ask(t *tree, at int, v *visit) probes.Result {
	s := &t.Steps[at]
	if !s.asks() {
		return probes.Result{Answer: probes.Yes}
	}
	var key string
	var reply Reply
	if w.narrator != nil {
		key = stepKey(t, t.nameOf(at), v)
		reply = w.narrator.replies[key]
	}
	var result probes.Result
	if question := s.question(); question != nil {
		result = question.answer(reply)
	} else {
		facts := v.learned.Facts
		if !t.builtin { // a runbook may ask about any fact that its causes can use
			facts = v.factsWithEdits(w.view)
		}
		result = s.ask(probes.Query{View: w.view, Object: v.object, Facts: facts, Grounds: v.grounds, Secrets: w.secretsOf(v.object),
			Programs: w.library.programs})
	}
	if w.narrator == nil {
		return result
	}
	return w.tell(key, s, v, result)
}

// follow looks for the cause among other objects. A link that is only possible is not followed: the
// suspect shows a symptom of its own, so its cause is found anyway, and this object keeps its finding.
func (w *walker) follow(from *visit, suspects []finding.Ref, onlyKnown bool) *outcome {
	if from.learned.Confidence == finding.Possible {
		return nil
	}
	mark := w.narrator.mark()
	for _, ref := range suspects[:min(len(suspects), mostSuspects)] {
		object := w.view.Get(ref)
		visited := slices.ContainsFunc(w.trail, func(v *visit) bool { return v.ref == ref })
		if object == nil || visited || len(w.trail) >= longestChain {
			continue
		}
		for _, t := range w.library.treesFor(w.view, ref) {
			symptom := w.symptom(t, object, "")
			if symptom.Answer != probes.Yes {
				continue
			}
			if found := w.enter(t, object, symptom); len(found) > 0 && found[0].severity != finding.Info {
				if c := w.library.causes[found[0].key]; !c.LastResort && (!onlyKnown || !c.Fallback) {
					return found[0]
				}
			}
			w.narrator.forget(mark)
		}
	}
	return nil
}
