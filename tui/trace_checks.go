package tui

import (
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/fixes/planners"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// test previews the active checks. After a run in which a caller had no tools, it first offers that pod a debug container.
func (s *traceScreen) test() {
	if pods := s.trace.Unequipped(); len(pods) > 0 && !s.offeredTools {
		s.offeredTools = true
		if fix, err := fixes.Offer(s.cluster.view(), planners.Debug(pods[0], "")); err == nil {
			s.repairs.preview(repair{fix: fix, forChecks: true})
			return
		}
	}
	from := -1
	if s.held {
		from = s.rows[s.cursor]
	}
	s.nav.push(&checksScreen{of: s, from: from})
}

func (s *traceScreen) run(preview *fixes.CheckPreview, confirmation fixes.Confirmation) {
	s.testing = true
	runner, session := s.cluster.Runner, s.cluster.Session
	s.tasks.lasting(s.ctx, func(post func(event)) {
		results, err := runner.RunChecks(s.ctx, preview, confirmation)
		session.Record(results)
		trace := session.AwaitTrace(s.ctx, s.target)
		changed := changesOn(trace)
		post(func() {
			if s.testing, s.held = false, false; err != nil {
				s.notices.warn(err.Error())
			} else if !s.lesson.hiding() {
				s.show(trace, changed)
			}
		})
	})
}

// checksScreen shows what the active checks would send, and asks for consent. Nothing else leads to one.
type checksScreen struct {
	scope
	of *traceScreen
	// from is the hop from which on to test, or -1 for all.
	from    int
	preview *fixes.CheckPreview
	consent consent
	scroll  scroll
}

func (s *checksScreen) title() string  { return "Test live" }
func (s *checksScreen) typing() *field { return s.consent.field }

func (s *checksScreen) open() {
	s.consent.reset()
	trace, runner := s.of.trace, s.of.cluster.Runner
	s.tasks.task(s.ctx, func() event {
		preview, err := trace.PreviewChecks(s.ctx, runner, s.from)
		return func() {
			if s.preview = preview; err != nil {
				s.nav.back()
				s.of.notices.warn("Unavailable: " + err.Error())
				return
			}
			s.consent.ask(&s.scope, preview.ConfirmText)
		}
	})
}

func (s *checksScreen) bindings() []binding {
	moves := movingWhileTyping(s.scroll.height, s.scroll.move)
	moves[0].label, moves[0].hint = "↑↓", because(s.scroll.total > s.scroll.height, "scroll")
	return append([]binding{s.consent.binding(func(typed string) {
		if confirmation, err := s.preview.Confirm(typed); err == nil {
			s.of.run(s.preview, confirmation)
		}
		s.nav.back()
	})}, moves...)
}

func (s *checksScreen) draw(size views.Size) []styled.Line {
	width := views.Inside(size.Width)
	if !s.consent.asked {
		return views.Stack(size.Width, views.Pane{Title: "Test live", Lines: []styled.Line{styled.Dim.Of("One moment…")}})
	}
	text := views.Checks(s.preview.Title, s.preview.Bounds(), s.preview.Steps(), s.preview.Withheld, width)
	return over(&s.scroll, "Test live", text, s.consent.pane("run these checks", s.of.cluster.view().Context, width), size)
}
