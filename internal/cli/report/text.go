package report

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/podmend/podmend/internal/finding"
)

func (r Report) text(out *bytes.Buffer) {
	row := func(label, text string) { fmt.Fprintf(out, "%-11s %s\n", label, Line(text)) }
	fmt.Fprintln(out, Line(r.title()+": "+r.scope()))
	r.textPath(out)
	r.hostLists(func(title string, hops []finding.Hop) { textHops(out, title, hops) })
	for _, f := range r.Findings {
		fmt.Fprintln(out)
		row(strings.ToUpper(labelOf(f)), f.Summary)
		row("  Finding", fmt.Sprintf("%s (%s)", f.ID, r.standing(f)))
		for _, section := range sections(f, r.Time) {
			label := "  " + section.title
			for _, item := range section.items {
				row(label, item.text)
				if label = ""; item.look != "" {
					row("", "  $ "+item.look)
				}
			}
		}
	}
	fmt.Fprintf(out, "\n%s\n", r.tally())
	for _, gap := range r.Gaps() {
		fmt.Fprintln(out, Line(gap))
	}
}
