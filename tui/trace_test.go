package tui

import (
	"slices"
	"strings"
	"testing"
)

func (d *driver) tunnels() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(d.requests), func(request string) bool {
		return !strings.Contains(request, "/proxy") && !strings.HasSuffix(request, "/exec") && !strings.HasSuffix(request, "/portforward")
	})
}

func TestATraceLeadsToTheCauseInOneKey(t *testing.T) {
	session(t, setup{}, func(d *driver) {
		d.goTo("deploy/invoices").see("Trace Deployment/invoices", "CRIT exec probes error on debian-1", "FAIL Deployment invoices", "> FAIL Node debian-1")
		d.press("enter").see("Does the probe error in the runtime?")
		d.press("esc", "x").see("the practice cluster's containers are simulated")
		d.wantNoWrites()
	})
}

func TestActiveChecksWaitForTheirConfirmation(t *testing.T) {
	session(t, setup{real: true, protected: true}, func(d *driver) {
		d.goTo("deploy/invoices").see("> FAIL").press("x").see("read the figures of invoices-", "Type practice and press enter")
		d.press("yes", "enter").see("not confirmed").press("esc").see("Path")
		if sent := d.tunnels(); len(sent) > 0 {
			t.Fatalf("without a confirmation: %v", sent)
		}
		d.press("x").agree("practice").until("a check", func() bool { return len(d.tunnels()) > 0 })
		d.see("x test live").press("H").see("Test Deployment/invoices live")
	})
	session(t, setup{real: true, readOnly: true}, func(d *driver) {
		d.goTo("deploy/invoices").see("> FAIL").press("x").see("read-only")
	})
}

func TestAPastedAlertStartsFromWhatItNames(t *testing.T) {
	session(t, setup{}, func(d *driver) {
		d.press(":").paste(`[FIRING:1] KubePodCrashLooping {container="main", pod="invoices-5f6d7c8b9d-gone1", severity="warning"}`)
		d.see("> deployment invoices exec probes error")
		d.press("enter").see("Does the probe error in the runtime?")
		d.press(":").paste("Back-off restarting failed container").see("guide A container keeps restarting")
		d.press("esc", ":").paste("http://me:hunter2@nowhere.test/").see("nothing serves http://nowhere.test/")
	})
}
