package tui

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/cli/postmortem"
	"github.com/podmend/podmend/internal/state/walks"
)

const ingress = "myingress-ingress-nginx-controller"

func (d *driver) skippedPorts() string {
	set := must(d.client.AppsV1().DaemonSets("default").Get(d.t.Context(), ingress, metav1.GetOptions{}))
	return set.Spec.Template.Annotations["config.linkerd.io/skip-outbound-ports"]
}

func TestAFixIsPreviewedAppliedProvenAndUndone(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.problem("Linkerd").press("enter").see("Re-inject").press("1").see("skip-outbound-ports", "restarts pods").wantNoWrites()
		d.agree("yes").see("VERIFYING", "RECOVERED All has been well")
		if !strings.Contains(d.skippedPorts(), "443") {
			t.Fatalf("skips %q", d.skippedPorts())
		}
		d.press("u").agree("yes").see("UNDONE").press("H").see("undone by")
		if d.skippedPorts() != "" {
			t.Fatalf("still skips %q", d.skippedPorts())
		}
	})
}

func TestAFixThatDoesNotHealSaysSoAndOffersUndo(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.problem("Linkerd").press("f").see("Type yes").press("tab").see("Inputs")
		d.press("ctrl+u", "tab", "ctrl+u", "80", "enter").agree("yes").see("NOT RECOVERED", "Press u to undo")
		if report := (postmortem.Incident{Walks: []*walks.Record{d.ui.nav.top().(*recoveryScreen).run.request.record}}).Report(); !strings.Contains(report, "**Verdict:** Not recovered") {
			t.Errorf("while the watching goes on, the report disagrees with the screen:\n%s", report)
		}
	})
}

func TestAWrongInputIsAskedForAgain(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.problem("MetalLB").press("f").see("Inputs").lack("! ")
		d.press("nonsense", "enter").see("! ", "> nonsense").wantNoWrites()
		d.press("ctrl+u", "192.168.11.200-192.168.11.210", "enter").agree("yes").see("✓ applied")
	})
}

func TestADestructiveFixTakesTheName(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.press("/", "Terminating", "enter", "a", "force", "enter").see("destructive", "Type rounds-")
		d.press("yes", "enter").see("not confirmed").wantNoWrites()
		name := d.ui.nav.top().(*previewScreen).preview.Target.Name
		d.press("ctrl+u", name, "enter").see("✓ applied")
	})
}

func TestAProtectedContextTakesItsName(t *testing.T) {
	t.Parallel()
	session(t, setup{protected: true}, func(d *driver) {
		d.see("PROTECTED").problem("Linkerd").press("f").see("Type practice").press("yes", "enter").wantNoWrites()
		d.press("ctrl+u").agree("practice").see("✓ applied")
	})
}

func TestNothingTypedOrPastedAheadConfirms(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.problem("Linkerd").press("f")
		for range 10 {
			d.press("yes", "enter").paste("yes\r").lack("Type yes")
		}
		d.see("Type yes").press("enter").paste("yes\n").wantNoWrites()
		d.resize(20, 5).press("enter").wantNoWrites()
	})
}

func TestReadOnlyShowsAFixButCannotApplyIt(t *testing.T) {
	t.Parallel()
	session(t, setup{readOnly: true}, func(d *driver) {
		d.see("read-only").problem("Linkerd").press("f").see("skip-outbound-ports", "Cannot be applied").press("yes", "enter").wantNoWrites()
	})
}

func TestSwitchingContextDropsAPendingFix(t *testing.T) {
	t.Parallel()
	session(t, setup{readOnly: true}, func(d *driver) {
		d.problem("Linkerd").press("f").see("Cannot be applied").goTo("ctx other").see("podmend other", "Problems").lack("Preview", "esc clears")
		if len(d.ui.nav.stack) != 1 {
			t.Errorf("%d screens remain", len(d.ui.nav.stack))
		}
	})
}

func TestVerificationGoesOnBehindOtherScreens(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.problem("cilium-operator").press("f").see("Type ")
		d.agree(d.ui.nav.top().(*previewScreen).consent.word).see("✓ applied").press("enter").see("Problems", ": recovered")
		d.press("H").see("applied, recovered")
	})
}

func TestHostStepsAreWatchedUntilTheyWork(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.problem("conmon").press("enter").see("One step needs you").press("!", "conmon --version", "enter").see("conmon version 2.0.25")
		d.press("esc", "enter", "conmon version 2.0.25", "enter").see("(confirmed").press("tab").see("the operator answered")
		d.press("v").see("Do this by hand").press("!", "apt-get", "enter", "esc").wait(time.Minute).lack("RECOVERED")
		d.press("!", "dpkg", "enter", "esc").see("RECOVERED All has been well").wantNoWrites()
	})
}
