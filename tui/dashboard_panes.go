package tui

import (
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

func (d *dashboard) draw(size views.Size) []styled.Line {
	if d.cluster.unconnected() {
		return d.connection.draw(size)
	}
	return d.filter.under(size, func(size views.Size) []styled.Line {
		if d.problems.previewed = size.Width >= wide; size.Width < wide {
			return d.lists(size)
		}
		side := views.Size{Width: min(size.Width/3, 90), Height: size.Height}
		size.Width -= side.Width
		return styled.Beside(d.lists(size), size.Width, d.preview(side))
	})
}

func (d *dashboard) lists(size views.Size) []styled.Line {
	width := views.Inside(size.Width)
	calm := views.NoProblems(d.cluster.view(), d.cluster.board, d.cluster.loaded, width)
	problems, nodes := d.problems.wants(width), len(d.nodes.shown)+1
	if len(d.problems.shown) == 0 {
		problems = len(calm)
	}
	reserved := min(problems-1, size.Height/3) // problems come first, whichever pane has the focus
	if most := max(size.Height/5, 4); d.focus != nodesPane && nodes > most+1 {
		nodes = most
	}
	heights := views.Share(size.Height-reserved, d.focus, problems-reserved, nodes, len(d.pods.shown)+1)
	heights[problemsPane] += reserved
	inside := func(pane int) views.Size { return views.Size{Width: width, Height: heights[pane]} }
	panes := []views.Pane{d.problemPane(inside(problemsPane), calm), d.nodePane(inside(nodesPane)), d.podPane(inside(podsPane))}
	for i := range panes {
		panes[i].Focused, panes[i].Lines = i == d.focus, styled.Fill(panes[i].Lines, heights[i])
	}
	return views.Stack(size.Width, panes...)
}

func (d *dashboard) problemPane(size views.Size, calm []styled.Line) views.Pane {
	pane := views.Pane{Title: "Problems", Lines: calm}
	if len(d.problems.shown) == 0 {
		return pane
	}
	pane.Lines, pane.Corner = d.problems.draw(size, d.focus == problemsPane, d.cluster.now()), d.problems.position()
	pane.Note = styled.Join(styled.Space(2), views.ProblemTally(d.problems.all), views.Blind(d.cluster.view()))
	return pane
}

func (d *dashboard) nodePane(size views.Size) views.Pane {
	coverage := d.cluster.view().Coverage(cluster.Nodes.Kind, "")
	pane := views.Pane{Title: "Nodes", Note: views.NodeTally(d.cluster.board.Nodes, coverage)}
	if len(d.nodes.shown) == 0 {
		pane.Lines = []styled.Line{views.NoRows("nodes", len(d.nodes.all), coverage)}
		return pane
	}
	draw := func(list views.List[*rows.Node]) []styled.Line { return views.Nodes(list, d.cluster.view()) }
	pane.Lines = table(&d.nodes, size, d.focus == nodesPane, draw)
	pane.Corner = d.nodes.position()
	return pane
}

func (d *dashboard) podPane(size views.Size) views.Pane {
	return podPane(&d.pods, d.cluster.board.Pods, d.cluster.podCoverage(), size, d.focus == podsPane, d.clock)
}

// preview shows beside the lists what enter would open.
func (d *dashboard) preview(size views.Size) []styled.Line {
	width, ref := views.Inside(size.Width), d.selection()
	pane := views.Pane{Title: "Preview"}
	if problem, ok := d.problems.selected(); ok && d.focus == problemsPane {
		pane.Title, pane.Lines = "Cause", views.Digest(problem.Finding, d.cluster.now(), width)
	} else if object := d.cluster.view().Get(ref); object != nil {
		pane.Title = ref.Kind
		pane.Note = styled.Plain.Of(ref.Name)
		details := views.Object{View: d.cluster.view(), Object: object, Findings: d.cluster.findingsOn(ref), Now: d.cluster.now()}
		pane.Lines = details.Lines(width)
	} else {
		pane.Lines = views.Paragraph(styled.Dim, "The selected row is shown here. Press tab to move to the nodes and the pods.", width)
	}
	if len(pane.Lines) > size.Height-2 {
		pane.Corner = styled.Dim.Of("enter shows all")
	}
	pane.Lines = styled.Fill(pane.Lines, size.Height-2)
	return views.Stack(size.Width, pane)
}
