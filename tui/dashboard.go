package tui

import (
	"cmp"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/rows"
)

// The dashboard's panes.
const (
	problemsPane = iota
	nodesPane
	podsPane
	dashboardPanes
)

// dashboard is the first screen: problems, nodes and pods.
type dashboard struct {
	scope
	cluster     *clusterState
	permissions *permissions
	repairs     *repairs
	objects     *objectActions
	walker      *walker
	switcher    *switcher
	palette     *palette
	connection  *connection
	muting      *muting
	walks       *savedWalks

	problems problemList
	nodes    list[*rows.Node]
	pods     list[*rows.Pod]
	focus    int
	filter   filterBar
	// clock moves only now and then, so that the ages in an idle list do not keep redrawing it.
	clock          time.Time
	askedNamespace bool
}

func (d *dashboard) title() string  { return "Dashboard" }
func (d *dashboard) typing() *field { return d.filter.typing() }

func (d *dashboard) open() { d.filter.apply = d.narrow }

func (d *dashboard) refresh() {
	if d.cluster.unconnected() {
		d.connection.refresh(&d.scope)
	}
	if d.cluster.loaded {
		d.hold()
	}
	d.problems.set(d.cluster.board.Problems)
	d.nodes.set(d.cluster.board.Nodes.Rows)
	d.pods.set(d.cluster.board.Pods.Rows)
	if d.cluster.now().Sub(d.clock).Abs() >= 30*time.Second {
		d.clock = d.cluster.now()
	}
	if selected, ok := d.problems.selected(); ok && len(selected.Fixes) > 0 {
		d.permissions.check(selected.Fixes[0])
	}
	if entries := d.cluster.interrupted; len(entries) > 0 {
		d.cluster.interrupted = nil
		d.nav.push(d.repairs.historyScreen(entries))
	} else if d.cluster.podCoverage().State == cluster.Forbidden && !d.askedNamespace && d.switcher.pinned() == "" {
		d.askedNamespace = true
		d.switcher.askNamespace("You may not list pods in " + d.cluster.scopeName() + ". ")
	}
}

// hold keeps the focused pane's cursor on its object from now on.
func (d *dashboard) hold() {
	*[]*bool{&d.problems.held, &d.nodes.held, &d.pods.held}[d.focus] = true
}

// narrow filters every pane, and moves the focus off one that is left empty.
func (d *dashboard) narrow(filter rows.Filter) {
	d.problems.narrow(filter)
	d.nodes.narrow(filter)
	d.pods.narrow(filter)
	matches := []int{len(d.problems.shown), len(d.nodes.shown), len(d.pods.shown)}
	for _, pane := range []int{d.focus, podsPane, nodesPane, problemsPane} {
		if matches[pane] > 0 {
			d.focus = pane
			return
		}
	}
}

// move goes on into the neighbouring pane when a single step meets the end of this one.
func (d *dashboard) move(by int) {
	cursors := func() [dashboardPanes]int { return [...]int{d.problems.cursor, d.nodes.cursor, d.pods.cursor} }
	before := cursors()
	[]func(int){d.problems.move, d.nodes.move, d.pods.move}[d.focus](by)
	if next := d.focus + by; (by == 1 || by == -1) && cursors() == before && next >= 0 && next < dashboardPanes {
		d.focus = next
	}
}

// selection is the object under the cursor. For a problem, it is where the symptom shows.
func (d *dashboard) selection() finding.Ref {
	if problem, ok := d.problems.selected(); ok && d.focus == problemsPane {
		return problem.Origin.Subject
	}
	if node, ok := d.nodes.selected(); ok && d.focus == nodesPane {
		return node.Ref()
	}
	if pod, ok := d.pods.selected(); ok && d.focus == podsPane {
		return pod.Ref()
	}
	return finding.Ref{}
}

func (d *dashboard) bindings() []binding {
	goTo := bind(":", "go to", "Go to any kind, object, namespace, context, guide or action", d.palette.open)
	if d.cluster.unconnected() {
		return append(d.connection.bindings(), goTo)
	}
	page := []int{d.problems.height, d.nodes.height, d.pods.height}[d.focus]
	panes := cycling(&d.focus, dashboardPanes, "pane")
	if d.filter.active {
		return slices.Concat(d.filter.bindings(), []binding{panes}, movingWhileTyping(page, d.move))
	}
	ref := d.selection()
	enter := bind("enter", "open", "Open the pod or node; on a problem, its guide", func() { d.objects.open(ref) }).unless(unselected(ref))
	found, mute := d.cluster.findingsOn(ref), d.muting.binding(nil, nil)
	if problem, ok := d.problems.selected(); ok && d.focus == problemsPane {
		enter = bind("enter", cmp.Or(because(d.walker.lesson.hiding(), "diagnose"), "guide"), enter.help,
			func() { d.walker.explain(problem.Finding) })
		found, mute = []*finding.Finding{problem.Finding}, d.muting.binding(problem.Finding, func() { d.problems.move(1) })
	}
	return slices.Concat(
		[]binding{d.connection.binding(), enter, d.objects.fixBinding(found), mute, panes}, d.filter.bindings(), d.objects.bindings(ref),
		[]binding{
			goTo, d.walks.incidentBinding(),
			bind("n", "", "Watch another namespace", func() { d.switcher.askNamespace("") }).unless(d.switcher.pinned()),
			bind("0", "", "Watch all namespaces", func() { d.switcher.switchNamespace("") }).unless(d.switcher.pinned()),
		},
		moving(page, d.move),
	)
}
