package tui

import (
	"slices"
	"time"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// timelineScreen lists changes, restarts and events, newest first.
type timelineScreen struct {
	scope
	cluster *clusterState
	objects *objectActions

	moments list[*rows.Moment]
	filter  filterBar
	focus   rows.Focus
	folded  int
	// unseen names the first thing that the timeline could not be read from.
	unseen string
	// diff is the window on the selected change, while that fills the screen.
	diff  *scroll
	build singleFlight
	// due is when it may be built again, which is later on a cluster where that takes long.
	due   time.Time
	ready bool
}

func (s *timelineScreen) title() string  { return "Timeline" }
func (s *timelineScreen) typing() *field { return s.filter.typing() }

func (s *timelineScreen) open() { s.filter.apply = s.moments.narrow }

func (s *timelineScreen) redraw() {
	s.due = time.Time{}
	s.refresh()
}

func (s *timelineScreen) refresh() {
	began := time.Now()
	if began.Before(s.due) {
		return
	}
	s.due = began.Add(time.Second / 2)
	view, focus, runner := s.sight(s.cluster.view()), s.focus, s.cluster.Runner
	s.build.do(&s.scope, func() event {
		var journal []fixes.Entry
		if runner != nil {
			journal, _ = runner.History() // the History screen says why it cannot be read
		}
		moments, folded := rows.Timeline(view, focus, fixes.Timeline(view, journal))
		unseen := ""
		if gaps := changes.Unseen(view); len(gaps) > 0 {
			unseen = gaps[0].What
		}
		took := time.Since(began)
		return func() {
			s.moments.set(moments)
			s.folded, s.unseen, s.ready, s.due = folded, unseen, true, began.Add(max(time.Second/2, 5*took))
		}
	})
}

func (s *timelineScreen) refocus(focus rows.Focus) {
	s.focus = focus
	s.redraw()
}

func (s *timelineScreen) bindings() []binding {
	if s.filter.active {
		return append(s.filter.bindings(), movingWhileTyping(s.moments.height, s.moments.move)...)
	}
	if s.diff != nil {
		return append(s.diff.moving(), bind("esc v q", "", "Back to the timeline", func() { s.diff = nil }))
	}
	moment, ok := s.moments.selected()
	if !ok {
		moment = &rows.Moment{}
	}
	ref := moment.About
	release := because(ref == changes.ReleaseRef(ref.Namespace, ref.Name), "a Helm release is not an object of the cluster")
	own := []binding{
		bind("enter", "open", "Open the object", func() { s.objects.open(ref) }).unless(unselected(ref), release),
		bind("v", "diff", "View the whole diff of a rollout or a fix", func() { s.diff, s.moments.held = &scroll{}, true }).
			unless(because(len(moment.Diff()) == 0, "no old and new values are on record for this")),
		bind("i", "isolate", "Show only this object, its pods and what it uses", func() {
			s.refocus(rows.Focus{Object: s.cluster.ownerOf(ref), Routine: s.focus.Routine})
		}).unless(unselected(ref)),
		bind("r", "routine", "Unfold or fold normal events and routine writes", func() {
			s.refocus(rows.Focus{Object: s.focus.Object, Routine: !s.focus.Routine})
		}),
	}
	own = append(own, s.filter.bindings()...)
	if !s.focus.Object.IsZero() {
		own = append(own, bind("esc", "", "Show every object again", func() { s.refocus(rows.Focus{Routine: s.focus.Routine}) }))
	}
	if release != "" {
		ref = finding.Ref{}
	}
	return slices.Concat(own, s.objects.bindings(ref), s.moments.moving())
}

func (s *timelineScreen) draw(size views.Size) []styled.Line {
	moment, selected := s.moments.selected()
	if s.diff != nil && selected {
		return views.Stack(size.Width, s.diff.pane("Diff", views.Moment(moment, views.Inside(size.Width)), size.Height-2, true))
	}
	return s.filter.under(size, func(size views.Size) []styled.Line {
		detailRows := min(size.Height/5, 5)
		room := views.Size{Width: views.Inside(size.Width), Height: size.Height - 3 - detailRows}
		coverage := s.cluster.view().Coverage(cluster.Events.Kind, s.cluster.view().Namespace)
		if !s.ready {
			coverage = cluster.Coverage{State: cluster.Loading}
		}
		pane := views.Pane{Title: "Timeline", Focused: true, Note: s.note(coverage)}
		lines, detail := []styled.Line{views.NoRows("changes or warnings", len(s.moments.all), coverage)}, []styled.Line(nil)
		if selected {
			draw := func(list views.List[*rows.Moment]) []styled.Line { return views.Timeline(list, s.cluster.now()) }
			lines = table(&s.moments, room, true, draw)
			pane.Corner, detail = s.moments.position(), views.Moment(moment, room.Width)
		}
		pane.Lines = styled.Fill(lines, room.Height)
		return views.Stack(size.Width, pane, views.Pane{Title: "Selected", Lines: styled.Fill(detail, detailRows)})
	})
}

// note says what the list leaves out.
func (s *timelineScreen) note(events cluster.Coverage) styled.Line {
	notes := []styled.Line{views.Gap("events", events)}
	if !s.focus.Object.IsZero() {
		notes = append(notes, styled.Accent.Of("only "+s.focus.Object.Short()))
	}
	if s.folded > 0 {
		notes = append(notes, styled.Dim.Fmt("%d routine folded", s.folded))
	}
	if s.unseen != "" && events.Complete() {
		notes = append(notes, styled.Warn.Of(s.unseen+" unseen"))
	}
	return styled.Join(styled.Dim.Of(", "), notes...)
}
