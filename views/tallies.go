package views

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
)

// NoRows says why a list of all things shows none of them.
func NoRows(things string, all int, coverage cluster.Coverage) styled.Line {
	if all > 0 {
		return gap.Then(dim.Fmt("No %s match the filter.", things))
	}
	return gap.Then(Absence(things, coverage))
}

// NoProblems says why the list of problems is empty. It calls a cluster well only where it could look.
func NoProblems(view *cluster.View, board rows.Board, loaded bool, width int) []styled.Line {
	pods := view.Coverage(cluster.Pods.Kind, view.Namespace)
	p := page{width: width}
	switch problem := view.Connection.Problem; {
	case len(board.Problems) > 0:
		p.add(NoRows("problems", len(board.Problems), pods))
	case problem != "" && len(board.Pods.Rows) == 0:
		p.hang(gap, plain.Of("Nothing can be diagnosed until "+view.Server+" answers. podmend keeps trying."))
		p.hang(gap, prose(plain, "To try podmend without a cluster, run `podmend demo`."))
	case !loaded:
		p.hang(gap, dim.Of("Looking…"))
	case problem != "":
		p.hang(gap, warn.Of("No problems when the cluster was last heard from."))
	case view.Mode != cluster.Saved && !view.OfHost() && !pods.Complete():
		p.hang(gap, warn.Of("Pods cannot be read, so they cannot be diagnosed. Press n to try a namespace."))
	case board.Pods.Failing > 0:
		p.hang(gap, plain.Of("No cause is named yet for what fails below. ").Then(Blind(view)))
	case len(view.Unseen()) > 0:
		p.hang(gap, plain.Of("No problems in what could be read. ").Then(Blind(view)))
	default:
		p.hang(gap, good.Of("✓ No problems found."))
	}
	return p.lines
}

// Blind names the kinds that could not be read.
func Blind(view *cluster.View) styled.Line {
	unseen := slices.DeleteFunc(view.Unseen(), func(gap finding.Unseen) bool { return gap.Why == cluster.Loading.String() })
	if len(unseen) == 0 {
		return nil
	}
	const named = 2
	var names []string
	for _, gap := range unseen[:min(len(unseen), named)] {
		names = append(names, gap.What)
	}
	text := "unseen: " + strings.Join(names, ", ")
	if len(unseen) > named {
		text += fmt.Sprintf(" and %d more (U)", len(unseen)-named)
	}
	return warn.Of(text)
}

// Unseen lists all that could not be read, and why.
func Unseen(view *cluster.View, width int) []styled.Line {
	p := page{width: width}
	for _, gap := range view.Unseen() {
		p.hang(plain.Of(gap.What).Fit(min(33, width/2)), warn.Of(gap.Why))
	}
	if len(p.lines) == 0 {
		p.add(good.Of("Every kind that podmend watches was read."))
	}
	return p.lines
}

// Gap notes that a list is not whole, or gives nothing.
func Gap(things string, coverage cluster.Coverage) styled.Line {
	if coverage.Complete() {
		return nil
	}
	return warn.Of(things + ": " + coverage.State.String())
}

// NodeTally counts the nodes that are ready.
func NodeTally(nodes rows.Nodes, coverage cluster.Coverage) styled.Line {
	if len(nodes.Rows) == 0 {
		return nil
	}
	tone := dim
	if nodes.Ready < len(nodes.Rows) {
		tone = bad
	}
	return styled.Join(dot, tone.Fmt("%d/%d ready", nodes.Ready, len(nodes.Rows)), progress(coverage))
}

// PodTally counts the pods, those that fail and those that a filter shows.
func PodTally(pods rows.Pods, shown int, coverage cluster.Coverage) styled.Line {
	if len(pods.Rows) == 0 {
		return nil
	}
	// It speaks of readiness alone, since ready pods may well be the subject of a problem.
	tally := dim.Fmt("%d, all ready", len(pods.Rows))
	switch {
	case pods.Failing > 0:
		tally = bad.Fmt("%d failing", pods.Failing).Then(dim.Fmt(" of %d", len(pods.Rows)))
	case coverage.State == cluster.Loading:
		tally = dim.Fmt("%d", len(pods.Rows))
	case pods.Changing > 0:
		tally = warn.Fmt("%d not ready", pods.Changing).Then(dim.Fmt(" of %d", len(pods.Rows)))
	case pods.Rows[len(pods.Rows)-1].Health == rows.Finished:
		tally = tally.Add(dim, " or completed")
	}
	if shown < len(pods.Rows) {
		tally = tally.Then(dot).Add(plain, Matches(shown))
	}
	return styled.Join(dot, tally, progress(coverage))
}

func progress(coverage cluster.Coverage) line {
	switch coverage.State {
	case cluster.Loading:
		return warn.Of("loading more…")
	case cluster.Forbidden, cluster.Failed:
		return warn.Of("not updating: " + coverage.State.String())
	case cluster.Complete, cluster.NotCaptured:
	}
	return nil
}

// Matches counts what a search found.
func Matches(n int) string {
	if n == 1 {
		return "1 match"
	}
	return fmt.Sprintf("%d matches", n)
}

// Name names an object in a pane's border.
func Name(ref finding.Ref, gone bool) styled.Line {
	name := styled.Join(dim.Of("/"), dim.Of(ref.Namespace), plain.Of(ref.Name))
	if gone {
		return styled.BadBadge.Of(" DELETED ").Add(plain, " ").Then(name)
	}
	return name
}

// LogStatus is what stands above and below a log.
type LogStatus struct {
	Pod, Container string
	// Merged counts the replicas that are shown, of Replicas.
	Merged, Replicas              int
	Ended, Crashed, Saved, Paused bool
	// Interrupted says that the newest line is a note on why the stream stopped.
	Interrupted bool
	// Unseen counts the lines that came since the pause.
	Unseen, Dropped int
	Lag             time.Duration
}

// Source says whose log it is.
func (s LogStatus) Source() styled.Line {
	pods := dim.Of(s.Pod)
	if s.Merged > 0 {
		pods = plain.Fmt("%d of %s", s.Merged, phrase.Count(s.Replicas, "replica"))
	}
	return styled.Join(dot, strong.Of(s.Container), pods)
}

// State says which run is shown, and whether anything of it is late or lost.
func (s LogStatus) State(width int) styled.Line {
	state := good.Of("● following")
	switch {
	case s.Ended && s.Crashed:
		state = bad.Of("the run that crashed")
	case s.Ended:
		state = warn.Of("the last run that ended")
	case s.Saved:
		state = dim.Of("as saved")
	case s.Paused:
		state = warn.Of("paused").Add(dim, ", "+phrase.Count(s.Unseen, "new line")+"; G follows")
	case s.Interrupted:
		state = warn.Of("no stream now")
	}
	if s.Lag > 0 {
		state = styled.Join(dot, state, warn.Of(s.Lag.String()+" behind"))
	}
	if s.Dropped > 0 {
		state = styled.Join(dot, state, warn.Of(phrase.Count(s.Dropped, "older line")+" dropped"))
	}
	return border.Of("─").Then(Rule(nil, state, nil, width-1))
}
