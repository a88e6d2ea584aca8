package tui

import (
	"cmp"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/views"
)

// walker begins and resumes walks, each on a guide screen.
type walker struct {
	cluster     *clusterState
	nav         *navigator
	notices     *notices
	export      *exporter
	walks       *savedWalks
	permissions *permissions
	inspector   *inspector
	objects     *objectActions
	repairs     *repairs
	hosts       *hosts
	lesson      *lesson
}

func (w *walker) open(record *walks.Record) {
	if w.lesson.hiding() && !record.ByHand {
		w.investigate(nil)
		return
	}
	w.nav.push(&guideScreen{
		cluster: w.cluster, notices: w.notices, export: w.export, walks: w.walks, permissions: w.permissions, inspector: w.inspector,
		objects: w.objects, walker: w, repairs: w.repairs, hosts: w.hosts, record: record,
	})
}

// explain opens the walk that leads to a finding, resuming today's walk of it if there is one.
func (w *walker) explain(found *finding.Finding) *walks.Record {
	if w.lesson.hiding() {
		w.investigate(found)
		return nil
	}
	record := w.walks.recent(found.ID)
	if record == nil {
		record = walks.New(w.cluster.view().Identity, guides.StartOf(found.Origin), now())
	} else if len(record.Events) > 0 {
		w.notices.say("Resumed your walk, with its answers and notes.")
	}
	w.open(record)
	return record
}

// diagnose walks from an object: by the guide for its symptom if it shows one, else by choice.
func (w *walker) diagnose(ref finding.Ref) {
	entries := w.cluster.Session.Library().Entries(w.cluster.view(), ref)
	found := w.cluster.findingsOn(ref)
	switch applies := len(entries) > 0 && entries[0].Applies; {
	case len(found) > 0 && (!applies || found[0].Origin.Subject == ref):
		w.explain(found[0])
	case applies:
		w.begin(entries[0].Guide, ref)
	default:
		w.chooseGuide(ref)
	}
}

func (w *walker) begin(guide string, ref finding.Ref) {
	w.open(walks.New(w.cluster.view().Identity, guides.Start{Guide: guide, Subject: ref}, now()))
}

func (w *walker) openSaved() {
	var items []*item
	for _, record := range w.walks.here() {
		name := record.Title + ": " + cmp.Or(record.Start.Subject.Name, "by hand")
		unfinished := record.Open && len(record.Repairs) == 0
		note := views.Age(time.Since(record.Updated)) + " ago; " + cmp.Or(because(unfinished, "still open"), record.Outcome())
		items = append(items, newItem("", name, note, func() { w.open(record) }))
	}
	if len(items) == 0 {
		w.notices.warn("No walk is saved for this cluster. A walk is kept once it has an answer, a note or a fix.")
		return
	}
	w.nav.push(&menuScreen{name: "Walks", items: items})
}
