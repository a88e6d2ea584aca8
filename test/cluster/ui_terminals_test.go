//go:build cluster

package cluster_test

import (
	"bytes"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/terminal"
)

func TestUISuitsTheTerminal(t *testing.T) {
	shared := harness.Shared(t)
	namespace := shared.Namespace()
	runPod(shared, namespace, "hostile", `printf '\033]0;owned\007\033[2J 日本語 wide\n'; sleep 9999`)
	open := func(t *testing.T, options terminal.Options) *terminal.Terminal {
		return terminal.Start(t, shared.For(t).Command("-n", namespace), options).See("hostile", "No problems")
	}
	colours, palette := regexp.MustCompile(`\x1b\[(\d+;)*([349][0-8]|10[0-7])(;\d+)*m`), regexp.MustCompile(`[34]8;5;`)

	t.Run("hints and restarts at 80x24, and resizing", func(t *testing.T) {
		ui := open(t, terminal.Options{}).See("RESTARTS", "? help", "q quit")
		ui.Resize(30, 8)
		ui.See("too small")
		ui.Resize(160, 45)
		ui.See("Preview", "VERSION")
	})
	t.Run("NO_COLOR", func(t *testing.T) {
		if found := colours.Find(open(t, terminal.Options{Env: []string{"NO_COLOR=1"}}).Received()); found != nil {
			t.Errorf("sent %q", found)
		}
	})
	t.Run("16 colours", func(t *testing.T) {
		if sent := open(t, terminal.Options{Env: []string{"TERM=xterm"}}).Received(); palette.Match(sent) || !colours.Match(sent) {
			t.Errorf("want only the basic colours in %q", sent)
		}
	})
	t.Run("light and dark", func(t *testing.T) {
		const paleBlue = "38;5;75"
		dark, light := open(t, terminal.Options{}).Received(), open(t, terminal.Options{Light: true}).Received()
		if !bytes.Contains(dark, []byte(paleBlue)) || bytes.Contains(light, []byte(paleBlue)) || !palette.Match(light) {
			t.Error("the colours do not follow the background")
		}
	})
	t.Run("ASCII", func(t *testing.T) {
		ui := goTo(open(t, terminal.Options{Env: []string{"LC_ALL=C"}}), "pod hostile").Press("l").See("?????? wide")
		if at := bytes.IndexFunc(ui.Received(), func(r rune) bool { return r > 127 }); at >= 0 {
			t.Errorf("sent %q", ui.Received()[at:])
		}
	})
	t.Run("escapes show as text", func(t *testing.T) {
		ui := goTo(open(t, terminal.Options{}), "pod hostile").Press("l").See(`\x1b]0;owned\x07\x1b[2J 日本語 wide`)
		if bytes.Contains(ui.Received(), []byte("\x1b]0;")) {
			t.Error("the log set the window's title")
		}
	})
	t.Run("a custom kind is browsed at 80x24", func(t *testing.T) { browsesACustomKind(t, shared.For(t)) })
	t.Run("an idle screen is quiet", func(t *testing.T) {
		const span = 12 * time.Second // longer than the step of a young pod's age
		ui := open(t, terminal.Options{Width: 160, Height: 45}).See("● live")
		before := len(ui.Received())
		time.Sleep(span)
		if rate := float64(len(ui.Received())-before) / span.Seconds(); rate >= 200 {
			t.Errorf("sent %.0f bytes a second", rate)
		}
	})
	for name, end := range map[string]func(*terminal.Terminal){
		"q":       func(ui *terminal.Terminal) { ui.Press("q") },
		"ctrl+c":  func(ui *terminal.Terminal) { ui.Press(":").See("type to search").Press(terminal.CtrlC) },
		"SIGTERM": func(ui *terminal.Terminal) { ui.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(ui *terminal.Terminal) { ui.Signal(syscall.SIGHUP) },
	} {
		t.Run(name+" restores the terminal", func(t *testing.T) {
			ui := open(t, terminal.Options{})
			end(ui)
			if code := ui.Exit(); code != 0 {
				t.Errorf("exit %d", code)
			}
			ui.Restored()
			if left := strings.TrimSpace(ui.Screen()); left != "" {
				t.Errorf("left on the screen:\n%s", left)
			}
		})
	}
}
