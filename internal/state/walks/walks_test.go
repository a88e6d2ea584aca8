package walks

import (
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/probes"
)

func sample() *Record {
	at := time.Date(2026, 3, 1, 3, 0, 0, 0, time.UTC)
	record := New(cluster.Identity{Context: "prod"}, guides.Start{Guide: "restarting", Replies: map[string]guides.Reply{"k": {Answer: probes.No}}}, at)
	record.Title = "A container keeps restarting"
	record.Steps = []Step{{Ask: "Killed for memory?", Answer: probes.No, Overrode: probes.Yes, Evidence: []finding.Evidence{
		{Source: finding.FromLog, Text: "![x](http://evil.test/x) postgres://app:s3cretpass@db", Look: "kubectl logs web"},
	}}}
	record.Events = []Event{{Time: at.Add(time.Minute), Who: "sam", Text: "a | b\n# not a heading \x1b[2J", Note: true}}
	record.Repairs = []Repair{{
		Time: at.Add(2 * time.Minute), Who: "sam", Title: "Raise the limit", Entry: "abc123", Applied: "applied", Outcome: "recovered", Judged: at.Add(3 * time.Minute),
		Changes: []Change{{Diff: "-limit: 24Mi\n+limit: 48Mi\n```\n<b>"}},
	}}
	return record
}

func TestAWalkComesBackAsItWasSavedAndIsPrivate(t *testing.T) {
	folder, record := In(t.TempDir()), sample()
	if err := folder.Save(record); err != nil {
		t.Fatal(err)
	}
	if loaded, err := folder.Load(); err != nil || !reflect.DeepEqual(loaded, []*Record{record}) {
		t.Errorf("got %+v, %v", loaded, err)
	}
	for _, path := range []string{string(folder), folder.path(record.ID)} {
		if info, _ := os.Stat(path); info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %s", path, info.Mode())
		}
	}
}

func TestABadFileIsNamedAndCostsNoOtherWalk(t *testing.T) {
	folder := In(t.TempDir())
	_ = folder.Save(sample())
	_ = os.WriteFile(folder.path("torn"), []byte(`{"version": 1, "ti`), 0o600)
	_ = os.WriteFile(folder.path("newer"), []byte(`{"version": 2, "title": []}`), 0o600)
	loaded, err := folder.Load()
	if len(loaded) != 1 || err == nil || !strings.Contains(err.Error(), "torn.json") || !strings.Contains(err.Error(), "newer.json: its format is version 2") {
		t.Errorf("got %d walks, %v", len(loaded), err)
	}
}

func TestClosingKeepsOnlyAWalkThatWasWorkedOn(t *testing.T) {
	folder, worked, looked, other := In(t.TempDir()), sample(), New(cluster.Identity{Context: "prod"}, guides.Start{}, time.Time{}), sample()
	other.Context = "test"
	for _, record := range []*Record{worked, looked, other} {
		record.Open = true
		_ = folder.Save(record)
	}
	err := folder.Close(func(record *Record) bool { return record.Context == "prod" })
	left, _ := folder.Load()
	if err != nil || len(left) != 2 || left[0].Open == left[1].Open || left[0].Open != (left[0].ID == other.ID) {
		t.Errorf("left %+v, %v", left, err)
	}
}

func TestTheDiagnosisOutlivesTheFault(t *testing.T) {
	record := New(cluster.Identity{}, guides.Start{}, time.Time{})
	record.Learn(Diagnosis{steps: []Step{{}, {}}, finding: &finding.Finding{Cause: "oom-killed"}})
	record.Learn(Diagnosis{steps: []Step{{}}})
	if record.Finding == nil || len(record.Steps) != 2 {
		t.Errorf("got %+v", record)
	}
}
