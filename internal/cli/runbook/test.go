package runbook

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/cluster/saved"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/triage"
)

// Test scans each test's saved cluster, prints how it went, and reports whether all passed.
func Test(ctx context.Context, out io.Writer, library *guides.Library, tests []guides.Test) bool {
	passed := true
	for _, test := range tests {
		notes, err := run(ctx, library, test)
		verdict := "ok    " + test.From + ": " + expectation(test)
		if err != nil {
			verdict, passed = fmt.Sprintf("FAIL  %s: %v", test.From, err), false
		}
		_, _ = fmt.Fprintln(out, report.Line(verdict))
		const mostNotes = 5
		for _, note := range notes[:min(len(notes), mostNotes)] {
			_, _ = fmt.Fprintln(out, "      "+report.Line(report.Message(note)))
		}
	}
	return passed
}

func expectation(test guides.Test) string {
	words := slices.Clone(test.Finds)
	for _, cause := range test.Never {
		words = append(words, "no "+cause)
	}
	for _, fix := range test.Offers {
		words = append(words, "fix "+fix)
	}
	return strings.Join(words, ", ")
}

// run also gives what an author would want to know, whether or not the test passes.
func run(ctx context.Context, library *guides.Library, test guides.Test) (notes []string, err error) {
	for _, cause := range slices.Concat(test.Finds, test.Never) {
		if err := library.Knows(cause); err != nil {
			return nil, err
		}
	}
	source, err := saved.Open(test.From, saved.Options{})
	if err != nil {
		return nil, err
	}
	state, err := triage.Once(ctx, source, library)
	if err != nil {
		return nil, err
	}
	notes, ends := library.Explain(state.View)
	var found, offered []string
	for _, f := range state.Findings {
		if slices.Contains(test.Never, f.Cause) {
			return nil, fmt.Errorf("%s must not be found, but is: %s", f.Cause, report.Message(f.Summary))
		}
		if found = append(found, f.Cause); slices.Contains(test.Finds, f.Cause) {
			notes = append(notes, withheld(f)...)
		}
		for _, fix := range f.Fixes {
			if len(test.Finds) == 0 || slices.Contains(test.Finds, f.Cause) {
				offered = append(offered, fix.ID)
			}
		}
	}
	for _, cause := range test.Finds {
		if !slices.Contains(found, cause) {
			return append(notes, ends...), fmt.Errorf("%s is not found; found: %s", cause, cmp.Or(strings.Join(found, ", "), "nothing"))
		}
	}
	for _, fix := range test.Offers {
		if !slices.Contains(offered, fix) {
			return notes, fmt.Errorf("fix %s is not offered; offered: %s", fix, cmp.Or(strings.Join(offered, ", "), "nothing"))
		}
	}
	return notes, nil
}

func withheld(f finding.Finding) (notes []string) {
	for _, why := range f.Withheld {
		notes = append(notes, f.Subject.Short()+" is not offered fix "+why)
	}
	return notes
}
