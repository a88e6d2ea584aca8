//go:build cluster

package cluster_test

import (
	"errors"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/terminal"
)

func TestUIReadsASavedCluster(t *testing.T) {
	c := harness.Shared(t)
	namespace, file := c.Namespace(), filepath.Join(c.Home, "saved.tar.gz")
	deployScript(c, namespace, "crasher", 1, `echo "FATAL: bad flag"; exit 1`)
	c.AwaitFinding("app-error", "-n", namespace)
	if result := c.Podmend("snapshot", "-n", namespace, file); result.Exit != 0 {
		t.Fatal(result)
	}
	ui := openUI(t, c, "--from", file).See("saved ", "enter guide").Press(enter).See("Cause", "code 1: bad flag")
	ui.Press("l").See("▶ FATAL: bad flag").Press("q", "d").See("Controlled By:").Press("q", "a").See("a saved cluster cannot be changed")
}

func TestUIFollowsALabThatIsMendedWithKubectl(t *testing.T) {
	harness.WriteSafety(t)
	c := harness.Shared(t)
	if result := c.Podmend("lab", "start", "banner", "--yes", "--image", harness.Image); result.Exit != 0 {
		t.Fatal(result)
	}
	defer c.Podmend("lab", "stop", "banner", "--yes")
	ui := openUI(t, c, "--lab", "banner").See("× to do")
	c.AwaitFinding("image-name-invalid", "-n", "lab-banner")
	ui.Press(enter).See("Where would you look?", "describe pod").Press(terminal.Down, enter).See("Name:")
	ui.Press("/", "https://", enter, enter).See("That line decides it", "What is the cause?")
	c.Kubectl("-n", "lab-banner", "rollout", "undo", "deployment/banner")
	ui.See("Lab repaired").Press("B").See("scores 3 of 5", "Debrief")

	// It ends with a guide on screen, and so with that walk open.
	goTo(ui, "pod banner").Press("w").See("Try them all").Press(enter).See("Has the pod failed?").Press(enter).See("Steps")
	harness.Eventually(t, time.Minute, func() error {
		if len(savedWalks(c)) == 0 {
			return errors.New("no walk is saved")
		}
		return nil
	})
	ui.Signal(syscall.SIGKILL).Exit()
	if history := c.Podmend("history").Stdout; strings.Count(history, "Start lab banner") != 1 {
		t.Errorf("want one entry for the start:\n%s", history)
	}
	if stop := c.Podmend("lab", "stop", "banner", "--yes"); stop.Exit != 0 || len(savedWalks(c)) > 0 {
		t.Errorf("%v are left after %s", savedWalks(c), stop)
	}
}

func savedWalks(c *harness.Cluster) []string {
	files, _ := filepath.Glob(filepath.Join(c.Home, "state", "podmend", "walks", "*.json"))
	return files
}
