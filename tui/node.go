package tui

import (
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// The node screen's panes.
const (
	nodeProblemsPane = iota
	partsPane
	nodePanes
)

// nodeScreen is the first screen of a node that is read without an API server: its problems, and each part that was checked.
type nodeScreen struct {
	scope
	cluster    *clusterState
	inspector  *inspector
	walker     *walker
	connection *connection
	lesson     *lesson
	muting     *muting

	problems problemList
	parts    []finding.Hop
	cursor   int
	focus    int
	scroll   scroll
	// wasDown is set once the API server was seen to fail. Its return leads back to the cluster, once.
	wasDown bool
}

func (s *nodeScreen) title() string { return "Node" }

func (s *nodeScreen) refresh() {
	s.problems.held = s.cluster.loaded
	s.problems.set(s.cluster.board.Problems)
	if s.parts = s.cluster.state.Parts(); s.lesson.hiding() {
		for i := range s.parts {
			s.parts[i].State, s.parts[i].Summary, s.parts[i].Findings = finding.HopUnknown, "", nil
		}
	}
	s.move(0)
	walk := s.cluster.view().Host().Connection
	if walk == nil || s.cluster.cameFrom == nil {
		return
	}
	critical := slices.ContainsFunc(s.cluster.findings, func(f finding.Finding) bool { return f.Severity == finding.Critical })
	if s.wasDown = s.wasDown || walk.Fault != ""; s.wasDown && walk.Fault == "" && !critical {
		s.wasDown = false
		s.leave(func() { s.connection.switcher.notices.say("The API server is back.") })
	}
}

func (s *nodeScreen) leave(then func()) { s.connection.switcher.switchThen(*s.cluster.cameFrom, then) }

func (s *nodeScreen) move(by int) { s.cursor = max(min(s.cursor+by, len(s.parts)-1), 0) }

func (s *nodeScreen) part() finding.Hop {
	if s.focus == partsPane && s.cursor < len(s.parts) {
		return s.parts[s.cursor]
	}
	return finding.Hop{}
}

// found is the problem under the cursor, or the first of the part there.
func (s *nodeScreen) found() *finding.Finding {
	if problem, ok := s.problems.selected(); ok && s.focus == nodeProblemsPane {
		return problem.Finding
	}
	if at := slices.IndexFunc(s.cluster.findings,
		func(f finding.Finding) bool { return slices.Contains(s.part().Findings, f.ID) }); at >= 0 {
		return &s.cluster.findings[at]
	}
	return nil
}

func (s *nodeScreen) bindings() []binding {
	found, part, moves := s.found(), s.part(), s.problems.moving()
	if s.focus == partsPane {
		moves = moving(s.scroll.height, s.move)
	}
	walk := s.connection.binding()
	walk.hint = "connection"
	return slices.Concat([]binding{
		bind("enter", "guide", "Open the guide of the problem, or of the part's", func() { s.walker.explain(found) }).
			unless(because(found == nil, "nothing is seen to be wrong there")),
		cycling(&s.focus, nodePanes, "pane"),
	}, s.readingBindings(part), []binding{
		walk, s.muting.binding(found, func() { s.problems.move(1) }), s.walker.walks.incidentBinding(),
		bind("b", "cluster", "Go back to the cluster; podmend does so by itself once the API server is back",
			func() { s.leave(func() {}) }).
			unless(because(s.cluster.cameFrom == nil, "podmend was started on the node")),
	}, moves)
}

func (s *nodeScreen) readingBindings(part finding.Hop) []binding {
	if cluster.Pods.Is(part.Ref) {
		return s.inspector.bindings(part.Ref)
	}
	logOf := map[string]func(*host.Host) host.Log{
		triage.KubeletPart: func(h *host.Host) host.Log { return h.Kubelet.Log },
		triage.RuntimePart: func(h *host.Host) host.Log { return h.Runtime.Log },
	}[part.Kind]
	return []binding{bind("l", "logs", "The log of the kubelet, the runtime or a static pod", func() {
		text := redact.For(s.cluster.view()).Text(strings.Join(logOf(s.cluster.view().Host()).Texts(), "\n"))
		s.nav.push(&pageScreen{name: "Log of the " + part.Kind, scroll: scroll{first: far}, lines: func(width int) (lines []styled.Line) {
			for line := range strings.SplitSeq(text, "\n") {
				lines = append(lines, styled.Plain.Of(line).Wrap(width)...)
			}
			return lines
		}})
	}).unless(because(logOf == nil || logOf(s.cluster.view().Host()).Look == "", "no log of it was read"))}
}

func (s *nodeScreen) draw(size views.Size) []styled.Line {
	width, view := views.Inside(size.Width), s.cluster.view()
	cursor := -1
	if s.focus == partsPane {
		cursor = s.cursor
	}
	parts := views.Checklist(s.parts, cursor, width)
	problems := views.Pane{Title: "Problems", Focused: s.focus == nodeProblemsPane, Note: views.Blind(view)}
	problems.Lines = views.NoProblems(view, rows.Board{}, s.cluster.loaded, width)
	heights := views.Share(size.Height, s.focus, max(s.problems.wants(width), len(problems.Lines)), len(parts))
	if len(s.problems.shown) > 0 {
		problems.Lines = s.problems.draw(views.Size{Width: width, Height: heights[0]}, problems.Focused, s.cluster.now())
		problems.Corner = s.problems.position()
	}
	problems.Lines = styled.Fill(problems.Lines, heights[0])
	s.scroll.reveal(max(cursor, 0), cursor+1, heights[1])
	pane := s.scroll.pane("Node", parts, heights[1], s.focus == partsPane)
	pane.Note = styled.Strong.Of(view.Host().Name).Add(styled.Dim, "  "+view.Host().Distribution.Name)
	return views.Stack(size.Width, problems, pane)
}
