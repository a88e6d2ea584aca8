package labs

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/podmend/podmend/internal/labs/casework"
	"github.com/podmend/podmend/internal/state/wholefile"
)

// progressVersion is the version of the progress file that this podmend reads and writes.
const progressVersion = 1

// Record is a student's progress in one lab.
type Record struct {
	Started time.Time `json:"started,omitzero"`
	Solved  time.Time `json:"solved,omitzero"`
	// Hints counts those that were shown.
	Hints int `json:"hints,omitempty"`
	// Score is that of the student's latest diagnosis.
	Score casework.Score `json:"score,omitzero"`
	// Predictions and Correct count guesses at a guide's steps. Labs ask for none, but a file that has them keeps them.
	Predictions int `json:"predictions,omitempty"`
	Correct     int `json:"correct,omitempty"`
}

// Progress is the file of a student's Records. Several podmends may use it at once.
type Progress struct{ folder string }

type progressFile struct {
	Version int               `json:"version"`
	Labs    map[string]Record `json:"labs"`
}

// ProgressIn gives the progress that is kept in podmend's state folder. With "" for that, there is none.
func ProgressIn(stateFolder string) Progress { return Progress{stateFolder} }

func (p Progress) path() string { return filepath.Join(p.folder, "labs.json") }

// Read gives the records by lab id.
func (p Progress) Read() (map[string]Record, error) {
	text, err := os.ReadFile(p.path())
	if p.folder == "" || errors.Is(err, fs.ErrNotExist) {
		return map[string]Record{}, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read lab progress: %w", err)
	}
	var file progressFile
	switch err := json.Unmarshal(text, &file); {
	case file.Version > progressVersion:
		return nil, fmt.Errorf("%s is of version %d, which needs a newer podmend", p.path(), file.Version)
	case err != nil || file.Version != progressVersion || file.Labs == nil:
		return nil, fmt.Errorf("%s is damaged; delete it to start afresh", p.path())
	}
	return file.Labs, nil
}

// Update changes one lab's record. A file that cannot be read is left as it is.
func (p Progress) Update(id string, change func(*Record)) error {
	if err := p.update(id, change); err != nil {
		return fmt.Errorf("progress was not saved: %w", err)
	}
	return nil
}

func (p Progress) update(id string, change func(*Record)) error {
	if p.folder == "" {
		return errors.New("neither XDG_STATE_HOME nor HOME is set")
	}
	unlock, err := wholefile.Lock(p.path())
	if err != nil {
		return err
	}
	defer unlock()
	records, err := p.Read()
	if err != nil {
		return err
	}
	record := records[id]
	change(&record)
	records[id] = record
	return wholefile.WriteJSON(p.path(), progressFile{progressVersion, records})
}
