package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// Traced adds a trace's path to the report of the findings on it.
func (r Report) Traced(view *cluster.View, target string, path cluster.Path) Report {
	secrets := redact.For(view)
	r.Target = secrets.Text(target)
	for _, hop := range path.Hops {
		hop.Summary, hop.Evidence = secrets.Known(hop.Summary), slices.Clone(hop.Evidence)
		for i, evidence := range hop.Evidence {
			hop.Evidence[i].Text, hop.Evidence[i].Time = secrets.Known(evidence.Text), evidence.Time.UTC()
		}
		r.Hops = append(r.Hops, hop)
	}
	if path.Cut {
		r.Unseen = append(r.Unseen, finding.Unseen{What: "further hops", Why: "the path is longer than a trace follows"})
	}
	return r
}

func (r Report) textPath(out *bytes.Buffer) {
	if r.Target == "" {
		return
	}
	fmt.Fprintf(out, "\nTrace of %s\n", Line(r.Target))
	for _, hop := range r.Hops {
		indent := strings.Repeat("  ", hop.Depth)
		fmt.Fprintf(out, "  %-5s %s%s\n", hop.State.Mark(), indent, Line(hop.Kind+" "+hop.Name+": "+hop.Summary))
		for _, evidence := range hop.Further() {
			fmt.Fprintf(out, "          %s%s\n", indent, Line(evidence.Text))
		}
	}
}

func (r Report) markdownPath(out *bytes.Buffer) {
	if r.Target == "" {
		return
	}
	fmt.Fprintf(out, "\n## Trace of %s\n\n", Code(r.Target))
	for _, hop := range r.Hops {
		fmt.Fprintf(out, "- **%s** %s: %s\n", hop.State, Code(hop.Short()), Prose(hop.Summary))
		for _, evidence := range hop.Further() {
			fmt.Fprintf(out, "  - %s\n", Code(evidence.Text))
		}
	}
}
