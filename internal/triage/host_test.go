package triage

import (
	"testing"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/test/faults/hosts"
)

// The API server's starts last 20 s. The scheduler had run for minutes when it lost that server, and might as well have for months.
func TestARepairOnANodeMustOutlastOnlyAFailingStart(t *testing.T) {
	c := hosts.Named("a wrong etcd port, with all")
	view := hosts.View(c.Read(t, c.Stage(t, t.TempDir())))
	before := State{View: view, Findings: guides.NewScanner(guides.Builtin()).Scan(view).Findings}
	if needed := newVerifier(Repair{Before: before, Finding: before.Findings[0]}).needed; needed != 20*time.Second+holdMargin {
		t.Errorf("it must hold for %s", needed)
	}
}
