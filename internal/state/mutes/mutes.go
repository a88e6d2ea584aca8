// Package mutes keeps the findings that the operator knows of and has set aside for a while.
package mutes

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/state/wholefile"
)

// version is that of the stored format.
const version = 1

// Usual is how long a mute lasts unless the operator says otherwise: one shift.
const Usual = 8 * time.Hour

// Mute sets one finding of one cluster aside.
type Mute struct {
	Context string `json:"context"`
	Server  string `json:"server"`
	Finding string `json:"finding"`
	// Severity is the finding's when it was muted. If it grows worse than that, the mute does not hold.
	Severity finding.Severity `json:"severity"`
	Until    time.Time        `json:"until"`
}

// Of makes the mute of a finding.
func Of(on cluster.Identity, f finding.Finding, until time.Time) Mute {
	return Mute{Context: on.Context, Server: on.Server, Finding: f.ID, Severity: f.Severity, Until: until.UTC().Truncate(time.Second)}
}

func (m Mute) is(on cluster.Identity, id string) bool {
	return m.Finding == id && m.Context == on.Context && m.Server == on.Server
}

// List holds mutes that have not run out.
type List []Mute

// Covers reports whether a finding is muted.
func (l List) Covers(on cluster.Identity, f *finding.Finding) bool {
	return slices.ContainsFunc(l, func(m Mute) bool { return m.is(on, f.ID) && !f.Severity.Worse(m.Severity) })
}

// Apply marks the muted findings and moves them to the end. If there are none, it gives the very slice that it was given.
func (l List) Apply(on cluster.Identity, findings []finding.Finding) []finding.Finding {
	if len(l) == 0 || !slices.ContainsFunc(findings, func(f finding.Finding) bool { return l.Covers(on, &f) }) {
		return findings
	}
	var loud, muted []finding.Finding
	for _, f := range findings {
		if f.Muted = l.Covers(on, &f); f.Muted {
			muted = append(muted, f)
		} else {
			loud = append(loud, f)
		}
	}
	return append(loud, muted...)
}

// Store holds the user's mutes, of every cluster. The zero value keeps them in memory. It is safe for concurrent use.
type Store struct {
	path string

	mu     sync.Mutex
	memory List
}

type file struct {
	Version int  `json:"version"`
	Mutes   List `json:"mutes"`
}

// In gives the Store within podmend's state folder. Several podmends may use it at once.
func In(stateFolder string) *Store { return &Store{path: filepath.Join(stateFolder, "mutes.json")} }

// Read gives the mutes that still hold at a moment.
func (s *Store) Read(now time.Time) (List, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.read(now)
}

func (s *Store) read(now time.Time) (List, error) {
	stored := file{Mutes: slices.Clone(s.memory)}
	if s.path != "" {
		text, err := os.ReadFile(s.path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		} else if err != nil {
			return nil, fmt.Errorf("cannot read the mutes: %w", err)
		}
		switch err := json.Unmarshal(text, &stored); {
		case stored.Version > version:
			return nil, fmt.Errorf("%s is of version %d, which needs a newer podmend", s.path, stored.Version)
		case err != nil || stored.Version != version:
			return nil, fmt.Errorf("%s is damaged; delete it to unmute everything", s.path)
		}
	}
	return slices.DeleteFunc(stored.Mutes, func(m Mute) bool { return !now.Before(m.Until) }), nil
}

// Add stores a mute, in place of any other of the same finding.
func (s *Store) Add(mute Mute, now time.Time) error {
	_, err := s.replace(cluster.Identity{Context: mute.Context, Server: mute.Server}, mute.Finding, now, mute)
	return err
}

// Remove ends a finding's mute, and reports whether it had one.
func (s *Store) Remove(on cluster.Identity, id string, now time.Time) (bool, error) {
	return s.replace(on, id, now)
}

// replace leaves a file that it cannot read as it is.
func (s *Store) replace(on cluster.Identity, id string, now time.Time, with ...Mute) (had bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.path != "" {
		unlock, err := wholefile.Lock(s.path)
		if err != nil {
			return false, fmt.Errorf("cannot save the mutes: %w", err)
		}
		defer unlock()
	}
	list, err := s.read(now)
	if err != nil {
		return false, err
	}
	before := len(list)
	list = slices.DeleteFunc(list, func(m Mute) bool { return m.is(on, id) })
	if had, list = len(list) < before, append(list, with...); s.path == "" {
		s.memory = list
		return had, nil
	}
	return had, wholefile.WriteJSON(s.path, file{version, list})
}
