package report

import (
	"bytes"
	"fmt"
)

func (r Report) markdown(out *bytes.Buffer) {
	fmt.Fprintf(out, "# podmend: %s\n\n%s\n\n%s\n", Prose(r.title()), Prose(r.scope()), r.tally())
	for _, gap := range r.Gaps() {
		fmt.Fprintf(out, "\n%s\n", Prose(gap))
	}
	r.markdownPath(out)
	r.markdownHost(out)
	for _, f := range r.Findings {
		fmt.Fprintf(out, "\n## %s: %s\n\n%s (%s)\n", labelOf(f), Prose(f.Summary), Code(f.ID), r.standing(f))
		if f.Explanation != "" {
			fmt.Fprintf(out, "\n%s\n", ProseWithCode(f.Explanation))
		}
		for _, section := range sections(f, r.Time) {
			fmt.Fprintf(out, "\n### %s\n\n", section.title)
			for _, item := range section.items {
				fmt.Fprintf(out, "- %s\n", item.markdown())
				if item.look != "" {
					fmt.Fprintf(out, "  - %s\n", Code(item.look))
				}
			}
		}
	}
}

func (i item) markdown() string {
	switch {
	case i.quoted:
		return Code(i.text)
	case i.commands:
		return ProseWithCode(i.text)
	}
	return Prose(i.text)
}
