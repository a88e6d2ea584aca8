package guides

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/probes"
)

const (
	// longestChain and mostSuspects bound a walk through a tangle of failing services.
	longestChain = 8
	mostSuspects = 3
	// mostSteps ends any walk, however a guide is written.
	mostSteps = 2000
)

// walker is the one engine behind scan and the guide screen; narrate only makes it keep the steps.
type walker struct {
	library *Library
	view    *cluster.View
	replies map[string]Reply
	narrate bool

	steps []Step
	// untold is what minor steps have ruled out since the last step that was told.
	untold     []string
	taken      int
	trail      []*visit
	overridden bool
}

// visit gathers what the steps learn about one object.
type visit struct {
	object cluster.Object
	ref    finding.Ref
	// learned merges the results so far; its Evidence is that of the answers that were yes.
	learned probes.Result
	// grounds are kept only for a walk that is narrated.
	grounds map[string]finding.Evidence
	guessed bool
}

// outcome is the end of one walk.
type outcome struct {
	key     string // of the cause or its variant
	subject finding.Ref
	// trail leads from the object with the symptom to the one where the cause was found.
	trail      []*visit
	confidence finding.Confidence
	overridden bool
	origin     finding.Origin
}

func (o *outcome) last() *visit { return o.trail[len(o.trail)-1] }

// enter starts a guide on an object. Unless forced, it does so only if the object shows its symptom.
func (w *walker) enter(t *tree, object cluster.Object, forced bool) *outcome {
	v := &visit{object: object, ref: cluster.RefOf(object), learned: probes.Result{Facts: probes.Facts{}}}
	var symptom probes.Result
	if t.When != nil {
		symptom = t.When.ask(probes.Query{View: w.view, Object: object})
	}
	if symptom.Answer != probes.Yes && !forced {
		return nil
	}
	w.trail = append(w.trail, v)
	defer func() { w.trail = w.trail[:len(w.trail)-1] }()
	if t.When != nil {
		entry := &step{ID: "when", Ask: cmp.Or(t.Title, t.ID)}
		if w.settle(t, entry, "when", v, symptom).Answer != probes.Yes {
			return nil
		}
	}
	return w.run(t, v)
}

func (w *walker) run(t *tree, v *visit) *outcome {
	for at := 0; at < len(t.Steps) && w.taken < mostSteps; at++ {
		w.taken++
		s := &t.Steps[at]
		name := cmp.Or(s.ID, strconv.Itoa(at+1))
		result := w.settle(t, s, name, v, w.ask(t, s, name, v))
		way := s.branchFor(result)
		// To go on as if an unknown answer were no is a guess.
		guessed := result.Answer == probes.Unknown && s.Unknown == nil && s.Do == ""
		if guessed && (s.Operator != nil || way != nil && way.Cause != "") {
			v.guessed = true
		}
		switch {
		case way == nil:
		case way.Stop:
			return nil
		case way.Cause != "":
			return w.conclude(way, v)
		case way.Step != "":
			at = t.indexOf(way.Step) - 1
		case way.Follow:
			if found := w.follow(result.Suspects); found != nil {
				return found
			}
		default:
			if found := w.run(w.library.byID[way.Guide], v); found != nil {
				return found
			}
		}
	}
	return nil
}

func stepKey(t *tree, name string, v *visit) string { return t.ID + ":" + name + ":" + v.ref.String() }

func (w *walker) ask(t *tree, s *step, name string, v *visit) probes.Result {
	switch {
	case s.question() != nil:
		return s.question().answer(w.replies[stepKey(t, name, v)])
	case !s.asks():
		return probes.Result{Answer: probes.Yes}
	}
	return s.ask(probes.Query{View: w.view, Object: v.object, Facts: v.learned.Facts, Grounds: v.grounds})
}

