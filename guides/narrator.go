package guides

import (
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/probes"
)

// narrator keeps a walk's steps for the guide screen, and applies the operator's replies. A scan has none.
type narrator struct {
	replies map[string]Reply
	steps   []Step
	// untold is what minor steps have ruled out since the last step that was told.
	untold     []string
	overridden bool
}

func stepKey(t *tree, name string, v *visit) string { return t.ID + ":" + name + ":" + v.ref.String() }

func (n *narrator) overrode() bool { return n != nil && n.overridden }

// mark gives the place to which forget goes back.
func (n *narrator) mark() int {
	if n == nil {
		return 0
	}
	return len(n.steps)
}

// forget drops the steps of a dead end. If the operator overrode one they stay in sight, so that the override can be taken back.
func (n *narrator) forget(mark int) {
	if n != nil && !slices.ContainsFunc(n.steps[mark:], func(s Step) bool { return s.Overridden }) {
		n.steps, n.untold = n.steps[:mark], nil
	}
}

// tell records a step, and gives its result as the operator has left it.
func (w *walker) tell(key string, s *step, v *visit, result probes.Result) probes.Result {
	n := w.narrator
	if s.Hidden && s.question() == nil {
		return result
	}
	// A probe that only reads on in what an earlier step showed rests on that step's evidence.
	if len(result.Evidence)+len(result.Asides) == 0 && s.question() == nil && len(v.learned.Evidence) > 0 {
		result.Asides = v.learned.Evidence[:1]
	}
	told := Step{
		Key: key, Subject: v.ref, Depth: len(w.trail) - 1, Ask: s.Ask,
		Evidence: slices.Concat(result.Evidence, result.Asides), Found: result.Answer,
	}
	if meaning := s.meaningOf(result); meaning != "" {
		told.Evidence = append(told.Evidence, finding.Evidence{Source: finding.FromStatus, Text: meaning})
	}
	if strings.Contains(s.Ask, "$") {
		told.Ask = withPlaceholders(s.Ask, shown(w.view, w.library.factsOf(w.view, v, v.ref)))
	}
	if s.question() != nil {
		told.Question = s.put(shown(w.view, w.library.factsOf(w.view, v, v.ref)))
	} else if reply := n.replies[key]; reply.Answer != "" && reply.Answer != result.Answer {
		result.Answer, told.Overridden, n.overridden = reply.Answer, true, true
		result.Evidence = fromOperator("overridden to " + string(reply.Answer) + ": " + told.Ask)
	}
	told.Answer, told.RuledOut = result.Answer, w.library.ruledOut(s, result)
	if !s.Minor || told.Answer == probes.Yes || told.Overridden || s.No != nil {
		told.RuledOut = withoutRepeats(append(n.untold, told.RuledOut...))
		n.steps, n.untold = append(n.steps, told), nil
	} else {
		n.untold = append(n.untold, told.RuledOut...)
	}
	v.ground(result.Facts, told.Evidence)
	return result
}

func withoutRepeats(titles []string) []string {
	var kept []string
	for _, title := range titles {
		if !slices.Contains(kept, title) {
			kept = append(kept, title)
		}
	}
	return kept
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

// ruledOut names what the answers not given would have led to. Unknown rules out nothing.
func (l *Library) ruledOut(s *step, result probes.Result) []string {
	if result.Answer == probes.Unknown {
		return nil
	}
	var titles []string
	taken := s.branchFor(result)
	for _, other := range s.ways() {
		switch {
		case other.branch == nil || other.branch == taken || other.branch == s.Unknown:
		case other.Cause != "" && l.causes[other.Cause].Fallback:
			// A fallback restates the symptom, which stays true whatever the reason for it.
		case other.Cause != "":
			titles = append(titles, l.causes[other.Cause].Title)
		case other.Guide != "":
			titles = append(titles, l.byID[other.Guide].Title)
		}
	}
	return withoutRepeats(titles)
}

// meaningOf words the case by which a probe's answer picks a branch, or gives "".
func (s *step) meaningOf(result probes.Result) string {
	if s.Probe == "" || result.Answer != probes.Yes {
		return ""
	}
	for _, c := range s.branchedCases() {
		if c.Name == result.Case {
			return c.Meaning
		}
	}
	return ""
}
