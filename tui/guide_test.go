package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnOverrideChangesThePathAndCanBeTakenBack(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.problem("Linkerd").press("enter").see("Linkerd blocks", "(confirmed")
		d.press("o").see("overridden by you").lack("(confirmed")
		d.press("backspace").see("Linkerd blocks", "(confirmed").lack("overridden")
	})
}

func TestAFindingShowsItsCycleTableChangeAndChain(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.resize(160, 60)
		for filter, want := range map[string][]string{
			"deadlock":    {"The deadlock", "╰──←"},
			"untolerated": {"Why not here?", "REFUSE IT BECAUSE"},
			"Linkerd":     {"What changed", "linkerd.io/inject"},
			"conmon":      {"What it affects", "├─→ Deployment invoices"},
		} {
			d.problem(filter).press("enter").see("Steps").see(want...).press("esc", "esc")
		}
	})
}

func TestAWalkSurvivesAndIsReported(t *testing.T) {
	t.Parallel()
	with := setup{stateDir: t.TempDir(), real: true}
	session(t, with, func(d *driver) {
		d.problem("conmon").press("enter").see("One step needs you").press("enter", "conmon version 2.0.25", "enter")
		d.press("n", "tried token=abcd1234efgh5678 <b>", "enter").see("Noted")
	})
	session(t, with, func(d *driver) {
		d.see("was left open").press("W", "enter").see("Steps").press("tab").see("the operator answered: conmon version 2.0.25")
		d.press("1").agree("yes").see("✓ applied").press("ctrl+s").see("Saved /")
	})
	files := must(filepath.Glob(filepath.Join(with.stateDir, "reports", "*.md")))
	report := string(must(os.ReadFile(files[0])))
	for _, want := range []string{"## Timeline", "| sam | Note: tried token=", "the operator answered", "```diff", "+", "tcpSocket", "by sam", "kubectl --context practice"} {
		if !strings.Contains(report, want) {
			t.Errorf("no %q in:\n%s", want, report)
		}
	}
	if strings.Contains(report, "abcd1234") || strings.Contains(report, " <b>") {
		t.Errorf("a secret or markup is in:\n%s", report)
	}
}

func TestAWalkThatWasOnlyLookedAtIsNotKept(t *testing.T) {
	t.Parallel()
	with := setup{stateDir: t.TempDir(), real: true}
	session(t, with, func(d *driver) { d.press("enter").see("CRIT", "Steps").press("esc", "W").see("No walk is saved") })
	if left := must(filepath.Glob(filepath.Join(with.stateDir, "walks", "*"))); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}
