package guides

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/probes"
)

// WalkByHand follows a guide with no cluster: the operator gives every answer. The walk ends at the
// first step that has no reply yet.
func (l *Library) WalkByHand(start Start) Walk {
	h := handWalker{library: l, walk: Walk{Start: start.Migrated()}, facts: probes.Facts{}}
	if t := l.byID[start.Guide]; t != nil {
		h.walk.Title = cmp.Or(t.Title, t.ID)
		h.run(t, 0)
	}
	return h.walk
}

const noneOfThese = "None of these"

type handWalker struct {
	library *Library
	walk    Walk
	facts   probes.Facts
}

// run reports whether the walk is over: it found a cause, or waits for a reply.
func (h *handWalker) run(t *tree, depth int) bool {
	for at := 0; at < len(t.Steps) && len(h.walk.Steps) < mostSteps; at++ {
		s := &t.Steps[at]
		key := t.ID + ":" + t.nameOf(at) + ":" + strconv.Itoa(depth)
		result, replied := probes.Result{Answer: probes.Yes}, true
		if s.asks() {
			result, replied = h.put(s, key, depth)
		}
		switch way := s.branchFor(result); {
		case !replied:
			return true
		case way == nil:
		case way.Stop:
			return false
		case way.Cause != "":
			h.conclude(way.Cause)
			return true
		case way.Step != "":
			at = t.indexOf(way.Step) - 1
		case way.Follow:
			if h.follow(key, depth) {
				return true
			}
		case h.run(h.library.byID[way.Guide], depth):
			return true
		}
	}
	return false
}

func (h *handWalker) put(s *step, key string, depth int) (probes.Result, bool) {
	asked := *s
	var cases []probes.Term
	if s.question() == nil {
		asked.Operator = &question{Do: s.meaning()}
		cases = s.branchedCases()
	}
	for _, c := range cases {
		asked.Operator.Choices = append(asked.Operator.Choices, c.Meaning)
	}
	if len(cases) > 0 {
		asked.Operator.Choices = append(asked.Operator.Choices, noneOfThese)
	}
	reply, replied := h.walk.Replies[key]
	result := asked.question().answer(reply)
	if at := slices.IndexFunc(cases, func(c probes.Term) bool { return c.Meaning == result.Case }); at >= 0 {
		result.Case = cases[at].Name
	} else if len(cases) > 0 && result.Case == noneOfThese {
		result.Answer = probes.No
	}
	maps.Copy(h.facts, shown(nil, result.Facts))
	h.walk.Steps = append(h.walk.Steps, Step{
		Key: key, Depth: depth, Ask: withPlaceholders(s.Ask, h.facts), Answer: result.Answer, Found: result.Answer,
		Evidence: result.Evidence, Question: asked.put(h.facts), RuledOut: h.library.ruledOut(s, result),
	})
	return result, replied
}

// follow has the operator say what the suspect shows, since there is no cluster to ask.
func (h *handWalker) follow(key string, depth int) bool {
	entries := slices.DeleteFunc(slices.Clone(h.library.trees), func(t *tree) bool { return t.When == nil })
	choices := []string{noneOfThese}
	for _, t := range entries {
		choices = append(choices, t.Title)
	}
	which := &step{Ask: "What is wrong with that other object?", Operator: &question{Choices: choices}}
	result, replied := h.put(which, key+":follow", depth)
	at := slices.Index(choices, result.Facts[chosen])
	return !replied || at > 0 && depth < longestChain && h.run(entries[at-1], depth+1)
}

func (h *handWalker) conclude(key string) {
	c := h.library.causes[key]
	f := &finding.Finding{
		ID: causeID(key), Cause: causeID(key), Severity: cmp.Or(c.Severity, finding.Warning), Confidence: finding.Possible,
		Headline: c.Title, Summary: c.Title, Explanation: c.Explain,
	}
	for _, text := range c.Next {
		f.Next = append(f.Next, withPlaceholders(text, h.facts))
	}
	h.walk.Finding = f
}
