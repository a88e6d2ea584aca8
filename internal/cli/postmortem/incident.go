// Package postmortem writes an incident up in Markdown, as the first draft of its post-mortem.
package postmortem

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/triage"
)

// Shift is how far back a report of a whole incident reaches, unless the operator says otherwise.
const Shift = 12 * time.Hour

// Incident is all that a report is made from.
type Incident struct {
	// Walks had their secrets hidden when they were made, except for those in a note.
	Walks []*walks.Record
	// Journal holds the entries of the same cluster. They tell what was undone since.
	Journal []fixes.Entry
	// Present is the latest diagnosis. It tells which faults still stand, if it is settled and could look.
	Present triage.State
	// Since, if set, makes it a report of all that happened from then on: findings that stand, and writes outside any walk, count too.
	Since time.Time
}

// WalksSince picks the walks on a cluster in which the operator did more than look, from a moment on.
func WalksSince(all []*walks.Record, on cluster.Identity, since time.Time) (picked []*walks.Record) {
	for _, walk := range all {
		if walk.On(on) && walk.Touched() && !walk.Updated.Before(since) {
			picked = append(picked, walk.Clone())
		}
	}
	return picked
}

// A fault is one finding, with all the walks that dealt with it.
type fault struct {
	// found is nil for a walk that found no cause.
	found *finding.Finding
	walks []*walks.Record
	// repairs are those of all the walks, oldest first.
	repairs []walks.Repair
}

// faults lists the incident's faults in the order in which they began.
func (in Incident) faults() (faults []*fault) {
	of := func(found *finding.Finding) *fault {
		at := slices.IndexFunc(faults, func(f *fault) bool {
			return found != nil && f.found != nil && f.found.ID == found.ID && f.recovered().IsZero()
		})
		if at < 0 {
			at, faults = len(faults), append(faults, &fault{found: found})
		}
		return faults[at]
	}
	for _, walk := range slices.SortedFunc(slices.Values(in.Walks), func(a, b *walks.Record) int { return a.Began.Compare(b.Began) }) {
		f := of(walk.Finding)
		f.walks, f.repairs = append(f.walks, walk), append(f.repairs, walk.Repairs...)
		slices.SortStableFunc(f.repairs, func(a, b walks.Repair) int { return a.Time.Compare(b.Time) })
	}
	for _, found := range in.Present.Findings {
		if !in.Since.IsZero() && found.Severity != finding.Info && !found.Muted {
			of(new(redact.For(in.Present.View).Finding(found)))
		}
	}
	slices.SortStableFunc(faults, func(a, b *fault) int { return a.began().Compare(b.began()) })
	return faults
}

// Empty reports whether there is nothing to write about.
func (in Incident) Empty() bool { return len(in.faults())+len(in.otherWrites()) == 0 }

func (f *fault) began() time.Time {
	if f.found == nil {
		return time.Time{}
	}
	return f.found.Since
}

// recovered gives the moment from which all was well, if the last repair was proven.
func (f *fault) recovered() time.Time {
	if len(f.repairs) == 0 || f.repairs[len(f.repairs)-1].Outcome != string(triage.Recovered) {
		return time.Time{}
	}
	last := f.repairs[len(f.repairs)-1]
	return cmp.Or(last.WellSince, last.Judged)
}

// title gives the fault's object and its headline.
func (f *fault) title() string {
	switch {
	case f.found == nil:
		return prose(f.walks[0].Title) + ", with no cause found"
	case f.found.Subject.IsZero():
		return prose(f.found.Heading())
	}
	return prose(named(f.found.Subject) + ": " + f.found.Heading())
}

func named(ref finding.Ref) string {
	if ref.Namespace == "" {
		return ref.Kind + " " + ref.Name
	}
	return ref.Kind + " " + ref.Namespace + "/" + ref.Name
}

// seen gives the time of the latest diagnosis, or zero if that proves nothing of a fault.
func (in Incident) seen(f *fault) time.Time {
	view := in.Present.View
	if view == nil || !in.Present.Settled || in.Present.Blind() != nil || f.found == nil || f.found.Subject.IsZero() {
		return time.Time{}
	}
	if _, stands := in.Present.Finding(f.found.ID); !stands && view.Namespace != "" && view.Namespace != f.found.Subject.Namespace {
		return time.Time{}
	}
	return view.Now()
}

func (in Incident) stands(f *fault) bool {
	if in.seen(f).IsZero() {
		return false
	}
	_, stands := in.Present.Finding(f.found.ID)
	return stands
}

func (in Incident) undone(repair walks.Repair) bool {
	return repair.Entry != "" &&
		slices.ContainsFunc(in.Journal, func(entry fixes.Entry) bool { return entry.ID == repair.Entry && entry.UndoneBy != "" })
}

// otherWrites lists, oldest first, what podmend changed outside any walk.
func (in Incident) otherWrites() (entries []fixes.Entry) {
	for _, entry := range slices.Backward(in.Journal) {
		inWalk := func(walk *walks.Record) bool {
			return slices.ContainsFunc(walk.Repairs, func(repair walks.Repair) bool { return repair.Entry == entry.ID })
		}
		if !in.Since.IsZero() && !entry.Time.Before(in.Since) && entry.Wrote() && !slices.ContainsFunc(in.Walks, inWalk) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (in Incident) cluster() string {
	identity := cluster.Identity{}
	if len(in.Walks) > 0 {
		identity = cluster.Identity{Context: in.Walks[0].Context, Server: in.Walks[0].Server}
	} else if in.Present.View != nil {
		identity = in.Present.View.Identity
	}
	return cmp.Or(identity.Context, identity.Server)
}

// Report writes the incident up: what a reader needs of each fault, then the timeline, then the appendix.
func (in Incident) Report() string {
	var m markdown
	faults := in.faults()
	title := phrase.Count(len(faults), "fault")
	if len(faults) == 1 {
		title = faults[0].title()
	}
	m.line("# Incident: %s\n", title)
	if name := in.cluster(); name != "" {
		m.line("Cluster %s. This is podmend's draft: add what users saw, and what will keep it from happening again.", code(name))
	} else {
		m.line("This was walked by hand, with no cluster: every answer is the operator's.")
	}
	if len(faults) > 1 {
		m.line("\n| Fault | Began | Lasted | Verdict |\n|---|---|---|---|")
		for i, f := range faults {
			m.line("| %d. %s | %s | %s | %s |", i+1, f.title(), cmp.Or(stampOf(f.began()), "unknown"), in.lasted(f), in.standing(f))
		}
	}
	for i, f := range faults {
		if len(faults) == 1 {
			m.heading(2, "Summary")
		} else {
			m.heading(2, fmt.Sprintf("%d. %s", i+1, f.title()))
		}
		in.summarise(&m, f)
	}
	in.writeTimeline(&m, faults)
	m.heading(2, "Appendix")
	m.line("The evidence, and each change in full.")
	for _, f := range faults {
		f.writeAppendix(&m)
	}
	return m.String()
}

func stampOf(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return stamp(at)
}
