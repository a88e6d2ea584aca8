package walks

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/state/wholefile"
)

// Folder holds a file for each walk, private to the user.
type Folder string

// In gives the Folder within podmend's state directory.
func In(stateDir string) Folder { return Folder(filepath.Join(stateDir, "walks")) }

func (f Folder) path(id string) string { return filepath.Join(string(f), filepath.Base(id)+".json") }

// Save replaces a walk's file in one step, so that a crash leaves the old one or the new.
func (f Folder) Save(record *Record) error { return wholefile.WriteJSON(f.path(record.ID), record) }

// Remove deletes a walk, if it was ever saved.
func (f Folder) Remove(id string) error {
	if err := os.Remove(f.path(id)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Close closes some open walks as the UI would: one that was only looked at is deleted.
func (f Folder) Close(those func(*Record) bool) error {
	records, _ := f.Load() // one that cannot be read is not offered for resuming either
	var err error
	for _, record := range records {
		if !record.Open || !those(record) {
			continue
		}
		if record.Open = false; record.Touched() {
			err = errors.Join(err, f.Save(record))
		} else {
			err = errors.Join(err, f.Remove(record.ID))
		}
	}
	return err
}

// Load gives the walks, newest first. It names in the error each file that it had to leave out.
func (f Folder) Load() ([]*Record, error) {
	files, err := os.ReadDir(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var records []*Record
	for _, file := range files {
		id, isWalk := strings.CutSuffix(file.Name(), ".json")
		if !isWalk {
			continue
		}
		if record, readErr := f.read(id); readErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", f.path(id), readErr))
		} else {
			records = append(records, record)
		}
	}
	slices.SortFunc(records, func(a, b *Record) int { return b.Updated.Compare(a.Updated) })
	return records, err
}

func (f Folder) read(id string) (*Record, error) {
	data, err := os.ReadFile(f.path(id))
	if err != nil {
		return nil, err
	}
	record := &Record{}
	err = json.Unmarshal(data, record)
	record.Start = record.Start.Migrated()
	if record.Version > version || err == nil && record.Version != version {
		return nil, fmt.Errorf("its format is version %d, and this podmend reads version %d", record.Version, version)
	}
	record.ID = id
	return record, err
}
