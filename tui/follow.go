package tui

import (
	"slices"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/state/mutes"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/ui/rows"
)

// lateWriteGap is the time between two looks for a write that is still in flight.
const lateWriteGap = 5 * time.Second

// follow does all the work on each new state that grows with the cluster, off the UI's goroutine.
func (a *app) follow(c *clusterState, muted *mutes.Store, post func(event)) {
	var (
		builder   rows.Builder
		shown     []finding.Finding
		diagnosed uint64
		warned    bool
	)
	next := func(after triage.State) (triage.State, error) {
		return c.Session.Glance(c.session, after, a.sight.Matters)
	}
	for state, err := next(triage.State{View: c.Session.State().View}); err == nil; state, err = next(state) {
		if state.Sequence != diagnosed {
			list, err := muted.Read(now())
			if err != nil && !warned {
				warned = true
				post(a.notices.failure("Nothing is muted", err))
			}
			diagnosed, shown = state.Sequence, list.Apply(state.View.Identity, state.Findings)
			if a.lesson != nil {
				shown = a.lesson.follow(c.Session, post)
			} else if state.Settled && state.View.Connection.Problem == "" {
				builder.Know(shown)
			}
		}
		current, findings, board := state, shown, builder.Build(state.View, shown)
		post(func() { a.advance(current, findings, board) })
	}
}

func (a *app) advance(state triage.State, findings []finding.Finding, board rows.Board) {
	a.cluster.state, a.cluster.findings, a.cluster.board = state, findings, board
	a.nav.top().refresh()
	if state.Settled && state.View.Connection.Problem == "" && !a.cluster.loaded {
		a.cluster.loaded = true
		a.findInterrupted(map[string]string{})
	}
}

// findInterrupted goes on looking while a write could still land. told has the outcomes that were shown, by entry.
func (a *app) findInterrupted(told map[string]string) {
	if c := a.cluster; c.Runner != nil {
		a.tasks.task(c.session, func() event {
			entries, err := c.Runner.Interrupted(c.session)
			entries = c.Runner.Finish(c.session, entries)
			history, _ := c.Runner.History() // err has its faults
			return func() {
				c.interrupted = append(c.interrupted, slices.DeleteFunc(entries, func(entry fixes.Entry) bool {
					outcome, before := told[entry.ID]
					told[entry.ID] = entry.Outcome()
					return before && outcome == entry.Outcome()
				})...)
				a.nav.top().refresh()
				if err != nil {
					a.notices.warn("The journal could not be checked for unfinished fixes: " + err.Error())
				}
				if slices.ContainsFunc(history, fixes.Entry.InFlight) {
					a.tasks.after(c.session, lateWriteGap, func() { a.findInterrupted(told) })
				}
			}
		})
	}
}
