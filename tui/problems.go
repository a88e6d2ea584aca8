package tui

import (
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/state/mutes"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// problemList is the list of problems, on the dashboard and on a node.
type problemList struct {
	list[*rows.Problem]
	// previewed says that another pane has the selected problem's summary.
	previewed bool
}

// wants gives the rows that the list can use. It allows for the longest summary near the top, so that the pane holds still.
func (l *problemList) wants(width int) int {
	const near = 8
	drawn, detail := views.ProblemList{List: views.List[*rows.Problem]{Width: width}, Previewed: l.previewed}, 0
	for _, problem := range l.shown[:min(len(l.shown), near)] {
		detail = max(detail, len(drawn.Detail(problem)))
	}
	return len(l.shown) + detail
}

func (l *problemList) draw(size views.Size, focused bool, now time.Time) []styled.Line {
	drawn := views.ProblemList{List: views.List[*rows.Problem]{Width: size.Width}, Previewed: l.previewed, Now: now}
	if selected, ok := l.selected(); ok && focused {
		size.Height -= len(drawn.Detail(selected))
	}
	drawn.List = l.window(size, focused)
	return drawn.Lines()
}

// muting sets findings aside, and takes that back.
type muting struct {
	cluster *clusterState
	tasks   *tasks
	notices *notices
	lesson  *lesson
	store   *mutes.Store
}

// binding mutes a finding, which may be nil. The cursor goes on to the next problem, since this one is about to move.
func (m *muting) binding(found *finding.Finding, next func()) binding {
	hint := because(found != nil && found.Muted, "unmute")
	return bind("m", hint, "Mute the problem for 8 hours, so that it comes last; or unmute it", func() {
		if m.toggle(*found); !found.Muted {
			next()
		}
	}).unless(because(found == nil, "no problem is selected"), because(m.lesson != nil, "a lab has nothing to mute"))
}

func (m *muting) toggle(found finding.Finding) {
	on := m.cluster.view().Identity
	m.tasks.inOrder(func() event {
		if list, _ := m.store.Read(now()); list.Covers(on, &found) { // a fault of the file shows below
			_, err := m.store.Remove(on, found.ID, now())
			return m.notices.outcome("Unmuted: "+found.Heading(), err)
		}
		err := m.store.Add(mutes.Of(on, found, now().Add(mutes.Usual)), now())
		return m.notices.outcome("Muted for 8 hours, unless it gets worse. Press m on it to unmute.", err)
	})
}
