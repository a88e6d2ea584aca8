package views

import (
	"fmt"
	"slices"

	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/labs/casework"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/ui/styled"
)

// Lab is a lab as far as the student has come.
type Lab struct {
	*labs.Lab
	Progress labs.Record
	Verdict  labs.Verdict
	Solved   bool
	// Task, if set, holds the student's diagnosis. Exam is set where the lab is one of an exam's tasks.
	Task *labs.Task
	Exam *labs.Exam
}

// Name gives the lab's title and level, or its place in an exam.
func (l Lab) Name() styled.Line {
	if l.Exam != nil {
		return plain.Fmt("task %d of %d", slices.Index(l.Exam.Tasks, l.Task)+1, len(l.Exam.Tasks)).Then(dot).Add(strong, l.Title)
	}
	return strong.Of(l.Title).Then(dot).Add(dim, string(l.Level))
}

// Lines draws the briefing with the hints so far, or the score and the debrief once the lab is solved or the exam is over.
func (l Lab) Lines(width int) []styled.Line {
	p := page{width: width}
	if over := l.Exam == nil && l.Solved || l.Exam != nil && !l.Exam.Ended.IsZero(); over {
		l.result(&p)
		p.heading("Debrief")
		p.paragraphs(nil, plain, l.Debrief)
		p.heading("The commands that would have found it")
		for _, command := range l.Commands {
			p.command(0, command)
		}
		p.heading("Briefing")
	}
	p.paragraphs(nil, plain, l.Briefing)
	for i, hint := range l.Hints[:min(max(l.Progress.Hints, 0), len(l.Hints))] {
		p.heading(fmt.Sprintf("Hint %d of %d", i+1, len(l.Hints)))
		p.paragraphs(nil, plain, hint)
	}
	return p.lines
}

func (l Lab) result(p *page) {
	verdict := func(passed bool, text line) {
		badge := styled.WarnBadge.Of(" NOT PASSED ")
		if passed {
			badge = styled.GoodBadge.Of(" PASSED ")
		}
		p.hang(badge.Then(gap), text)
		p.blank()
		p.marks(l.Task)
	}
	switch {
	case l.Exam != nil:
		score := l.Exam.Score()
		verdict(l.Exam.Passed(), plain.Fmt("The exam scores %s points, or %d%%. %d%% passes.", score, score.Percent(), labs.ExamPassMark))
		p.mark(dim.Of("The repair").Fit(stepRoom), l.Task.RepairScore())
	case l.Task == nil || l.Task.Score().Of == 0:
		p.add(styled.GoodBadge.Of(" SOLVED "))
	default:
		verdict(l.Task.Score().Passes(), plain.Fmt("It is repaired, and your diagnosis scores %s.", l.Task.Score()))
	}
}

// Check draws each goal, met or not.
func (l Lab) Check(width int) Pane {
	p := page{width: width}
	if l.Task != nil && l.Task.Case.Stage() == casework.Closed && l.Task.Score().Of > 0 {
		p.hang(good.Of("✓ done   "), plain.Of("Name the cause"))
	} else if l.Task != nil && (!l.Solved || l.Exam != nil) {
		p.hang(warn.Of("× to do  "), plain.Of("Name the cause"))
	}
	for _, goal := range l.Verdict.Goals {
		if goal.Met {
			p.hang(good.Of("✓ done   "), plain.Of(goal.Text))
		} else {
			p.hang(warn.Of("× to do  "), styled.Join(dot, plain.Of(goal.Text), dim.Of(goal.Why)))
		}
	}
	if len(l.Verdict.Goals) == 0 {
		p.add(dim.Of("Reading the cluster…"))
	}
	return Pane{Title: "Check", Note: dim.Of("live"), Lines: p.lines}
}

// Prediction puts a step of a walk as a question, with the keys that answer it.
func Prediction(ask string, left, width int) []styled.Line {
	p := page{width: width}
	p.wrap(strong.Of(ask))
	keys := accent.Of("1").Add(plain, " yes   ").Add(accent, "2").Add(plain, " no   ")
	p.wrap(keys.Add(dim, "Look first with l, d and y. "+phrase.Count(left, "step")+" to go."))
	return p.lines
}
