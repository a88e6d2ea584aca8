package guides_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/test/faults"
	"github.com/podmend/podmend/test/faults/hosts"
	"github.com/podmend/podmend/test/faults/written"
)

func scan(t *testing.T, c written.Case, library *guides.Library) triage.State {
	t.Helper()
	return must(triage.Once(t.Context(), c.Source(), library))
}

func TestWrittenFaultsAndTheirTwins(t *testing.T) {
	for _, original := range written.Cases() {
		t.Run(original.Name, func(t *testing.T) {
			if len(original.Twins) == 0 {
				t.Error("it has no twin")
			}
			for _, c := range original.WithTwins() {
				state := scan(t, c, guides.Builtin())
				if err := faults.Expect(state.Findings, c.Finds); err != nil {
					t.Errorf("%s: %v", c.Name, err)
				}
				checkWellFormed(t, state)
			}
		})
	}
}

func TestEveryCauseIsFoundBySomeTest(t *testing.T) {
	var findings []finding.Finding
	for _, original := range written.Cases() {
		for _, c := range original.WithTwins() {
			findings = append(findings, scan(t, c, guides.Builtin()).Findings...)
		}
	}
	for _, file := range must(filepath.Glob(filepath.Join("testdata", "recorded", "*.tar.gz"))) {
		findings = append(findings, replay(t, strings.TrimSuffix(filepath.Base(file), ".tar.gz")).Findings...)
	}
	for _, c := range slices.Concat(logsOfReadyPods(), checksOfReadyPods()) {
		findings = append(findings, c.findings(t)...)
	}
	for _, c := range hosts.Cases() {
		findings = append(findings, findingsOnHost(t, c)...)
	}
	// No scan gives this one, since it takes an operator's answer.
	state := scan(t, writtenCase("conmon"), guides.Builtin())
	question := stepAsking(t, walkOf(guides.Builtin(), state, nil), "conmon")
	findings = append(findings, *walkOf(guides.Builtin(), state, map[string]guides.Reply{question.Key: {Text: "2.1.6"}}).Finding)
	for _, key := range guides.CausesThatBranchesName() {
		if !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Variant == key }) {
			t.Errorf("no test finds %s", key)
		}
	}
}

func writtenCase(prefix string) written.Case {
	cases := written.Cases()
	return cases[slices.IndexFunc(cases, func(c written.Case) bool { return strings.HasPrefix(c.Name, prefix) })]
}

func TestEveryExpectationStatesSeverityAndConfidence(t *testing.T) {
	var descriptions []string
	for _, original := range written.Cases() {
		for _, c := range original.WithTwins() {
			descriptions = append(descriptions, c.Finds...)
		}
	}
	for _, scene := range must(faults.Scenes()) {
		for _, fault := range scene.Faults {
			descriptions = append(descriptions, fault.Finds...)
		}
	}
	stated := regexp.MustCompile(`^\S+ \S+ (critical|warning|info) (confirmed|likely|possible)( |$)`)
	for _, documented := range faults.Documented {
		descriptions = append(descriptions, documented...)
	}
	for _, description := range descriptions {
		if !stated.MatchString(description) {
			t.Errorf("%q should go on with the finding's severity and confidence", description)
		}
	}
}
