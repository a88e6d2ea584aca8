package views

import (
	"fmt"
	"strings"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/probes"
)

// Path is the steps of a walk, one of them selected.
type Path struct {
	Steps  []guides.Step
	Cursor int
	// Hidden is how many of the last steps are still to be predicted. The first of them shows its question.
	Hidden int
	// Predictions are what a student expected, by step.
	Predictions map[string]probes.Answer
	// Roomy draws the grounds of every step whose answer is not no.
	Roomy bool
	// Brief gives every step one row, even the selected one.
	Brief bool
	Now   time.Time
}

const answerWidth = 5

// Lines draws the path, and tells which lines the selected step takes.
func (w Path) Lines(width int) (lines []styled.Line, start, end int) {
	p := page{width: width}
	known, column := len(w.Steps)-w.Hidden, 0
	for _, step := range w.Steps[:known] {
		column = max(column, min(len(step.Ask)+answerWidth+4, width*3/5))
	}
	for i, step := range w.Steps[:min(known+1, len(w.Steps))] {
		if i > 0 && step.Subject != w.Steps[i-1].Subject {
			p.add(gap.Add(accent, "└─→ ").Add(dim, "on to "+step.Subject.Kind+" ").Add(strong, step.Subject.Name).Clip(width))
		}
		from := len(p.lines)
		switch {
		case i == known:
			p.question(accent.Of("?"), step.Ask, i == w.Cursor)
		case i == w.Cursor && !w.Brief:
			p.question(answer(step), step.Ask, true)
			p.prediction(w.Predictions[step.Key], step.Found)
			p.grounds(step, w.Now)
		case w.Roomy && step.Answer != probes.No:
			p.question(answer(step), step.Ask, false)
			p.grounds(step, w.Now)
		default:
			p.briefStep(step, column, i == w.Cursor)
		}
		if i == w.Cursor {
			start, end = from, len(p.lines)
		}
	}
	return p.lines, start, end
}

func answer(step guides.Step) line {
	mark := ""
	if step.Overridden {
		mark = "*"
	}
	switch step.Answer {
	case probes.Yes:
		if step.Question != nil && (step.Question.Manual || len(step.Question.Choices) > 0) {
			return good.Of("✓")
		}
		return strong.Of("yes").Add(warn, mark)
	case probes.No:
		return dim.Of("no").Add(warn, mark)
	case probes.Unknown:
	}
	if step.Question != nil && step.Question.Manual {
		return accent.Of("do")
	}
	if step.Question != nil {
		return accent.Of("ask")
	}
	return warn.Of("?" + mark)
}

func (p *page) question(answer line, ask string, selected bool) {
	tone := plain
	if selected {
		tone = strong
	}
	for i, row := range styled.Hang(answer.Fit(answerWidth), tone.Of(ask), p.width-2) {
		if row = Choice(row, selected && i == 0, p.width); selected {
			row = row.Fit(p.width).Selected()
		}
		p.add(row)
	}
}

func (p *page) briefStep(step guides.Step, column int, current bool) {
	tone := plain
	if step.Answer == probes.No {
		tone = dim
	}
	row := gap
	if current {
		row = dim.Of("> ")
	}
	row = row.Then(answer(step).Fit(answerWidth)).Add(tone, step.Ask)
	var seen line
	if step.Overridden {
		seen = warn.Of("overridden")
	} else if len(step.Evidence) > 0 {
		seen = dim.Of(step.Evidence[0].Text)
	}
	// Half a sentence only distracts: what does not fit is shown when the step is selected.
	if column = max(column, row.Width()+2); len(seen) > 0 && seen.Width() <= p.width-column {
		row = row.Fit(column).Then(seen)
	}
	p.add(row.Clip(p.width))
}

func (p *page) prediction(predicted, found probes.Answer) {
	indent := styled.Space(2 + answerWidth)
	switch {
	case predicted == "" || predicted == probes.Unknown || found == probes.Unknown:
	case predicted == found:
		p.hang(indent, good.Of("✓ As you predicted."))
	default:
		p.hang(indent, warn.Fmt("× You predicted %s.", predicted))
	}
}

// grounds draws all that stands behind a step's answer.
func (p *page) grounds(step guides.Step, now time.Time) {
	indent := styled.Space(2 + answerWidth)
	if step.Overridden {
		p.hang(indent, warn.Fmt("overridden by you; the cluster's answer is %s", step.Found))
	}
	if step.Question != nil {
		p.paragraphs(indent, plain, step.Question.Do)
	}
	p.evidence(indent.Width(), step.Evidence, now)
	if step.Answer == probes.Unknown && step.Question != nil && step.Question.Manual {
		p.hang(indent, accent.Of("Do this yourself, then press enter."))
	} else if step.Answer == probes.Unknown && step.Question != nil {
		p.hang(indent, accent.Of("Only you can tell: press enter to answer."))
	} else if step.Answer == probes.Unknown {
		p.hang(indent, warn.Of("This cannot be told, so it rules nothing out."))
	}
	if len(step.RuledOut) > 0 {
		const named = 2
		others := strings.Join(step.RuledOut[:min(len(step.RuledOut), named)], "; ")
		if len(step.RuledOut) > named {
			others += fmt.Sprintf("; and %d more", len(step.RuledOut)-named)
		}
		p.hang(indent.Add(dim, "Not the cause: "), dim.Of(others))
	}
}

// Notes draws what the operator has noted on a walk.
func Notes(notes []walks.Event, width int) []styled.Line {
	p := page{width: width}
	for i, note := range notes {
		if i == 0 {
			p.heading("Notes")
		}
		p.hang(dim.Of(note.Time.UTC().Format("15:04Z  ")), plain.Of(note.Text))
	}
	return p.lines
}

// Blocks joins blocks of lines, with a blank line between those that are not empty.
func Blocks(blocks ...[]styled.Line) []styled.Line {
	var p page
	for _, block := range blocks {
		if len(block) > 0 {
			p.blank()
			p.add(block...)
		}
	}
	return p.lines
}

// Outline draws a guide's tree: a title, then numbered questions, each with where its answers lead.
func Outline(outline []string, width int) []styled.Line {
	p := page{width: width}
	for i, text := range outline {
		if answer, destination, isBranch := strings.Cut(text, " -> "); isBranch && strings.HasPrefix(text, "     ") {
			tone := dim
			if strings.HasPrefix(destination, "cause ") {
				tone = warn
			}
			p.hang(dim.Of(answer+" → ").Clip(width/2), tone.Of(destination))
		} else if number, ask, isStep := strings.Cut(text, ". "); isStep && i > 0 {
			p.hang(accent.Of(number+"  "), plain.Of(ask))
		} else {
			p.wrap(strong.Of(text))
		}
	}
	return p.lines
}
