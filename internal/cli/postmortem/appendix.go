package postmortem

import (
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/probes"
)

func (f *fault) writeAppendix(m *markdown) {
	m.heading(3, "Evidence: "+f.title())
	if len(f.walks) == 0 {
		m.evidence("", f.found.Evidence)
	} else {
		m.steps(f.walks[len(f.walks)-1].Steps, f.found != nil)
	}
	if f.found != nil && f.found.Explanation != "" {
		m.line("\nHow this kind of fault works: %s", report.ProseWithCode(f.found.Explanation))
	}
	for _, repair := range f.repairs {
		if repair.Entry == "" {
			continue
		}
		m.heading(3, "Change: "+prose(repair.Title))
		m.line("Journal entry %s: %s.", code(repair.Entry), prose(repair.Applied))
		for _, change := range repair.Changes {
			m.line("\n%s", code(named(change.Target)))
			m.block("diff", change.Diff)
		}
		if len(repair.Commands) > 0 {
			m.block("sh", strings.Join(redact.Commands(repair.Commands...), "\n")) // an earlier release saved them with marks
		}
	}
}

// steps lists a walk's answers. Where it found a cause, the cluster's plain noes on the way did not matter, and are left out.
func (m *markdown) steps(steps []walks.Step, found bool) {
	var told []finding.Evidence
	for i, step := range steps {
		byOperator := slices.ContainsFunc(step.Evidence, func(seen finding.Evidence) bool { return seen.Source == finding.FromOperator })
		if found && step.Answer == probes.No && step.Overrode == "" && !byOperator && i < len(steps)-1 {
			continue
		}
		override := ""
		if step.Overrode != "" {
			override = " (overridden by the operator; the cluster said " + prose(string(step.Overrode)) + ")"
		}
		m.line("1. %s **%s**%s", prose(step.Ask), prose(string(step.Answer)), override)
		fresh := slices.DeleteFunc(slices.Clone(step.Evidence), func(seen finding.Evidence) bool { return slices.Contains(told, seen) })
		m.evidence("   ", fresh)
		told = append(told, fresh...)
	}
}

func (m *markdown) evidence(indent string, evidence []finding.Evidence) {
	for i, seen := range evidence {
		if seen.Source == finding.FromLog {
			seen.Text = redact.Text(seen.Text) // the release that saved it may have known fewer shapes
		}
		m.line("%s- %s: %s", indent, prose(string(seen.Source)), prose(seen.Text))
		if seen.Look != "" && (i+1 == len(evidence) || evidence[i+1].Look != seen.Look) {
			m.line("%s  %s", indent, code(seen.Look))
		}
	}
}
