// Package logtail follows containers' logs into a buffer of bounded size.
package logtail

import (
	"slices"
	"sync"
	"time"
)

// The bounds of a Buffer.
const (
	MostLines = 20_000
	MostBytes = 16 << 20
	// LongestLine is where a line is cut.
	LongestLine = 8 << 10
)

// Line is one line of a log, or a note on the stream itself.
type Line struct {
	// Time is the runtime's stamp; a saved log has none.
	Time time.Time
	// Source names the pod that wrote it, when several are merged.
	Source string
	Text   string
	// Note is set on what podmend says, such as "the container restarted".
	Note bool
}

// Buffer keeps the newest lines of one or more logs, in order of time. It is safe for concurrent use.
type Buffer struct {
	changed chan struct{}

	mu      sync.Mutex
	lines   []*Line
	bytes   int
	dropped int
}

// NewBuffer makes an empty Buffer.
func NewBuffer() *Buffer { return &Buffer{changed: make(chan struct{}, 1)} }

// Changed receives after any new line. It serves one reader, and changes coalesce.
func (b *Buffer) Changed() <-chan struct{} { return b.changed }

// Snapshot gives the lines held now, and how many older ones were dropped to make room.
func (b *Buffer) Snapshot() (lines []*Line, dropped int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.lines), b.dropped
}

func (b *Buffer) add(line *Line) {
	b.mu.Lock()
	b.lines = slices.Insert(b.lines, b.placeFor(line), line)
	b.bytes += len(line.Text)
	for len(b.lines) > MostLines || b.bytes > MostBytes {
		b.bytes -= len(b.lines[0].Text)
		b.lines[0] = nil
		b.lines = b.lines[1:]
		b.dropped++
	}
	b.mu.Unlock()
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// placeFor merges by time, but never moves a line above an earlier one of its own source.
func (b *Buffer) placeFor(line *Line) int {
	at := len(b.lines)
	for at > 0 && !line.Time.IsZero() && b.lines[at-1].Source != line.Source && b.lines[at-1].Time.After(line.Time) {
		at--
	}
	return at
}
