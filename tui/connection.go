package tui

import (
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// connection walks the way to the API server again and again, for whichever screen shows it.
type connection struct {
	cluster  *clusterState
	nav      *navigator
	switcher *switcher

	hops     []finding.Hop
	cause    *finding.Finding
	onNode   bool
	walking  bool
	walkedAt time.Time
	scroll   scroll
}

func (c *connection) refresh(s *scope) {
	const pause = 2 * time.Second
	if c.cluster.view().OfHost() { // which brings its own walk
		c.show(c.cluster.state)
		return
	}
	if c.walking || time.Since(c.walkedAt) < pause {
		return
	}
	c.walking = true
	s.tasks.task(c.cluster.session, func() event {
		state, err := c.cluster.Outage.Connect(c.cluster.session)
		onNode := c.cluster.Outage.OnNode()
		return func() {
			failed := c.cause != nil
			if c.walking, c.walkedAt, c.onNode = false, time.Now(), onNode; err != nil {
				return
			}
			// The walk reads the kubeconfig anew each time, so it may have been mended under the client.
			if c.show(state); failed && c.cause == nil && c.cluster.unconnected() {
				c.switcher.switchTo(c.switcher.here())
			}
		}
	})
}

func (c *connection) show(state triage.State) {
	c.hops, c.cause = state.View.Host().Connection.Hops, nil
	if state.View.Host().Connection.Fault != "" && len(state.Findings) > 0 {
		c.cause = &state.Findings[0]
	}
}

func (c *connection) binding() binding {
	view := c.cluster.view()
	walks := c.cluster.Outage != nil || view.OfHost() && view.Host().Connection != nil
	return bind("C", because(view.Connection.Problem != "", "why not connected"), "Walk the way to the API server, hop by hop", func() {
		c.nav.push(&connectionScreen{connection: c})
	}).unless(because(!walks, "there is no API server to connect to here"))
}

func (c *connection) bindings() []binding {
	return append([]binding{
		bind("enter", "diagnose this node", "On a node, diagnose it with no API server", c.switcher.switchToHost).
			unless(because(!c.onNode, "this machine is no node, or its diagnosis is open")),
	}, c.scroll.moving()...)
}

func (c *connection) draw(size views.Size) []styled.Line {
	width := views.Inside(size.Width)
	way := views.Pane{Title: "The way to the API server", Lines: views.Checklist(c.hops, -1, width)}
	if c.hops == nil {
		way.Lines = views.Paragraph(styled.Dim, "Trying each hop…", width)
	}
	way.Lines = way.Lines[:min(len(way.Lines), max(size.Height-6, 1))]
	advice := views.Unconnected(c.cause, c.onNode, c.cluster.view().Connection.Problem != "", width)
	if c.cause != nil && c.cluster.view().OfHost() { // where the cause may lie far behind the hop
		advice = views.Blocks(views.Verdict(c.cause, c.cluster.now(), width), advice)
	}
	return views.Stack(size.Width, way, c.scroll.pane("What to do", advice, size.Height-3-len(way.Lines), true))
}

// connectionScreen shows the walk over a dashboard that still holds what was last seen.
type connectionScreen struct {
	scope
	connection *connection
	// failed is set once the cluster's connection was seen to fail, so that its return can close the screen.
	failed bool
}

func (s *connectionScreen) title() string                      { return "Connection" }
func (s *connectionScreen) bindings() []binding                { return s.connection.bindings() }
func (s *connectionScreen) draw(size views.Size) []styled.Line { return s.connection.draw(size) }

func (s *connectionScreen) refresh() {
	failing := s.connection.cluster.view().Connection.Problem != ""
	if s.failed && !failing {
		s.nav.back()
		return
	}
	s.failed = failing
	s.connection.refresh(&s.scope)
}
