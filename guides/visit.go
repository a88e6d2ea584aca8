package guides

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/edits"
	"github.com/podmend/podmend/probes"
)

// visit gathers what the steps learn about one object.
type visit struct {
	object cluster.Object
	ref    finding.Ref
	// entry is the guide whose symptom the object shows.
	entry *tree
	// learned merges the results so far. Its Evidence is that of the answers that were yes, and its
	// Confidence the weakest of theirs.
	learned probes.Result
	// doubt is what the unknown answers so far leave of any confidence.
	doubt finding.Confidence
	// informants are the probes that learned something, in the order in which they were asked.
	informants []string
	// next are the steps that the walk adds, from here, to the finding that it follows a link to.
	next []string
	// grounds are kept only for a walk that is narrated.
	grounds map[string]finding.Evidence
}

// clone gives a copy that later steps do not reach.
func (v *visit) clone() *visit {
	clone := *v
	clone.learned.Facts, clone.informants = maps.Clone(v.learned.Facts), slices.Clip(v.informants)
	clone.learned.Evidence, clone.learned.Victims = slices.Clip(v.learned.Evidence), slices.Clip(v.learned.Victims)
	return &clone
}

func (v *visit) learn(s *step, result probes.Result) {
	known := &v.learned
	maps.Copy(known.Facts, result.Facts)
	if s.Probe != "" && (result.Answer == probes.Yes || len(result.Facts) > 0) {
		v.informants = append(v.informants, s.Probe)
	}
	v.weigh(s, result.Answer)
	way := s.branchFor(result)
	if decides := way != nil && way.Cause != ""; result.Answer != probes.Yes && !decides {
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
	known.Confidence, known.Severity = weakest(known.Confidence, result.Confidence), cmp.Or(result.Severity, known.Severity)
	known.Provisional = known.Provisional || result.Provisional
	replace(&known.Suspects, result.Suspects)
	replace(&known.Pods, result.Pods)
	replace(&known.Placement, result.Placement)
	replace(&known.Cycle, result.Cycle)
}

// weigh prices the going on from an unknown answer as if it were no. A cause that is then reached by
// ruling others out rests on that guess. One with evidence of its own is likely, since what was not
// seen might have explained it. No evidence makes up for a question that the operator left open.
func (v *visit) weigh(s *step, answer probes.Answer) {
	guessed := answer == probes.Unknown && s.Unknown == nil && s.Do == "" && !s.Optional
	switch {
	case guessed && s.Operator != nil:
		v.learned.Confidence = finding.Possible
	case guessed:
		v.doubt = finding.Possible
	case answer == probes.Yes && s.asks() && v.doubt == finding.Possible:
		v.doubt = finding.Likely
	}
}

// confidence is the most that a cause found here, or a link followed from here, can have.
func (v *visit) confidence() finding.Confidence { return weakest(v.learned.Confidence, v.doubt) }

// factsWithEdits adds to the facts the paths and values that fixes are drafted from.
func (v *visit) factsWithEdits(view *cluster.View) probes.Facts {
	facts := maps.Clone(v.learned.Facts)
	for _, probe := range v.informants {
		for _, value := range edits.After(probe) {
			if built := value.Build(edits.Fault{View: view, Object: v.object, Facts: v.learned.Facts}); built != "" {
				facts[value.Name] = built
			}
		}
	}
	return facts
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
