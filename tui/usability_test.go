package tui

import (
	"encoding/base64"
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/labs"
)

// These are things that users of other Kubernetes UIs have complained of. Those that take a real
// terminal or kubelet are in test/cluster, and those about logs in internal/ui/logtail.

func TestNavigatingAsksTheServerNothing(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		before := len(d.requests)
		d.press("tab", "j", "tab", "j", "/", "coredns", "enter", "enter").see("Container coredns").press("o").see("Conditions").press("T").see("WHAT HAPPENED")
		for _, request := range d.requests[before:] {
			if strings.HasPrefix(request, "GET /api/") || strings.HasPrefix(request, "GET /apis/apps/") {
				t.Error(request)
			}
		}
	})
}

func TestANamespaceCanBeTypedWhereNoneCanBeListed(t *testing.T) {
	t.Parallel()
	outsideGames := func(r *http.Request) bool {
		return r.Method == http.MethodGet && strings.HasPrefix(r.URL.Path, "/api") && !strings.Contains(r.URL.Path, "/namespaces/games/")
	}
	session(t, setup{refuse: outsideGames}, func(d *driver) {
		d.see("Which namespace").press("Not One", "enter").see("lower-case letters")
		d.press("esc").see("you may not list pods", "cannot be diagnosed").lack("No pods", "No problems")
		d.goTo("ns games").see("namespace games", "rounds-", "you may not list nodes")
	})
}

func TestForbiddenIsNeverDrawnAsNone(t *testing.T) {
	t.Parallel()
	events := func(r *http.Request) bool {
		return strings.HasSuffix(r.URL.Path, "/events") || strings.HasSuffix(r.URL.Path, "/log")
	}
	session(t, setup{refuse: events}, func(d *driver) {
		d.see("unseen: events").goTo("pod coredns").see("you may not list events").lack("No events")
		d.press("l").see("you may not read this log").press("T").see("events: forbidden").press("U").see("events forbidden")
	})
}

func TestNoOneOrTwoKeysWrite(t *testing.T) {
	t.Parallel()
	session(t, setup{real: true}, func(d *driver) {
		keys := []string{"enter", "delete", "backspace", "ctrl+d", "ctrl+k", "ctrl+l", "ctrl+r"}
		for letter := '!'; letter <= '~'; letter++ {
			keys = append(keys, string(letter))
		}
		for _, place := range [][]string{{}, {"enter"}, {"tab"}, {"tab", "tab"}} {
			for _, key := range keys {
				d.ui.nav.home()
				d.ui.nav.replace(d.ui.dashboard())
				d.press(place...).press(key).wait(typingPause).press("y", "enter")
			}
		}
		d.wantNoWrites()
	})
}

func TestTheHeaderAndEveryCommandNameTheContextInUse(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.resize(200, 60).goTo("ctx other").see("podmend other", "breaks its probes").problem("Linkerd").press("enter").see("$ kubectl --context other")
		d.press("c").see("Copied")
		copied := strings.TrimSuffix(strings.TrimPrefix(d.clipboard.String(), "\x1b]52;c;"), "\a")
		if command := string(must(base64.StdEncoding.DecodeString(copied))); !strings.HasPrefix(command, "kubectl --context other ") {
			t.Errorf("copied %q", command)
		}
		d.press("1").see("apply this on other", "kubectl --context other").lack("--context practice")
	})
}

func TestEveryStepWithEvidenceShowsItsCommand(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.problem("Linkerd").press("enter").see("Re-inject").press("tab", "g")
		for _, step := range d.ui.nav.top().(*guideScreen).walk.Steps {
			if lookOf(step) != "" {
				d.see("$ kubectl --context practice")
			}
			d.press("j")
		}
	})
}

func TestADeletionLeavesARecord(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.goTo("pod coredns").press("a", "recreate", "enter").agree("yes").see("✓ applied").press("H").see("delete kube-system/Pod/coredns-")
	})
}

func TestScreensHoldNoEmojiAndMarkStateInWords(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.see("CRIT", "> ", "failing")
		for _, key := range []string{"enter", "l", "T", "?"} {
			for _, letter := range d.press(key).ui.View() {
				if letter > 0x27ff || unicode.IsControl(letter) && letter != '\n' {
					t.Errorf("%U is on the screen", letter)
				}
			}
		}
	})
}

func TestSidecarsAndFinishedPodsAreCountedAsKubectlDoes(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		always := corev1.ContainerRestartPolicyAlways
		container := func(name string, command ...string) corev1.Container {
			return corev1.Container{Name: name, Image: labs.DefaultImage, Command: command}
		}
		sidecar := container("sidecar", "sleep", "9999")
		sidecar.RestartPolicy = &always
		must(d.client.CoreV1().Pods("default").Create(t.Context(), &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "batch"}, Spec: corev1.PodSpec{
			RestartPolicy: corev1.RestartPolicyNever, InitContainers: []corev1.Container{sidecar}, Containers: []corev1.Container{container("main", "sleep", "20")},
		}}, metav1.CreateOptions{}))
		d.press("/", "default/batch").see("batch 2/2 Running", "Completed").lack("Init:")
	})
}

func TestTheDecidingLogLineIsQuotedAndEscapesAreText(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		d.createPod("noisy", labs.DefaultImage, map[string]string{"note": "\x1b[2J"}, "sh", "-c", "echo 'FATAL: no \x1b[31mlicence'; echo bye; exit 1")
		d.wait(time.Minute).resize(160, 45).problem("noisy").see(`FATAL: no `).press("l").see(`▶ FATAL: no \x1b[31mlicence`)
		d.press("esc", "d").see("note:").lack("\x1b")
	})
}
