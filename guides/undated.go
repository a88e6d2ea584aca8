package guides

import (
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// addOverdue adds what would be wrong if it had lasted, where the files do not tell whether it has.
func (s *Scanner) addOverdue(view *cluster.View, report *Report) {
	if s.overdue == nil {
		s.overdue = NewScanner(s.library)
	}
	later := s.overdue.Scan(view)
	report.Needs, report.Settled = append(report.Needs, later.Needs...), report.Settled && later.Settled
	explained := map[finding.Ref]bool{}
	for _, f := range report.Findings {
		if f.Severity != finding.Info {
			explained[f.Subject] = true
			for _, affected := range f.Affected {
				explained[affected.Ref] = true
			}
		}
	}
	findings := slices.Clone(report.Findings)
	for _, f := range later.Findings {
		if f.Severity != finding.Info && !explained[f.Subject] && !explained[f.Origin.Subject] {
			findings = append(slices.DeleteFunc(findings, func(passing finding.Finding) bool { return passing.ID == f.ID }), undated(f))
		}
	}
	s.library.rank(findings)
	report.Findings = findings
}

// undated lowers a finding that holds only if its symptom has lasted.
func undated(f finding.Finding) finding.Finding {
	f.Severity, f.Confidence = finding.Warning, finding.Possible
	f.Evidence = append(slices.Clip(f.Evidence), finding.Evidence{
		Source: finding.FromStatus,
		Text:   "nothing dates these files, so this may have lasted far longer, or be over by now; --now gives their time",
	})
	return f
}
