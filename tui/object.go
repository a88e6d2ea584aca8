package tui

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/metrics"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// The object screen's panes. Only a node or a workload has the last.
const (
	detailsPane = iota
	eventsPane
	ownPodsPane
)

// objectScreen is the drill-down of a pod, a node or anything else.
type objectScreen struct {
	scope
	cluster *clusterState
	objects *objectActions
	walker  *walker

	ref finding.Ref
	// object is the last that was seen of it, which stays on show once it is gone. It is nil until then.
	object cluster.Object
	// held says that the view has had it. Otherwise only whole can tell of it.
	held, gone      bool
	whole           wholeObject
	details, events scroll
	owned           rows.Pods
	pods            list[*rows.Pod]
	usage           views.Usage
	focus           int
	clock           time.Time
}

func (s *objectScreen) title() string { return s.ref.Name }
func (s *objectScreen) redraw()       {}

func (s *objectScreen) open() {
	s.readWhole()
	config, ref := s.cluster.Config, s.ref
	if config == nil {
		return
	}
	s.tasks.stream(s.ctx, func(post func(event)) {
		metrics.Follow(s.ctx, config, ref, func(samples []corev1.ResourceList) { post(func() { s.usage = samples }) })
	})
}

func (s *objectScreen) refresh() {
	object := s.cluster.view().Get(s.ref)
	switch {
	case object != nil:
		s.object, s.held, s.gone = object, true, false
	case s.held && s.cluster.view().Absent(s.ref):
		s.gone = true
	case s.whole.object != nil:
		s.object, s.gone = s.whole.object, s.whole.missing
	}
	if !s.hasPods() {
		s.focus = min(s.focus, eventsPane)
	}
	if s.cluster.now().Sub(s.clock).Abs() >= 30*time.Second {
		s.clock = s.cluster.now()
	}
	if s.hasPods() {
		pods := s.cluster.podsOf(s.ref)
		if cluster.Nodes.Is(s.ref) {
			pods = s.cluster.view().PodsOn(s.ref.Name)
		}
		s.owned = rows.PodsOf(pods, s.cluster.now())
		s.pods.held = s.pods.held || s.focus == ownPodsPane
		s.pods.set(s.owned.Rows)
	}
}

func (s *objectScreen) hasPods() bool {
	if cluster.Custom(s.ref) || cluster.Services.Is(s.ref) {
		return len(s.cluster.podsOf(s.ref)) > 0
	}
	return cluster.Nodes.Is(s.ref) || cluster.Template(s.object) != nil
}

func (s *objectScreen) selection() finding.Ref {
	if pod, ok := s.pods.selected(); ok && s.focus == ownPodsPane {
		return pod.Ref()
	}
	return s.ref
}

func (s *objectScreen) bindings() []binding {
	ref, panes := s.selection(), ownPodsPane
	if s.hasPods() {
		panes++
	}
	enter := bind("enter", "guide", "Walk the guide for its symptom; in the list of pods, open the pod", func() { s.walker.diagnose(ref) })
	object := s.object
	if ref != s.ref {
		object, enter.hint, enter.run = s.cluster.view().Get(ref), "open", func(int) { s.objects.open(ref) }
	}
	related := bind("r", "related", "Choose among the objects that it is connected with", s.openRelated).
		unless(because(s.object == nil, "it has not been read"))
	if cluster.Pods.Is(s.ref) || cluster.Nodes.Is(s.ref) {
		related.hint = "" // the footer has better uses there
	}
	return slices.Concat(
		[]binding{enter, s.objects.fixBinding(s.cluster.findingsOn(ref)), cycling(&s.focus, panes, "pane"), related},
		s.objects.bindingsOf(ref, object),
		[][]binding{s.details.moving(), s.events.moving(), s.pods.moving()}[s.focus],
	)
}

func (s *objectScreen) openRelated() {
	var items []*item
	for _, link := range rows.Links(s.cluster.view(), s.object) {
		note := link.Role + because(link.Namespace != s.ref.Namespace && link.Namespace != "", ", in "+link.Namespace)
		items = append(items, newItem(strings.ToLower(link.Kind), link.Name, note, func() { s.objects.open(link.Ref) }))
	}
	if len(items) == 0 {
		s.objects.notices.warn("Nothing is known to be connected with " + s.ref.Short())
		return
	}
	s.nav.push(&menuScreen{name: "Related", items: items})
}

func (s *objectScreen) draw(size views.Size) []styled.Line {
	if s.object == nil {
		lines := views.Paragraph(styled.Plain, s.whole.absence(s.ref), views.Inside(size.Width))
		return views.Stack(size.Width, s.details.pane(s.ref.Kind, lines, size.Height-2, true))
	}
	left, right := size.Width, size.Width
	if size.Width >= wide {
		left, right = size.Width/2, size.Width-size.Width/2
	}
	findings := s.cluster.findingsOn(s.ref)
	shown := views.Object{
		View: s.sight(s.cluster.view()), Object: s.object, Findings: findings, FindingsOn: s.cluster.findingsOn,
		Usage: s.usage, Whole: s.whole.fields, Now: s.cluster.now(),
	}
	details := shown.Lines(views.Inside(left))
	events := views.Events(shown.View, s.object, s.cluster.now(), views.Inside(right))
	wants := []int{len(details), len(events)}
	if s.hasPods() {
		wants = append(wants, len(s.pods.shown)+1)
	}
	heights := views.Share(size.Height, s.focus, wants...)
	if size.Width >= wide {
		heights = append([]int{size.Height - 2}, views.Share(size.Height, s.focus-1, wants[1:]...)...)
	}
	panes := []views.Pane{
		s.details.pane(s.ref.Kind, details, heights[detailsPane], s.focus == detailsPane),
		s.events.pane("Events", events, heights[eventsPane], s.focus == eventsPane),
	}
	panes[detailsPane].Note = views.Name(s.ref, s.gone)
	if s.hasPods() {
		coverage := s.cluster.view().Coverage(cluster.Pods.Kind, s.ref.Namespace)
		room := views.Size{Width: views.Inside(right), Height: heights[ownPodsPane]}
		panes = append(panes, podPane(&s.pods, s.owned, coverage, room, s.focus == ownPodsPane, s.clock))
	}
	if size.Width >= wide {
		return styled.Beside(views.Stack(left, panes[0]), left, views.Stack(right, panes[1:]...))
	}
	return views.Stack(size.Width, panes...)
}

func podPane(l *list[*rows.Pod], pods rows.Pods, coverage cluster.Coverage, size views.Size, focused bool, clock time.Time) views.Pane {
	pane := views.Pane{Title: "Pods", Note: views.PodTally(pods, len(l.shown), coverage), Focused: focused}
	lines := []styled.Line{views.NoRows("pods", len(l.all), coverage)}
	if len(l.shown) > 0 {
		lines = table(l, size, focused, func(list views.List[*rows.Pod]) []styled.Line { return views.Pods(list, pods.Widths, clock) })
		pane.Corner = l.position()
	}
	pane.Lines = styled.Fill(lines, size.Height)
	return pane
}
