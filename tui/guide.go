package tui

import (
	"slices"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/probes"
)

// The guide screen's panes.
const (
	causePane = iota
	stepsPane
	guidePanes
)

// guideScreen shows a cause, and step by step the walk that leads to it.
type guideScreen struct {
	scope
	cluster     *clusterState
	notices     *notices
	export      *exporter
	permissions *permissions
	walks       *savedWalks
	repairs     *repairs
	hosts       *hosts
	inspector   *inspector
	objects     *objectActions
	walker      *walker

	record *walks.Record
	walk   guides.Walk
	// bare is the walk with its secrets. It is only ever drawn: fixes and the record are made from walk.
	bare *guides.Walk
	// walked is set once there is a walk to show, and settled once one waited for nothing.
	walked, settled bool
	walking         singleFlight
	walkedAt        time.Time
	// replies counts the operator's replies, so that a walk from before the latest is passed over.
	replies int

	cursor int
	// held is set once the operator has the cursor. Until then it goes to the step that matters.
	held         bool
	focus        int
	steps, cause scroll
}

func (s *guideScreen) title() string { return "Guide" }

func (s *guideScreen) open() { s.record.Open = true }

func (s *guideScreen) close() {
	s.record.Open = false
	s.walks.keep(s.record)
}

func (s *guideScreen) redraw() {
	s.walkedAt = time.Time{}
	s.refresh()
}

func (s *guideScreen) refresh() {
	// A walk through a storm is costly, and nobody reads faster than this.
	if s.settled && time.Since(s.walkedAt) < time.Second/2 {
		return
	}
	s.walkedAt = time.Now()
	s.followFinding()
	session, view, record, replies := s.cluster.Session, s.cluster.view(), s.record.Clone(), s.replies
	revealed := s.revealed && !record.ByHand
	s.walking.do(&s.scope, func() event {
		var walk guides.Walk
		if record.ByHand {
			walk = session.Library().WalkByHand(record.Start)
		} else {
			walk = session.Walk(record.Start)
		}
		diagnosis := walks.Diagnose(view, walk)
		var bare *guides.Walk
		if revealed {
			bare = new(session.Library().Revealed(view, walk))
		}
		return func() {
			if replies == s.replies {
				s.bare = bare
				s.show(walk, diagnosis)
			}
		}
	})
}

// followFinding moves to another pod with the same fault once the one that the walk began on is gone.
func (s *guideScreen) followFinding() {
	if s.record.Finding == nil || s.record.ByHand || s.cluster.view().Get(s.record.Start.Subject) != nil {
		return
	}
	if found, ok := s.cluster.state.Finding(s.record.Finding.ID); ok {
		s.record.Start = guides.StartOf(found.Origin)
	}
}

func (s *guideScreen) show(walk guides.Walk, diagnosis walks.Diagnosis) {
	// A cause that rests on a log still to come would be a guess; the walk on show stands until then.
	if walk.Pending {
		if s.settled {
			return
		}
		walk.Finding = nil
	}
	selected, _ := s.step()
	s.walk, s.walked = walk, true
	s.cursor = slices.IndexFunc(walk.Steps, func(step guides.Step) bool { return step.Key == selected.Key })
	if s.cursor < 0 || !s.held {
		s.cursor = telling(walk.Steps)
	}
	// The guide opens on its cause. Where it has none, the steps are all that there is to see.
	if !s.settled && !s.held && !walk.Pending {
		if s.focus = causePane; walk.Finding == nil {
			s.focus = stepsPane
		}
	}
	for _, fix := range s.fixes() {
		s.permissions.check(fix)
	}
	if !walk.Pending {
		s.record.Title = walk.Title
		s.record.Learn(diagnosis)
		if !s.settled {
			s.walks.keep(s.record)
		}
		s.settled = true
	}
}

func unanswered(step guides.Step) bool { return step.Question != nil && step.Answer == probes.Unknown }

// telling is the step to look at first: a question for the operator, else the last that told something.
func telling(steps []guides.Step) int {
	if open := slices.IndexFunc(steps, unanswered); open >= 0 {
		return open
	}
	for i, step := range slices.Backward(steps) {
		if step.Question != nil || step.Answer == probes.Yes && len(step.Evidence) > 0 {
			return i
		}
	}
	return max(len(steps)-1, 0)
}

func (s *guideScreen) step() (guides.Step, bool) {
	if s.cursor < len(s.walk.Steps) {
		return s.walk.Steps[s.cursor], true
	}
	return guides.Step{}, false
}

func (s *guideScreen) move(by int) {
	s.focus = stepsPane
	s.cursor, s.held = max(min(s.cursor+by, len(s.walk.Steps)-1), 0), true
}

// drawn gives the walk to draw.
func (s *guideScreen) drawn() guides.Walk {
	if s.revealed && s.bare != nil && len(s.bare.Steps) == len(s.walk.Steps) {
		return *s.bare
	}
	return s.walk
}

// found is the cause on show, or nil.
func (s *guideScreen) found() *finding.Finding { return s.walk.Finding }

func (s *guideScreen) fixes() []finding.Fix {
	const digits = 9
	if found := s.found(); found != nil {
		runnable := found.Runnable()
		return runnable[:min(len(runnable), digits)]
	}
	return nil
}

func (s *guideScreen) selection() finding.Ref {
	if step, ok := s.step(); ok && !s.record.ByHand {
		return step.Subject
	}
	return s.record.Start.Subject
}
