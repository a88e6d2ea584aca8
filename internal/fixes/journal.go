package fixes

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/fixes/plan"
	"github.com/podmend/podmend/internal/redact"
)

// journalVersion is written on every line, since podmends of different ages may share a journal.
const journalVersion = 1

// Journal is the append-only record of every write. Any number of podmends may share one.
type Journal struct{ storage storage }

// storage is where a Journal's lines are kept.
type storage interface {
	// append adds one whole line durably.
	append(line []byte) error
	read() ([]byte, error)
	// claim marks an entry as being worked on until release is called or the process dies.
	claim(id string) (release func(), err error)
	claimed(id string) bool
}

// record is one line: a new entry, or news of one.
type record struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Begin   *Entry `json:"begin,omitempty"`
	// More are steps that are added to an entry, which opens it again. A lab is staged in several rounds.
	More    []Step    `json:"more,omitempty"`
	Step    *stepNews `json:"step,omitempty"`
	End     bool      `json:"end,omitempty"`
	Verdict string    `json:"verdict,omitempty"`
}

type stepNews struct {
	Index int   `json:"index"`
	State State `json:"state"`
	// Stored is the operation as the server took it, where that adds to the plan.
	Stored *plan.Operation `json:"stored,omitempty"`
	Note   string          `json:"note,omitempty"`
	// These two are explained at Step.
	Owning   bool      `json:"owning,omitempty"`
	InFlight time.Time `json:"inFlight,omitzero"`
}

func (j *Journal) write(r record) error {
	r.Version = journalVersion
	if err := j.storage.append(append(plan.ToJSON(r), '\n')); err != nil {
		return fmt.Errorf("cannot write the journal: %w", err)
	}
	return nil
}

// Conclude records what verification found.
func (j *Journal) Conclude(id, verdict string) error {
	return j.write(record{ID: id, Verdict: verdict})
}

// Entries lists every entry, of every cluster, newest first.
func (j *Journal) Entries() ([]Entry, error) {
	// An entry may end between the reading and the look at its claim. So it counts as abandoned
	// only if it still has no end in a reading made after that look.
	unclaimed := map[string]bool{}
	for {
		entries, err := j.replay()
		known := len(unclaimed)
		for i := range entries {
			if entry := &entries[i]; !entry.Ended && !unclaimed[entry.ID] {
				if entry.Running = j.storage.claimed(entry.ID); !entry.Running {
					unclaimed[entry.ID] = true
				}
			}
		}
		if len(unclaimed) == known {
			return entries, err
		}
	}
}

// replay passes over a line that was torn by a crash or a full disk: it was never followed by the
// write that it announced.
func (j *Journal) replay() ([]Entry, error) {
	text, err := j.storage.read()
	if err != nil {
		return nil, fmt.Errorf("cannot read the journal: %w", err)
	}
	var entries []Entry
	index := map[string]int{}
	for line := range bytes.Lines(text) {
		var r record
		if json.Unmarshal(line, &r) != nil || r.Version != journalVersion {
			continue
		}
		if r.Begin != nil {
			r.Begin.Title = redact.Credentials(r.Begin.Title) // an earlier release wrote values into titles as they were
			index[r.ID] = len(entries)
			entries = append(entries, *r.Begin)
		} else if at, ok := index[r.ID]; ok {
			entries[at].learn(r)
		}
	}
	for _, entry := range entries {
		if at, ok := index[entry.Undoes]; ok && entry.tookEffect() {
			entries[at].UndoneBy = entry.ID
		}
	}
	slices.Reverse(entries)
	return entries, nil
}

func (e *Entry) learn(r record) {
	e.Steps, e.Ended = append(e.Steps, r.More...), e.Ended && len(r.More) == 0 || r.End
	if r.Verdict != "" {
		e.Verdict = r.Verdict
	}
	if news := r.Step; news != nil && news.Index >= 0 && news.Index < len(e.Steps) {
		step := &e.Steps[news.Index]
		step.State, step.Note, step.Owning, step.InFlight = news.State, news.Note, news.Owning, news.InFlight
		if news.Stored != nil {
			step.Operation = *news.Stored
		}
	}
}

// tookEffect reports whether every step was applied, restarts that only follow from them aside.
func (e *Entry) tookEffect() bool {
	return !slices.ContainsFunc(e.Steps, func(step Step) bool { return step.State != Applied && step.Serves.IsZero() })
}
