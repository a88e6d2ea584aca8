package views

import (
	"slices"

	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/labs/casework"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/ui/styled"
)

// Clue is a line, and the command that printed it.
type Clue struct{ Command, Line string }

// Casework is a student's diagnosis, at the step that it has reached.
type Casework struct {
	*labs.Task
	// Exam keeps from the student whether an answer was right.
	Exam   bool
	Places []casework.Place
	Cursor int
	// Shown is the deciding line, for a student who has not found it.
	Shown Clue
}

// Title names the pane of the choices.
func (c Casework) Title() string {
	return [...]string{casework.Looking: "Commands", casework.Naming: "Causes", casework.Closed: "Your answers"}[c.Case.Stage()]
}

// Question draws what is asked.
func (c Casework) Question(width int) Pane {
	p, pane := page{width: width}, Pane{Note: dim.Of(c.Task.Title)}
	switch answer := c.Case.Current(); c.Case.Stage() {
	case casework.Looking:
		pane.Title = "Where would you look?"
		p.wrap(plain.Of("Run a command, and pick the line in its output that says why it fails."))
		if left := c.Case.LooksLeft(); left > 0 {
			p.wrap(dim.Of("Find that output within " + phrase.Count(left, "more command") + " to earn a point."))
		}
	case casework.Naming:
		pane.Title = "What is the cause?"
		c.clue(&p, answer)
	case casework.Closed:
		pane.Title = "Now repair it"
		advice := "podmend's own diagnosis is now open to you, with its fixes. Press enter for the dashboard."
		if c.Exam {
			advice = "Press enter for the dashboard. There, `e` edits what is selected, `a` lists its actions and `:` goes to any object."
		}
		p.wrap(prose(plain, advice))
	}
	pane.Lines = p.lines
	return pane
}

func (c Casework) clue(p *page, answer *casework.Answer) {
	clue, label := Clue{answer.Place, answer.Picked}, good.Of("✓ That line decides it.")
	switch {
	case answer.Line == nil:
		p.wrap(plain.Of("Look at the pods first: esc goes back, and your place is kept."))
		return
	case c.Exam:
		label = plain.Of("You picked:")
	case !answer.FoundLine():
		clue, label = c.Shown, warn.Of("× No tries are left. This is the line that decides it.")
	}
	const mostRows = 4
	p.wrap(label)
	p.command(0, clue.Command)
	rows := strong.Of(clue.Line).Wrap(p.width)
	p.add(rows[:min(len(rows), mostRows)]...)
}

// Lines draws the choices, and tells which lines the selected one takes.
func (c Casework) Lines(width int) (lines []styled.Line, start, end int) {
	p := page{width: width}
	choice := func(at int, text line, below []line) {
		from := len(p.lines)
		for i, row := range text.Wrap(width - 4) {
			if i > 0 {
				row = gap.Then(row)
			}
			if row = Choice(row, at == c.Cursor && i == 0, width); at == c.Cursor {
				row = row.Fit(width).Selected()
			}
			p.add(row)
		}
		if p.add(below...); at == c.Cursor {
			start, end = from, len(p.lines)
		}
	}
	switch answer := c.Case.Current(); c.Case.Stage() {
	case casework.Looking:
		for i, place := range c.Places {
			text := plain.Of(place.Command)
			if c.Case.Looked(place) {
				text = dim.Of(place.Command + "  (seen)")
			} else if place.Free {
				text = text.Add(dim, "  (free)")
			}
			choice(i, text, nil)
		}
	case casework.Naming:
		for i, cause := range answer.Choices {
			if slices.Contains(answer.Named, i) {
				choice(i, dim.Of(cause.Cause), styled.Hang(gap.Add(warn, "× "), warn.Of(cause.Why), width))
			} else {
				choice(i, plain.Of(cause.Cause), nil)
			}
		}
	case casework.Closed:
		if !c.Exam {
			p.marks(c.Task)
			break
		}
		for _, answer := range c.Case.Answers() {
			p.field("Line", plain.Of(answer.Picked))
			p.field("Cause", plain.Of(answer.Choices[answer.Named[0]].Cause))
		}
	}
	return p.lines, start, end
}

// stepRoom is the width of the name of a step in a score.
const stepRoom = 20

// marks draws the score of a task's diagnosis, step by step.
func (p *page) marks(task *labs.Task) {
	for _, answer := range task.Case.Answers() {
		p.wrap(strong.Of(answer.Cause))
		for _, mark := range answer.Marks() {
			p.mark(dim.Of(mark.Step).Fit(stepRoom), mark.Score)
		}
	}
	if task.Hinted > 0 {
		p.add(gap.Then(dim.Of("Hints").Fit(stepRoom)).Then(warn.Fmt("-%d", task.Hinted)))
	}
}

func (p *page) mark(step line, score casework.Score) {
	tone := warn
	if score.Points == score.Of {
		tone = good
	}
	p.add(gap.Then(step).Add(tone, score.String()))
}