// settle applies any override to a result, learns from it and narrates it.
func (w *walker) settle(t *tree, s *step, name string, v *visit, result probes.Result) probes.Result {
	if w.narrate && s.Ask != "" {
		// A probe that only reads on in what an earlier step showed rests on that step's evidence.
		if len(result.Evidence)+len(result.Asides) == 0 && s.question() == nil && len(v.learned.Evidence) > 0 {
			result.Asides = v.learned.Evidence[:1]
		}
		told := Step{Key: stepKey(t, name, v), Subject: v.ref, Depth: len(w.trail) - 1, Ask: s.Ask, Evidence: slices.Concat(result.Evidence, result.Asides), Found: result.Answer}
		if strings.Contains(s.Ask, "$") {
			told.Ask = withPlaceholders(s.Ask, w.library.factsOf(w.view, v, v.ref))
		}
		if s.question() != nil {
			told.Question = s.put(w.library.factsOf(w.view, v, v.ref))
		} else if reply := w.replies[told.Key]; reply.Answer != "" && reply.Answer != result.Answer {
			result.Answer, told.Overridden, w.overridden = reply.Answer, true, true
			result.Evidence = []finding.Evidence{{Source: finding.FromOperator, Text: "overridden to " + string(reply.Answer) + ": " + told.Ask}}
		}
		told.Answer, told.RuledOut = result.Answer, w.library.ruledOut(s, result.Answer)
		if !s.Minor || told.Answer == probes.Yes || told.Overridden || s.No != nil {
			told.RuledOut = slices.Compact(append(w.untold, told.RuledOut...))
			w.steps, w.untold = append(w.steps, told), nil
		} else {
			w.untold = append(w.untold, told.RuledOut...)
		}
		v.ground(result.Facts, told.Evidence)
	}
	v.learn(result, s.branchFor(result))
	return result
}

func (v *visit) ground(facts probes.Facts, evidence []finding.Evidence) {
	if v.grounds == nil {
		v.grounds = map[string]finding.Evidence{}
	}
	for name := range facts {
		if len(evidence) > 0 {
			v.grounds[name] = evidence[0]
		}
	}
}

func (v *visit) learn(result probes.Result, way *branch) {
	known := &v.learned
	maps.Copy(known.Facts, result.Facts)
	decides := way != nil && way.Cause != ""
	if result.Answer != probes.Yes && !decides {
		return
	}
	for _, evidence := range result.Evidence {
		if !slices.Contains(known.Evidence, evidence) {
			known.Evidence = append(known.Evidence, evidence)
		}
	}
	known.Since = earliest(known.Since, result.Since)
	known.State = cmp.Or(known.State, result.State)
	known.Victims = append(known.Victims, result.Victims...)
	known.Confidence, known.Severity = cmp.Or(result.Confidence, known.Confidence), cmp.Or(result.Severity, known.Severity)
	replace(&known.Suspects, result.Suspects)
	replace(&known.Pods, result.Pods)
	replace(&known.Placement, result.Placement)
	replace(&known.Cycle, result.Cycle)
}

func replace[T any](known *[]T, latest []T) {
	if len(latest) > 0 {
		*known = latest
	}
}

func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// follow looks for the cause among other objects, and forgets the steps of a dead end.
func (w *walker) follow(suspects []finding.Ref) *outcome {
	mark := len(w.steps)
	for _, ref := range suspects[:min(len(suspects), mostSuspects)] {
		object := w.view.Get(ref)
		if object == nil || len(w.trail) >= longestChain || slices.ContainsFunc(w.trail, func(v *visit) bool { return v.ref == ref }) {
			continue
		}
		for _, t := range w.library.treesFor(ref) {
			found := w.enter(t, object, false)
			if found != nil && w.library.severityOf(found) != finding.Info {
				return found
			}
			// Steps that the operator overrode stay in sight, so that the override can be taken back.
			if !slices.ContainsFunc(w.steps[mark:], func(s Step) bool { return s.Overridden }) {
				w.steps, w.untold = w.steps[:mark], nil
			}
		}
	}
	return nil
}

func (w *walker) conclude(way *branch, v *visit) *outcome {
	c := w.library.causes[way.Cause]
	found := &outcome{
		key:        way.Cause,
		subject:    w.view.Workload(v.object),
		trail:      slices.Clone(w.trail),
		confidence: weakest(cmp.Or(way.Confidence, c.Confidence, finding.Confirmed), v.learned.Confidence),
		overridden: w.overridden,
	}
	if w.overridden || v.guessed {
		found.confidence = finding.Possible
	}
	pod, isPod := v.object.(*corev1.Pod)
	switch {
	case c.Subject == subjectObject:
		found.subject = v.ref
	case c.Subject == subjectNode && isPod && pod.Spec.NodeName != "":
		found.subject = cluster.Nodes.Ref("", pod.Spec.NodeName)
	case c.Subject == subjectSuspect && len(v.learned.Suspects) > 0:
		found.subject = v.learned.Suspects[0]
	}
	return found
}

// ruledOut names what the answer not given would have led to. Unknown rules out nothing.
func (l *Library) ruledOut(s *step, answer probes.Answer) []string {
	other := s.Yes
	if answer == probes.Yes {
		other = s.No
	}
	switch {
	case other == nil || answer == probes.Unknown:
	case other.Cause != "":
		return []string{l.causes[other.Cause].Title}
	case other.Guide != "":
		return []string{l.byID[other.Guide].Title}
	}
	return nil
}
