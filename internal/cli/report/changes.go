package report

import (
	"bytes"
	"fmt"
	"io"
	"time"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
)

// Timeline is what changed in a cluster, ready to leave podmend. Its JSON is described in docs/changes.md.
type Timeline struct {
	Schema    int                   `json:"schema"`
	Context   string                `json:"context"`
	Namespace string                `json:"namespace,omitempty"`
	Time      time.Time             `json:"time"`
	Since     time.Time             `json:"since"`
	Changes   []finding.ChangeEntry `json:"changes"`
	// Folded counts the routine entries that were left out.
	Folded int              `json:"folded"`
	Unseen []finding.Unseen `json:"unseen"`

	identity cluster.Identity
}

// NewTimeline makes the report of the entries since a moment, with or without the routine ones.
func NewTimeline(view *cluster.View, entries []finding.ChangeEntry, since time.Time, routine bool) Timeline {
	t := Timeline{
		Schema: schema, Context: view.Context, Namespace: view.Namespace, Time: view.Now().UTC().Truncate(time.Second),
		Since: since.UTC(), Changes: entries, Unseen: changes.Unseen(view), identity: view.Identity,
	}
	if !routine {
		t.Changes = changes.WithoutRoutine(entries)
		t.Folded = len(entries) - len(t.Changes)
	}
	return t
}

// Write prints the timeline as JSON or as text.
func (t Timeline) Write(w io.Writer, format Format) error {
	if format == JSON {
		return writeJSON(w, t)
	}
	var out bytes.Buffer
	frame := Report{Context: t.Context, Namespace: t.Namespace, Unseen: t.Unseen, identity: t.identity}
	const stamp = "2006-01-02 15:04:05"
	fmt.Fprintf(&out, "%s: %s, from %s to %s UTC\n\n", Line(frame.title()), Line(frame.where()),
		t.Since.Format(stamp), t.Time.Format(stamp))
	t.rows(&out)
	fmt.Fprintln(&out, t.tally())
	for _, gap := range frame.Gaps() {
		fmt.Fprintln(&out, Line(gap))
	}
	_, err := out.WriteTo(w)
	return err
}

func (t Timeline) rows(out io.Writer) {
	if len(t.Changes) == 0 {
		return
	}
	name := func(entry finding.ChangeEntry) string {
		if t.Namespace != "" {
			return Line(entry.Object.Short())
		}
		return Line(entry.Object.String())
	}
	const widestName = 40 // one long name should not push every line out
	clockWidth, nameWidth := 0, 0
	for _, entry := range t.Changes {
		clockWidth, nameWidth = max(clockWidth, len(phrase.Clock(entry.Time, t.Time))), max(nameWidth, min(len(name(entry)), widestName))
	}
	for _, entry := range t.Changes {
		fmt.Fprintf(out, "%-*s  %-*s  %s\n", clockWidth, phrase.Clock(entry.Time, t.Time), nameWidth, name(entry),
			Line(entry.SummaryWithAuthor()))
		for _, field := range entry.Fields {
			if entry.Type != finding.Scaled && field.Old+field.New != "" {
				fmt.Fprintf(out, "%*s    %s\n", clockWidth, "", Line(difference(field)))
			}
		}
	}
	fmt.Fprintln(out)
}

func (t Timeline) tally() string {
	tally := phrase.Count(len(t.Changes), "change") + "."
	if len(t.Changes) == 0 {
		tally = "No changes are on record. --since looks further back."
	}
	if t.Folded > 0 {
		tally += fmt.Sprintf(" --routine also lists %s.", phrase.Count(t.Folded, "routine write"))
	}
	return tally
}
