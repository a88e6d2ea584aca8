package fixes

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func beginEntry(t *testing.T, journal *Journal, id string) {
	t.Helper()
	if err := journal.write(record{ID: id, Begin: &Entry{ID: id, Steps: []Step{{State: NotApplied}}}}); err != nil {
		t.Error(err)
	}
}

func entryIDs(t *testing.T, journal *Journal) string {
	t.Helper()
	entries, err := journal.Entries()
	if err != nil {
		t.Fatal(err)
	}
	ids := ""
	for _, entry := range entries {
		ids += entry.ID
	}
	return ids
}

func TestTornLineLosesNothingElse(t *testing.T) {
	dir := t.TempDir()
	journal, file := OpenJournal(dir), filepath.Join(dir, "journal.jsonl")
	beginEntry(t, journal, "a")
	whole, _ := os.ReadFile(file)
	beginEntry(t, journal, "b")
	both, _ := os.ReadFile(file)
	for cut := len(whole); cut < len(both)-1; cut += 7 {
		if err := os.WriteFile(file, both[:cut], privateFile); err != nil {
			t.Fatal(err)
		}
		beginEntry(t, journal, "c")
		if got := entryIDs(t, journal); got != "ca" {
			t.Fatalf("cut at %d: entries %q, want ca", cut, got)
		}
	}
}

func TestLinesOfAnotherVersionArePassedOver(t *testing.T) {
	journal := MemoryJournal()
	beginEntry(t, journal, "a")
	_ = journal.storage.append([]byte(`{"version":2,"id":"b","begin":{"id":"b"}}` + "\n" + `{"version":1,"id":"a","step":{"index":9}}` + "\n"))
	if got := entryIDs(t, journal); got != "a" {
		t.Errorf("entries %q, want a", got)
	}
}

func TestJournalIsShared(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for writer := range 4 {
		writers.Go(func() {
			for i := range 5 {
				beginEntry(t, OpenJournal(dir), fmt.Sprint(writer, i))
			}
		})
	}
	writers.Wait()
	if entries, err := OpenJournal(dir).Entries(); err != nil || len(entries) != 20 {
		t.Errorf("%d entries, %v; want 20", len(entries), err)
	}
}

func TestEntryAtWorkIsNotInterrupted(t *testing.T) {
	dir := t.TempDir()
	release, err := folder(dir).claim("a")
	if err != nil {
		t.Fatal(err)
	}
	beginEntry(t, OpenJournal(dir), "a")
	if entries, _ := OpenJournal(dir).Entries(); entries[0].Interrupted() || entries[0].Outcome() != "in progress" {
		t.Errorf("while claimed: %s", entries[0].Outcome())
	}
	release()
	if entries, _ := OpenJournal(dir).Entries(); !entries[0].Interrupted() {
		t.Error("an entry that nobody works on, and that has no end, is not interrupted")
	}
}

// endingLate ends an entry just as its claim is looked at.
type endingLate struct{ memory }

func (e *endingLate) claimed(id string) bool {
	_ = (&Journal{storage: &e.memory}).write(record{ID: id, End: true})
	return false
}

func TestEntryThatEndsDuringAReadingIsNotInterrupted(t *testing.T) {
	journal := &Journal{storage: &endingLate{}}
	beginEntry(t, journal, "a")
	if entries, _ := journal.Entries(); entries[0].Interrupted() {
		t.Error("it counts as interrupted")
	}
}

func TestStateFilesArePrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "state", "podmend")
	beginEntry(t, OpenJournal(dir), "a")
	if err := os.Chmod(filepath.Join(dir, "journal.jsonl"), 0o644); err != nil {
		t.Fatal(err)
	}
	beginEntry(t, OpenJournal(dir), "b")
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, name := range append(files, dir) {
		if info, err := os.Stat(name); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
}
