package rows

import (
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
)

// Entry is one row of the history.
type Entry struct {
	fixes.Entry
	text Text
}

// Ref tells one entry from another.
func (e *Entry) Ref() finding.Ref { return finding.Ref{Name: e.ID} }

// Text is what a filter reads.
func (e *Entry) Text() *Text { return &e.text }

// Entries makes the rows of a journal.
func Entries(entries []fixes.Entry) []*Entry {
	list := make([]*Entry, len(entries))
	for i, entry := range entries {
		list[i] = &Entry{entry, NewText(entry.Target.Namespace, entry.Target.Name, nil, entry.Title, entry.Outcome())}
	}
	return list
}
