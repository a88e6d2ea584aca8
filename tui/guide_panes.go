package tui

import (
	"cmp"
	"slices"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

func (s *guideScreen) draw(size views.Size) []styled.Line {
	left, right := size.Width, size.Width
	if size.Width >= wide {
		left, right = size.Width/2, size.Width-size.Width/2
	}
	path := views.Path{Steps: s.drawn().Steps, Cursor: s.cursor, Now: s.cluster.now()}
	path.Brief = s.focus != stepsPane && size.Width < wide
	steps, start, end := path.Lines(views.Inside(right))
	verdict := s.verdict(views.Inside(left))
	if step, ok := s.step(); ok && unanswered(step) && path.Brief {
		verdict = append(verdict, views.Paragraph(styled.Accent, "One step needs you: "+step.Ask+" Press enter.", views.Inside(left))...)
	}
	cause := views.Blocks(verdict, s.details(views.Inside(left)))

	stepRows, causeRows := size.Height-2, size.Height-2
	if size.Width < wide {
		// The pane in focus takes what it needs. The other keeps the verdict with its fixes, or the steps that decided.
		const fewSteps = 3
		room := size.Height - 3
		if causeRows = min(len(cause), room-min(len(steps), fewSteps)); s.focus == stepsPane {
			causeRows = min(causeRows, max(room-len(steps), min(len(verdict), room/2)))
		}
		stepRows = room - causeRows
	}
	s.steps.reveal(start, end, stepRows)
	stepsShown := s.steps.pane("Steps", steps, stepRows, s.focus == stepsPane)
	stepsShown.Note = kindAndName(s.record.Start.Subject, s.walk.Gone && !s.record.ByHand)
	if s.record.ByHand {
		stepsShown.Note = styled.Plain.Of(s.walk.Title).Add(styled.Warn, "  by hand")
	}
	causeShown := s.cause.pane("Cause", cause, causeRows, s.focus == causePane)
	if found := s.found(); found != nil && !s.record.ByHand {
		causeShown.Note = kindAndName(found.Subject, false)
	}
	if size.Width >= wide {
		return styled.Beside(views.Stack(left, causeShown), left, views.Stack(right, stepsShown))
	}
	return views.Stack(size.Width, causeShown, stepsShown)
}

func kindAndName(ref finding.Ref, gone bool) styled.Line {
	return styled.Dim.Of(ref.Kind + " ").Then(views.Name(ref, gone))
}

// verdict is the cause with its fixes, or why there is none.
func (s *guideScreen) verdict(width int) []styled.Line {
	found := s.found()
	if found == nil {
		return views.Paragraph(styled.Plain, s.causeless(), width)
	}
	var offers []views.Offer
	for _, fix := range s.fixes() {
		offers = append(offers, views.Offer{Fix: fix, Unavailable: s.permissions.denial(fix)})
	}
	return slices.Concat(views.Verdict(cmp.Or(s.drawn().Finding, found), s.cluster.now(), width), views.Offers(offers, width))
}

func (s *guideScreen) causeless() string {
	switch {
	case !s.walked || s.walk.Pending:
		return "Reading the cluster…"
	case s.walk.Title == "":
		return "The guide " + s.record.Start.Guide + " is no longer loaded."
	case s.record.ByHand && slices.ContainsFunc(s.walk.Steps, unanswered):
		return "Answer each step in turn; backspace takes an answer back."
	case len(s.record.Start.Replies) > 0 && !s.walk.Gone:
		return "With your answers, this guide finds no cause. Backspace takes the last one back."
	case s.record.Finding != nil:
		return "This walk no longer finds its cause, which was: " + s.record.Finding.Summary + "\nOutcome: " + s.record.Outcome()
	case s.walk.Gone:
		return s.record.Start.Subject.Short() + " no longer exists."
	}
	return "This guide finds no cause here. Press o to override an answer that you know is wrong, or w for another guide."
}

func (s *guideScreen) details(width int) []styled.Line {
	notes := views.Notes(s.record.Notes(), width)
	if found := s.found(); found != nil {
		return views.Blocks(notes, views.Account(cmp.Or(s.drawn().Finding, found), s.cluster.now(), width))
	}
	return notes
}
