package tui

import (
	"github.com/podmend/podmend/internal/labs/casework"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// labScreen holds the briefing, the check, the hints and at last the debrief. In an exam it holds those of one task at a time.
type labScreen struct {
	scope
	lesson *lesson
	// diagnose opens the current task's diagnosis.
	diagnose func()

	scroll scroll
}

func (s *labScreen) title() string {
	if s.lesson.exam != nil {
		return "Exam"
	}
	return "Lab"
}

func (s *labScreen) bindings() []binding {
	l, task := s.lesson, s.lesson.task()
	enter := bind("enter", "dashboard", "Begin the diagnosis, or go on with it; after it, go to the dashboard", s.nav.home)
	if l.hiding() && task.Case.Stage() != casework.Closed {
		enter.hint, enter.run = "diagnose", func(int) { s.diagnose() }
	}
	if l.exam != nil {
		next := cycling(&l.current, len(l.work), "next task")
		next.help = "In an exam, go to the next or the previous task"
		handIn := bind("F", "finish", "End the exam now, after a confirmation", s.confirmFinish).unless(because(!l.hiding(), "it is over"))
		return append([]binding{enter, next, handIn}, s.scroll.moving()...)
	}
	return append([]binding{
		enter,
		bind("h", "hint", "Show the next hint; before the cause is named, each costs a point", func() {
			l.hint()
			s.scroll.first = far
		}).unless(because(!task.Repaired.IsZero(), "the lab is repaired"),
			because(l.progress.Hints >= len(task.Hints), "there are no more hints")),
	}, s.scroll.moving()...)
}

func (s *labScreen) confirmFinish() {
	s.nav.push(&menuScreen{name: "Finish", intro: "End the exam now? What is left undone scores nothing.", items: []*item{
		newItem("", "Go on with the exam", "", func() {}),
		newItem("", "End it", "", func() { s.lesson.finish("The exam is over.") }),
	}})
}

func (s *labScreen) draw(size views.Size) []styled.Line {
	l, task := s.lesson, s.lesson.task()
	lab := views.Lab{Lab: task.Lab, Progress: l.progress, Verdict: task.Verdict, Solved: !task.Repaired.IsZero(), Task: task, Exam: l.exam}
	width := views.Inside(size.Width)
	check := lab.Check(width)
	check.Lines = check.Lines[:min(len(check.Lines), size.Height/2)]
	pane := s.scroll.pane(s.title(), lab.Lines(min(width, 100)), size.Height-3-len(check.Lines), true)
	pane.Note = lab.Name()
	return views.Stack(size.Width, pane, check)
}
