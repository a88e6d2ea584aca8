package tui

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/labs/casework"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/triage"
)

// A lesson is a lab or an exam in progress. The UI hides the diagnosis until the student has made it, or the exam is over.
type lesson struct {
	tasks    *tasks
	nav      *navigator
	notices  *notices
	stateDir string

	// work holds a lab's one task, or an exam's several. The exam is nil in a lab.
	work []*labs.Task
	exam *labs.Exam
	// current is the position of the task that was last on show.
	current  int
	progress labs.Record
	// told is set once the diagnosis may be shown. It is read off the UI's goroutine too.
	told atomic.Bool
	// asked is set once a lab that states no diagnosis has been given one.
	asked bool
}

// newLesson gives nil outside a lab or an exam.
func (a *app) newLesson() *lesson {
	l := &lesson{tasks: a.tasks, nav: a.nav, notices: a.notices, stateDir: a.options.StateDir, exam: a.options.Exam}
	switch {
	case l.exam != nil:
		l.work = l.exam.Tasks
	case a.options.Lab != nil:
		l.work = []*labs.Task{a.options.Lab.Begin(rand.Uint64())}
	default:
		return nil
	}
	return l
}

// hiding reports whether causes are kept from the operator.
func (l *lesson) hiding() bool { return l != nil && !l.told.Load() }

func (l *lesson) task() *labs.Task { return l.work[l.current] }

func (l *lesson) begin() {
	if l.exam != nil {
		l.exam.Began = now()
		l.tasks.after(l.tasks.lifetime, l.exam.Limit, func() { l.finish("Time is up.") })
		return
	}
	l.saveProgress(func(progress *labs.Record) {
		if progress.Started.IsZero() {
			progress.Started = now()
		}
	})
}

// finish ends an exam, and shows its result.
func (l *lesson) finish(why string) {
	if l.told.Swap(true) {
		return
	}
	l.exam.End(now())
	l.nav.popTo(1)
	l.nav.push(&labScreen{lesson: l})
	l.notices.announce(why + " The result is printed and saved when you quit.")
}

// clock is the line that stands above every screen of an exam. It counts in minutes until the last, so that the screen holds still.
func (l *lesson) clock() string {
	if l == nil || l.exam == nil || !l.hiding() {
		return ""
	}
	left := l.exam.Left(now())
	if left <= time.Minute {
		return "Exam: `" + phrase.Count(int(left.Seconds()), "second") + " left`."
	}
	return "Exam: `" + phrase.Count(int((left+time.Minute-1)/time.Minute), "minute") + " left`. B shows the tasks."
}

// follow checks the repairs off the UI's goroutine, and gives the findings to show: while causes are hidden, one for each open task.
func (l *lesson) follow(session *triage.Session, post func(event)) []finding.Finding {
	state, verdicts := session.State(), make([]labs.Verdict, len(l.work))
	var open []finding.Finding
	for i, task := range l.work {
		if verdicts[i] = task.Check(state); !verdicts[i].Repaired {
			subject := finding.Ref{Kind: "Lab", Name: task.ID}
			if l.exam != nil {
				subject = finding.Ref{Kind: "Task", Name: strconv.Itoa(i + 1)}
			}
			open = append(open, finding.Finding{
				ID: task.ID, Severity: finding.Critical, Subject: subject, Headline: task.Title,
				Summary: "The cause is for you to find. Press enter to begin, or look at the pods first.",
			})
		}
	}
	post(func() { l.grade(session, state, verdicts) })
	if l.hiding() {
		return open
	}
	return state.Findings
}

func (l *lesson) grade(session *triage.Session, state triage.State, verdicts []labs.Verdict) {
	if task := l.task(); len(task.Diagnosis) == 0 && !l.asked && state.Settled && !verdicts[0].Repaired && len(state.Findings) > 0 {
		l.asked, task.Case = true, labs.Asked(session.Library(), state, rand.Uint64())
		l.answered()
	}
	for i, task := range l.work {
		if l.exam != nil && !l.hiding() {
			return
		}
		if task.Verdict = verdicts[i]; task.Verdict.Repaired && task.Repaired.IsZero() {
			task.Repaired = now()
			l.repaired(i)
		}
	}
}

func (l *lesson) repaired(at int) {
	if l.exam != nil {
		l.notices.announce("Task " + strconv.Itoa(at+1) + " is repaired.")
		l.answered()
		return
	}
	l.told.Store(true)
	l.saveProgress(func(progress *labs.Record) {
		if progress.Solved.IsZero() {
			progress.Solved = now()
		}
	})
	if _, open := l.nav.top().(*labScreen); !open {
		l.notices.announce("Lab repaired. Press B for your score and the debrief.")
	}
}

// answered takes note of what the student has finished: a lab's diagnosis, or all of an exam.
func (l *lesson) answered() {
	undiagnosed := func(task *labs.Task) bool { return task.Case.Stage() != casework.Closed }
	switch {
	case slices.ContainsFunc(l.work, undiagnosed):
	case l.exam == nil:
		l.told.Store(true)
		if score := l.task().Score(); score.Of > 0 {
			l.saveProgress(func(progress *labs.Record) { progress.Score = score })
		}
	case !slices.ContainsFunc(l.work, func(task *labs.Task) bool { return task.Repaired.IsZero() }):
		l.finish("Every task is done.")
	}
}

// hint shows one more of a lab's hints. Those of an earlier go are not held against this one, and not shown.
func (l *lesson) hint() {
	task := l.task()
	if l.progress.Hints++; l.hiding() {
		task.Hinted++
	}
	shown := l.progress.Hints
	l.saveProgress(func(progress *labs.Record) { progress.Hints = max(progress.Hints, shown) })
}

// saveProgress changes the lab's progress on disk.
func (l *lesson) saveProgress(change func(*labs.Record)) {
	id := l.task().ID
	l.tasks.inOrder(func() event {
		return l.notices.failure("Your progress could not be saved", labs.ProgressIn(l.stateDir).Update(id, change))
	})
}
