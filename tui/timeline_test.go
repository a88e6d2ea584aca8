package tui

import "testing"

func TestTheTimelineFoldsIsolatesAndShowsADiff(t *testing.T) {
	t.Parallel()
	session(t, setup{lab: "banner"}, func(d *driver) {
		d.press("esc").see("enter diagnose").press("T").see("UTC", "routine folded", "» revision 1 → 2").lack("Scheduled")
		d.press("/", "revision 1 → 2", "enter", "v").see("Diff", "containers[").press("esc").lack("Diff")
		d.press("i", "esc").see("only Deployment/banner").lack("Node/").press("r").see("Scheduled").lack("routine folded")
		d.press("r", "esc").see("› Timeline").lack("only Deployment/banner")
		d.wantNoWrites()
	})
}
