package tui

import (
	"slices"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/labs/casework"
	"github.com/podmend/podmend/internal/ui/logtail"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// investigate opens a task's diagnosis, in place of the guide that would give it away. A nil finding means the current task.
func (w *walker) investigate(found *finding.Finding) {
	l := w.lesson
	if at := slices.IndexFunc(l.work, func(task *labs.Task) bool { return found != nil && task.ID == found.ID }); at >= 0 {
		l.current = at
	}
	if len(l.task().Case.Answers()) == 0 {
		w.notices.warn("The fault does not show yet. Try again in a moment.")
		return
	}
	w.nav.visit(&caseScreen{cluster: w.cluster, notices: w.notices, lesson: l, task: l.task()})
}

// caseScreen has a student choose where to look, and later name the cause.
type caseScreen struct {
	scope
	cluster *clusterState
	notices *notices
	lesson  *lesson

	task   *labs.Task
	places []casework.Place
	// cursor is on a place or on a cause, as the stage has it.
	cursor int
	// shown is the deciding line of a fault for which the student ran out of tries.
	shown  views.Clue
	scroll scroll
}

func (s *caseScreen) title() string { return "Diagnosis" }

func (s *caseScreen) refresh() {
	s.places = s.task.Places(s.cluster.Session.Source(), s.cluster.view())
	s.move(0)
}

func (s *caseScreen) move(by int) {
	rows := len(s.places)
	if s.task.Case.Stage() == casework.Naming {
		rows = len(s.task.Case.Current().Choices)
	}
	s.cursor = max(min(s.cursor+by, rows-1), 0)
}

func (s *caseScreen) bindings() []binding {
	enter := bind("enter", "dashboard", "Run the command, or name the cause; at the end, go to the dashboard", s.nav.home)
	switch s.task.Case.Stage() {
	case casework.Looking:
		enter.hint, enter.run = "run", func(int) { s.nav.push(&outputScreen{of: s, place: s.places[s.cursor]}) }
		enter = enter.unless(because(len(s.places) == 0, "the lab's objects are not there"))
	case casework.Naming:
		enter.hint, enter.run = "name it", func(int) { s.name() }
	case casework.Closed:
		return append([]binding{enter}, s.scroll.moving()...)
	}
	moves := moving(s.scroll.height, s.move)
	moves[0].label, moves[0].hint = "↑↓", "move"
	return append([]binding{enter}, moves...)
}

// picked goes on from a line to the naming of the cause. A student who has not found the line is shown it, except in an exam.
func (s *caseScreen) picked() {
	answer, places := s.task.Case.Current(), s.places
	if s.cursor, s.shown = 0, (views.Clue{}); answer.FoundLine() || s.lesson.exam != nil {
		return
	}
	s.tasks.task(s.ctx, func() event {
		command, line := casework.Find(s.ctx, places, answer.Fault)
		return func() { s.shown = views.Clue{Command: command, Line: line} }
	})
}

func (s *caseScreen) name() {
	answer := s.task.Case.Current()
	if s.task.Case.Name(s.cursor); s.task.Case.Current() == answer {
		return
	}
	if s.cursor = 0; s.task.Case.Stage() != casework.Closed && s.lesson.exam == nil {
		s.notices.announce("Right. That is not all that is wrong, so look again.")
	}
	s.lesson.answered()
}

func (s *caseScreen) draw(size views.Size) []styled.Line {
	width := views.Inside(size.Width)
	work := views.Casework{Task: s.task, Exam: s.lesson.exam != nil, Places: s.places, Cursor: s.cursor, Shown: s.shown}
	question := work.Question(width)
	lines, start, end := work.Lines(width)
	height := size.Height - 3 - len(question.Lines)
	if s.task.Case.Stage() != casework.Closed {
		s.scroll.reveal(start, end, height)
	}
	return views.Stack(size.Width, question, s.scroll.pane(work.Title(), lines, height, true))
}

// outputScreen shows what a command prints, with a cursor to pick the deciding line.
type outputScreen struct {
	scope
	of    *caseScreen
	place casework.Place
	pager pager
}

func (s *outputScreen) title() string  { return "Output" }
func (s *outputScreen) typing() *field { return s.pager.typing() }

func (s *outputScreen) open() {
	s.pager.style.Wrap, s.pager.style.Picking = true, true
	s.tasks.task(s.ctx, func() event {
		lines := s.place.Lines(s.ctx)
		return func() {
			for _, text := range lines {
				s.pager.lines = append(s.pager.lines, &logtail.Line{Text: text})
			}
			s.of.task.Case.Look(s.place, lines)
			s.move(0)
		}
	})
}

// cursor is the position of the line that the pager marks, which a search moves too.
func (s *outputScreen) cursor() int { return max(slices.Index(s.pager.lines, s.pager.style.Found), 0) }

func (s *outputScreen) move(by int) {
	if len(s.pager.lines) > 0 {
		at := max(min(s.cursor()+by, len(s.pager.lines)-1), 0)
		s.pager.style.Found = s.pager.lines[at]
		s.pager.reveal(at)
	}
}

func (s *outputScreen) pick() {
	if objection := s.of.task.Case.Pick(s.place, s.pager.texts(), s.cursor()); objection != "" {
		s.of.notices.warn(objection)
		return
	}
	s.of.picked()
	s.nav.back()
}

func (s *outputScreen) bindings() []binding {
	if s.pager.searching {
		return s.pager.bindings(s.of.notices)
	}
	pick := bind("enter", "this line decides it", "Pick the marked line as the one that says why it fails", s.pick).
		unless(because(s.pager.style.Found == nil, "no line is marked"))
	moves := moving(s.pager.height, s.move)
	moves[0].label, moves[0].hint = "↑↓", "move"
	searching := s.pager.bindings(s.of.notices)
	return slices.Concat([]binding{pick}, moves, searching[:len(searching)-len(moves)])
}

func (s *outputScreen) draw(size views.Size) []styled.Line {
	return s.pager.draw("$", styled.Code.Of(s.place.Command), size)
}
