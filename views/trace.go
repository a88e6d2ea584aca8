package views

import (
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/ui/styled"
)

// Hops is the path of a trace, one hop of it selected.
type Hops struct {
	Hops   []finding.Hop
	Cursor int
}

// Lines draws a row for each hop and the evidence of the selected one, and tells which lines that takes.
func (h Hops) Lines(width int) (lines []styled.Line, start, end int) {
	label := func(hop finding.Hop) line {
		return styled.Space(2*hop.Depth).Add(dim, hop.Kind+" ").Add(strong, hop.Name)
	}
	p, column := page{width: width}, 0
	for _, hop := range h.Hops {
		column = max(column, min(label(hop).Width()+2, width*2/5))
	}
	for i, hop := range h.Hops {
		head := mark(hop.State).Then(label(hop).ClipMiddle(column - 1).Fit(column))
		if i != h.Cursor {
			p.add(Choice(head.Add(plain, hop.Summary), false, width).Clip(width))
			continue
		}
		start = len(p.lines)
		for n, row := range styled.Hang(head, plain.Of(hop.Summary), width-2) {
			p.add(Choice(row, n == 0, width).Fit(width).Selected())
		}
		for _, evidence := range hop.Further() {
			p.hang(styled.Space(2+answerWidth+2), dim.Of(evidence.Text))
		}
		end = len(p.lines)
	}
	return p.lines, start, end
}

func mark(state finding.HopState) line {
	tone := map[finding.HopState]styled.Tone{finding.HopOK: good, finding.HopFailing: bad, finding.HopUnknown: warn}[state]
	return tone.Of(state.Mark()).Fit(answerWidth)
}

// Causes draws a few findings, a sentence each.
func Causes(findings []finding.Finding, width int) []styled.Line {
	const most = 2
	p := page{width: width}
	for _, f := range findings[:min(len(findings), most)] {
		p.hang(severityLabel(f.Severity).Then(gap), strong.Of(f.Summary).Add(dim, " ("+string(f.Confidence)+")"))
	}
	if len(findings) > most {
		p.add(dim.Fmt("and %d more on this path", len(findings)-most))
	}
	return p.lines
}

// ChangesBefore draws the entries of a timeline, a row each.
func ChangesBefore(entries []finding.ChangeEntry, now time.Time, width int) (lines []styled.Line) {
	for _, entry := range entries {
		row := dim.Of(phrase.Clock(entry.Time, now)+"  "+entry.Object.Kind+" ").Add(strong, entry.Object.Name).
			Add(plain, "  "+entry.Summary)
		if entry.By != "" {
			row = row.Add(dim, "  by "+entry.By)
		}
		lines = append(lines, row.Clip(width))
	}
	return lines
}

// Checks draws the active checks that await a confirmation.
func Checks(title, bounds string, steps, withheld []string, width int) []styled.Line {
	p := page{width: width}
	p.wrap(strong.Of(title))
	p.wrap(plain.Of(bounds))
	for _, text := range withheld {
		p.hang(warn.Of("! "), warn.Of(text))
	}
	for _, step := range steps {
		p.hang(dim.Of("• "), plain.Of(step))
	}
	return p.lines
}
