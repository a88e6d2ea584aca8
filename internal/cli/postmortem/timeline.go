package postmortem

import (
	"fmt"
	"slices"

	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/state/walks"
)

func (in Incident) writeTimeline(m *markdown, faults []*fault) {
	var events []walks.Event
	for _, f := range faults {
		events = append(events, f.events()...)
	}
	for _, entry := range in.otherWrites() {
		events = append(events, walks.Event{Time: entry.Time, Text: fmt.Sprintf("%s, with podmend: %s", entry.Title, entry.Outcome())})
	}
	events = slices.DeleteFunc(events, func(event walks.Event) bool { return event.Time.IsZero() })
	slices.SortStableFunc(events, func(a, b walks.Event) int { return a.Time.Compare(b.Time) })
	if len(events) == 0 {
		return
	}
	m.heading(2, "Timeline")
	m.line("| Time | Who | What |\n|---|---|---|")
	for _, event := range slices.Compact(events) {
		if event.Note {
			event.Text = "Note: " + redact.Text(event.Text)
		}
		m.line("| %s | %s | %s |", stamp(event.Time), prose(event.Who), prose(event.Text))
	}
}

// events lists the changes before a fault, its beginning, and all that was done about it.
func (f *fault) events() (events []walks.Event) {
	if found := f.found; found != nil {
		rollout := found.Change
		for _, entry := range slices.Backward(found.ChangesBefore) {
			if isBlamedRollout(found, entry) {
				rollout = nil
			}
			events = append(events, walks.Event{Time: entry.Time, Who: entry.By, Text: named(entry.Object) + ": " + entry.Summary})
		}
		if rollout != nil {
			events = append(events, walks.Event{Time: rollout.Time, Text: fmt.Sprintf("%s: revision %d", named(found.Subject), rollout.To)})
		}
		events = append(events, walks.Event{Time: found.Since, Text: "The fault began: " + named(found.Subject) + ": " + found.Heading()})
	}
	for _, walk := range f.walks {
		events = append(append(events, walks.Event{Time: walk.Began, Text: "The diagnosis was opened in podmend"}), walk.Events...)
	}
	for _, repair := range f.repairs {
		events = append(events, walks.Event{Time: repair.Time, Who: repair.Who, Text: repair.Title})
		if repair.Outcome != "" {
			events = append(events, walks.Event{Time: repair.Judged, Text: "Verdict: " + repair.Outcome})
		}
	}
	return events
}
