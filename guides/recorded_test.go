package guides_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster/saved"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/test/faults"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// replay scans a snapshot of a real cluster. `make record` renews them.
func replay(t *testing.T, name string) triage.State {
	t.Helper()
	source := must(saved.Open(filepath.Join("testdata", "recorded", name+".tar.gz"), saved.Options{}))
	return must(triage.Record(t.Context(), source, guides.Builtin()))
}

func TestRecordedFaultsAndTheirTwins(t *testing.T) { replayScenes(t, "") }

func TestRecordedFaultsOfOlderReleases(t *testing.T) {
	for _, release := range []string{"1.25.3", "1.29.4"} {
		t.Run(release, func(t *testing.T) { replayScenes(t, release) })
	}
}

func replayScenes(t *testing.T, release string) {
	for _, scene := range must(faults.Scenes()) {
		state := replay(t, filepath.Join(release, scene.Name))
		for _, fault := range scene.On(release).Faults {
			t.Run(fault.Name, func(t *testing.T) {
				if err := fault.Check(state.Findings); err != nil {
					t.Error(err)
				}
			})
		}
		checkWellFormed(t, state)
	}
}

func TestRecordedDocumentedCases(t *testing.T) {
	for name, finds := range faults.Documented {
		t.Run(name, func(t *testing.T) {
			state := replay(t, name)
			if err := faults.Expect(state.Findings, finds); err != nil {
				t.Error(err)
			}
			checkWellFormed(t, state)
		})
	}
}

// checkWellFormed holds every finding to what scripts and the guide screen rely on.
func checkWellFormed(t *testing.T, state triage.State) {
	t.Helper()
	ids, lowest := map[string]bool{}, finding.Critical
	for _, f := range state.Findings {
		if ids[f.ID] || len(f.Next) == 0 || len(f.Evidence) == 0 || f.Explanation == "" {
			t.Errorf("%s is a duplicate, or lacks next steps, evidence or an explanation: %+v", f.ID, f)
		}
		if ids[f.ID] = true; strings.HasPrefix(f.Summary, f.Subject.Name+": ") || strings.Contains(f.Summary+strings.Join(f.Next, ""), "[[") {
			t.Errorf("%s lacks a fact for its text: %s", f.ID, f.Summary)
		}
		if text := fmt.Sprint(f.Summary, f.Next, f.Evidence, f.Fixes); redact.Marks(text) != nil || strings.Contains(text, "${HIDDEN_") {
			t.Errorf("%s has words hidden, though no recorded fault holds a secret: %s", f.ID, text)
		}
		if f.Severity != lowest && (f.Severity == finding.Critical || lowest == finding.Info) {
			t.Errorf("%s, %s, stands below a %s", f.ID, f.Severity, lowest)
		}
		lowest = f.Severity
		links := map[string]bool{"": true, f.Subject.Short(): true}
		for _, affected := range f.Affected {
			links[affected.Short()] = true
		}
		for _, affected := range f.Affected {
			if !links[affected.Via] {
				t.Errorf("%s reaches %s via %s, which it does not list", f.ID, affected.Short(), affected.Via)
			}
		}
		walk, _ := guides.Builtin().Walk(state.View, guides.StartOf(f.Origin))
		if len(walk.Steps) > 18 && walk.Steps[len(walk.Steps)-1].Depth == 0 {
			t.Errorf("the walk to %s is too long to read: %d steps", f.ID, len(walk.Steps))
		}
		if walk.Finding == nil || !strings.HasPrefix(f.ID, walk.Finding.ID) || !maps.Equal(walk.Finding.Details, f.Details) {
			t.Errorf("the guide screen disagrees with scan on %s: %+v", f.ID, walk.Finding)
		}
	}
}

func findingOf(t *testing.T, state triage.State, id string) finding.Finding {
	t.Helper()
	f, ok := state.Finding(id)
	if !ok {
		t.Fatalf("no finding %s", id)
	}
	return f
}

func TestAChainIsLinkedFromCauseToCaller(t *testing.T) {
	f := findingOf(t, replay(t, "objects"), "storageclass-missing:chain/PersistentVolumeClaim/orders-data")
	via := map[string]string{}
	for _, affected := range f.Affected {
		via[affected.Short()] = affected.Via
	}
	for link, before := range map[string]string{
		"Deployment/orders":     "Service/orders-db",
		"Service/orders-db":     "StatefulSet/orders-db",
		"StatefulSet/orders-db": "PersistentVolumeClaim/orders-data",
	} {
		if via[link] != before {
			t.Errorf("%s is reached via %q, want %s", link, via[link], before)
		}
	}
}

func TestPlacementSaysWhyEachNodeRefuses(t *testing.T) {
	f := findingOf(t, replay(t, "nodes"), "untolerated-taint:reserved/Deployment/barred")
	nodes := 0
	for _, row := range f.Placement {
		nodes += row.Count
	}
	if best := f.Placement[0]; nodes != 4 || best.Nodes[0] != "node2" || len(best.Reasons) != 1 || best.Reasons[0] != "taint dedicated=batch:NoSchedule" {
		t.Errorf("placement: %+v", f.Placement)
	}
}

func TestWhatChangedIsTheFailingRevisionsDiff(t *testing.T) {
	change := findingOf(t, replay(t, "containers"), "app-error:settings/Deployment/buggy").Change
	want := finding.Difference{Path: "containers[main].env[FAST]", New: "1"}
	if change == nil || change.From != 1 || change.To != 2 || change.Time.IsZero() || len(change.Fields) != 1 || change.Fields[0] != want {
		t.Errorf("change: %+v", change)
	}
}

func TestTheDeadlockIsDrawnWithReliefAndCure(t *testing.T) {
	f := findingOf(t, replay(t, "calico"), "cni-teardown-deadlock:kube-system/DaemonSet/calico-node")
	if len(f.Cycle) != 3 || len(f.Fixes) != 2 || f.Fixes[1].ID != "force-delete" || f.Fixes[1].Risk != finding.Destructive {
		t.Errorf("cycle %q, fixes %+v", f.Cycle, f.Fixes)
	}
}
