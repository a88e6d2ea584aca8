package runbook

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster/saved"
	"github.com/podmend/podmend/internal/report"
	"github.com/podmend/podmend/internal/triage"
)

// Test scans each test's saved cluster, prints how it went, and reports whether all passed.
func Test(ctx context.Context, out io.Writer, library *guides.Library, tests []guides.Test) bool {
	passed := true
	for _, test := range tests {
		verdict := "ok    " + test.From
		if err := run(ctx, library, test); err != nil {
			verdict, passed = fmt.Sprintf("FAIL  %s: %v", test.From, err), false
		}
		_, _ = fmt.Fprintln(out, report.Line(verdict))
	}
	return passed
}

func run(ctx context.Context, library *guides.Library, test guides.Test) error {
	source, err := saved.Open(test.From, saved.Options{})
	if err != nil {
		return err
	}
	state, err := triage.Once(ctx, source, library)
	if err != nil {
		return err
	}
	var found []string
	for _, f := range state.Findings {
		if slices.Contains(test.Never, f.Cause) {
			return fmt.Errorf("%s must not be found, but is: %s", f.Cause, report.Message(f.Summary))
		}
		found = append(found, f.Cause)
	}
	for _, cause := range test.Finds {
		if !slices.Contains(found, cause) {
			return fmt.Errorf("%s is not found; found: %s", cause, cmp.Or(strings.Join(found, ", "), "nothing"))
		}
	}
	return nil
}
