package tui

import (
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cli/postmortem"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/state/walks"
)

func now() time.Time { return time.Now().UTC() }

// savedWalks keeps the operator's walks, on disk and at hand.
type savedWalks struct {
	tasks   *tasks
	notices *notices
	export  *exporter
	lesson  *lesson
	// cluster is the one on show.
	cluster *clusterState

	stateDir, operator string
	// records are the walks of every cluster, newest first.
	records []*walks.Record
}

func (w *savedWalks) load(then func(error)) {
	w.tasks.task(w.tasks.lifetime, func() event {
		saved, err := walks.In(w.stateDir).Load()
		return func() {
			for _, record := range saved {
				if !slices.ContainsFunc(w.records, func(known *walks.Record) bool { return known.ID == record.ID }) {
					w.records = append(w.records, record)
				}
			}
			then(err)
		}
	})
}

// keep saves a walk, newest first. One that was only looked at is kept just while it is open.
func (w *savedWalks) keep(record *walks.Record) {
	record.Updated = now()
	w.records = slices.DeleteFunc(w.records, func(other *walks.Record) bool { return other.ID == record.ID })
	worthKeeping := record.Open || record.Touched()
	if worthKeeping {
		w.records = slices.Insert(w.records, 0, record)
	}
	if w.cluster.view().Mode == cluster.Simulated && !record.ByHand {
		return // the practice cluster will not be there to resume on
	}
	folder, saved := walks.In(w.stateDir), record.Clone()
	w.tasks.inOrder(func() event {
		const failure = "The walk could not be saved"
		if worthKeeping {
			return w.notices.failure(failure, folder.Save(saved))
		}
		return w.notices.failure(failure, folder.Remove(saved.ID))
	})
}

func (w *savedWalks) note(record *walks.Record, event walks.Event) {
	event.Time, event.Who = now(), w.operator
	record.Events = append(record.Events, event)
	w.keep(record)
}

// here lists the walks that can be resumed on this cluster.
func (w *savedWalks) here() []*walks.Record {
	return slices.DeleteFunc(slices.Clone(w.records), func(record *walks.Record) bool {
		return !record.ByHand && !record.On(w.cluster.view().Identity)
	})
}

// recent finds the walk of a finding that is still going on: an older one was another incident.
func (w *savedWalks) recent(id string) *walks.Record {
	for _, record := range w.here() {
		recovered := slices.ContainsFunc(record.Repairs, func(repair walks.Repair) bool { return repair.Outcome == "recovered" })
		if !record.ByHand && record.Finding != nil && record.Finding.ID == id && !recovered && time.Since(record.Updated) < 12*time.Hour {
			return record
		}
	}
	return nil
}

// withEntry finds the walk in which a journal entry was made, or nil.
func (w *savedWalks) withEntry(entry string) *walks.Record {
	for _, record := range w.records {
		if slices.ContainsFunc(record.Repairs, func(repair walks.Repair) bool { return repair.Entry == entry }) {
			return record
		}
	}
	return nil
}

func (w *savedWalks) reportBinding(record *walks.Record) binding {
	return bind("ctrl+s", "report", "Save the first draft of this fault's post-mortem, in Markdown", func() {
		w.saveReport("incident-"+record.Start.Guide, postmortem.Incident{Walks: []*walks.Record{record.Clone()}})
	}).unless(because(record == nil, "this was not part of a walk"), because(w.lesson.hiding(), "it would give the lab away"))
}

// incidentBinding reports all that was worked on lately, and all that still fails.
func (w *savedWalks) incidentBinding() binding {
	return bind("ctrl+s", "", "Save one report of the incident: what you worked on in the last 12 hours, and what still fails", func() {
		since := now().Add(-postmortem.Shift)
		worked := postmortem.WalksSince(w.records, w.cluster.view().Identity, since)
		w.saveReport("incident", postmortem.Incident{Since: since, Walks: worked})
	}).unless(because(w.lesson.hiding(), "it would give the lab away"), because(!w.cluster.loaded, "the cluster is still being read"))
}

func (w *savedWalks) saveReport(name string, incident postmortem.Incident) {
	runner := w.cluster.Runner
	incident.Present = w.cluster.state
	incident.Present.Findings = w.cluster.findings // with their mutes
	w.export.saveFile("reports", name, ".md", func() string {
		if runner != nil {
			incident.Journal, _ = runner.History() // the walks hold their own fixes, and H tells of a journal that cannot be read
		}
		return incident.Report()
	})
}
