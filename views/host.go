package views

import (
	"cmp"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/styled"
)

// Checklist draws what was checked, a row each. Only what fails may take more. A cursor below zero selects none.
func Checklist(checked []finding.Hop, cursor, width int) []styled.Line {
	p, column := page{width: width}, 0
	label := func(hop finding.Hop) line { return strong.Of(cmp.Or(hop.Name, hop.Kind)) }
	for _, hop := range checked {
		column = max(column, min(label(hop).Width()+2, width*2/5))
	}
	for i, hop := range checked {
		head := mark(hop.State).Then(label(hop).Clip(column - 1).Fit(column))
		rows := styled.Hang(head, plain.Of(hop.Summary), width-2)
		if hop.State != finding.HopFailing || len(rows) == 0 {
			rows = []line{head.Add(plain, hop.Summary).Clip(width - 2)}
		}
		for n, row := range rows {
			if row = Choice(row, i == cursor && n == 0, width); i == cursor {
				row = row.Fit(width).Selected()
			}
			p.add(row)
		}
	}
	return p.lines
}

// Unconnected draws what to do about an API server that cannot be used. The cause is nil until it is known.
// Returns says that podmend is waiting for that server.
func Unconnected(cause *finding.Finding, onNode, returns bool, width int) []styled.Line {
	p := page{width: width}
	if onNode {
		p.wrap(accent.Of("This machine is a node. Press enter to diagnose it with no API server."))
	}
	if cause != nil {
		p.paragraphs(nil, plain, cause.Explanation)
		for _, step := range cause.Next {
			p.paragraphs(dim.Of("• "), plain, step)
		}
	}
	if cause == nil && !returns {
		p.wrap(good.Of("No hop is seen to fail."))
	}
	if returns {
		p.paragraphs(nil, dim, "podmend keeps trying, and goes on by itself once the server answers. "+
			"To try it without a cluster, run `podmend demo`.")
	}
	return p.lines
}
