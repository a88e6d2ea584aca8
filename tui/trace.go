package tui

import (
	"cmp"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// traceScreen follows a target down to its pods and what they call, with the cause first.
type traceScreen struct {
	scope
	cluster *clusterState
	notices *notices
	objects *objectActions
	walker  *walker
	repairs *repairs
	lesson  *lesson

	target  routing.Target
	trace   triage.Trace
	changes []finding.ChangeEntry
	// settled is set once a trace waited for nothing.
	settled  bool
	tracing  singleFlight
	tracedAt time.Time
	// testing is set while active checks run.
	testing bool
	// offeredTools is set once a debug container has been offered to test from.
	offeredTools bool

	// rows are the positions of the hops on show, and cursor is a position among those.
	rows   []int
	cursor int
	// held is set once the operator has the cursor. Until then it goes to the cause.
	held   bool
	scroll scroll
}

func (o *objectActions) trace(target routing.Target) {
	o.nav.push(&traceScreen{
		cluster: o.cluster, notices: o.notices, objects: o, walker: o.walker, repairs: o.repairs, lesson: o.lesson, target: target,
	})
}

func (s *traceScreen) title() string {
	return "Trace " + redact.For(s.cluster.view()).Text(s.target.Text)
}

func (s *traceScreen) refresh() {
	if s.settled && time.Since(s.tracedAt) < time.Second {
		return
	}
	s.tracedAt = time.Now()
	session, state := s.cluster.Session, s.cluster.Session.State() // its findings are those of its view
	if s.lesson.hiding() {
		state.Findings = nil
	}
	s.tracing.do(&s.scope, func() event {
		trace := session.Trace(state, s.target)
		changed := changesOn(trace)
		return func() { s.show(trace, changed) }
	})
}

// changesOn gives what changed just before the cause began, or else on the path within the hour.
func changesOn(trace triage.Trace) []finding.ChangeEntry {
	if len(trace.Findings) > 0 && len(trace.Findings[0].ChangesBefore) > 0 {
		return trace.Findings[0].ChangesBefore
	}
	var objects []finding.Ref
	for _, hop := range trace.Hops {
		if !hop.Shared {
			objects = append(objects, hop.Ref)
		}
	}
	return changes.Concerning(trace.View, objects, trace.View.Now().Add(-time.Hour), time.Time{})
}

func (s *traceScreen) show(trace triage.Trace, changed []finding.ChangeEntry) {
	selected := s.selection()
	s.trace, s.changes, s.settled, s.rows = trace, changed, s.settled || trace.Settled, nil
	for i, hop := range trace.Hops {
		if !hop.Shared || !cluster.Pods.Is(hop.Ref) || hop.State != finding.HopOK {
			s.rows = append(s.rows, i)
		}
	}
	s.cursor = slices.IndexFunc(s.rows, func(at int) bool { return trace.Hops[at].Ref == selected })
	if s.cursor < 0 || !s.held {
		s.cursor = max(slices.Index(s.rows, trace.Cause()), 0)
	}
	if found := s.findings(); len(found) > 0 && len(found[0].Fixes) > 0 {
		s.objects.permissions.check(found[0].Fixes[0])
	}
}

func (s *traceScreen) hop() finding.Hop {
	if s.cursor < len(s.rows) {
		return s.trace.Hops[s.rows[s.cursor]]
	}
	return finding.Hop{}
}

func (s *traceScreen) selection() finding.Ref { return s.hop().Ref }

// findings lists those that reach the selected hop.
func (s *traceScreen) findings() (found []*finding.Finding) {
	for i, f := range s.trace.Findings {
		if slices.Contains(s.hop().Findings, f.ID) {
			found = append(found, &s.trace.Findings[i])
		}
	}
	return found
}

func (s *traceScreen) move(by int) { s.cursor, s.held = max(min(s.cursor+by, len(s.rows)-1), 0), true }

func (s *traceScreen) bindings() []binding {
	ref, found := s.selection(), s.findings()
	if s.cluster.view().Get(ref) == nil {
		ref = finding.Ref{}
	}
	enter := bind("enter", "open", "Open the hop; on one that fails, its guide", func() { s.objects.open(ref) })
	if len(found) > 0 {
		enter.hint, enter.run = "guide", func(int) { s.walker.explain(found[0]) }
	} else {
		enter = enter.unless(unselected(ref))
	}
	test := bind("x", "test live", "Test the path live, after a confirmation; once you have moved, from the selected hop on", s.test).
		unless(because(s.cluster.Runner == nil, "a saved cluster cannot be tested live"), s.cluster.unenterable(nil),
			because(s.testing, "the checks are running"), because(len(s.trace.Checks) == 0, "nothing runs on this path"))
	return slices.Concat([]binding{enter, test, s.objects.fixBinding(found)}, s.objects.bindings(ref), moving(s.scroll.height, s.move))
}

func (s *traceScreen) verdict(width int) views.Pane {
	say := func(title string, tone styled.Tone, text string) views.Pane {
		return views.Pane{Title: title, Lines: views.Paragraph(tone, text, width)}
	}
	switch cause := s.trace.Cause(); {
	case s.trace.Err != nil:
		return say("Not served", styled.Warn, s.trace.Err.Error())
	case s.testing:
		return say("Testing live", styled.Accent, "The checks are running…")
	case !s.settled && len(s.trace.Findings) == 0:
		return say("Cause", styled.Dim, "Reading the logs on the path…")
	case s.lesson.hiding():
		return say("Cause", styled.Dim, "In a lab, that is for you to find.")
	case len(s.trace.Findings) > 0:
		return views.Pane{Title: "Cause", Lines: views.Causes(s.trace.Findings, width)}
	case cause >= 0:
		return say("Cause", styled.Warn, s.trace.Hops[cause].Short()+" fails, and no guide says why.")
	case len(s.trace.Unequipped()) > 0:
		return say("Cause", styled.Warn, s.trace.Unequipped()[0].Name+" has no tools to test with. Press x to add a container that has.")
	case s.trace.Tested():
		return say("Cause", styled.Good, "Nothing on this path is seen to fail, in the live test either.")
	}
	return say("Cause", styled.Plain, "Nothing on this path is seen to fail, in its objects or its logs.")
}

func (s *traceScreen) draw(size views.Size) []styled.Line {
	width, now := views.Inside(size.Width), s.cluster.now()
	verdict, hops := s.verdict(width), views.Hops{Cursor: s.cursor}
	if len(s.rows) == 0 {
		return views.Stack(size.Width, verdict)
	}
	for _, at := range s.rows {
		hops.Hops = append(hops.Hops, s.trace.Hops[at])
	}
	verdict.Lines = verdict.Lines[:min(len(verdict.Lines), size.Height/4)]
	changed := views.Pane{Title: "Changed in the last hour"}
	changed.Lines = views.ChangesBefore(s.changes[:min(len(s.changes), size.Height/7)], now, width)
	if found := s.trace.Findings; len(found) > 0 && len(found[0].ChangesBefore) > 0 {
		changed.Title = "Changed before it began at " + phrase.Clock(cmp.Or(found[0].Since, now), now)
	}
	height := size.Height - 3 - len(verdict.Lines)
	if len(changed.Lines) > 0 {
		height -= len(changed.Lines) + 1
	}
	lines, start, end := hops.Lines(width)
	s.scroll.reveal(start, end, height)
	panes := []views.Pane{verdict, s.scroll.pane("Path", lines, height, true)}
	if len(changed.Lines) > 0 {
		panes = append(panes, changed)
	}
	return views.Stack(size.Width, panes...)
}
