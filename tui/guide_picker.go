package tui

import (
	"cmp"
	"slices"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/finding"
)

// chooseGuide offers the guides whose symptom an object shows, and the runbooks that are started by hand.
func (w *walker) chooseGuide(ref finding.Ref) {
	if w.lesson.hiding() {
		w.investigate(nil)
		return
	}
	entries := slices.DeleteFunc(w.cluster.Session.Library().Entries(w.cluster.view(), ref), func(e guides.Entry) bool { return e.Part })
	if len(entries) == 0 {
		w.notices.warn("No guide starts from a " + ref.Kind)
		return
	}
	var items []*item
	for _, entry := range entries {
		if entry.Applies || entry.Ask == "" {
			items = append(items, newItem("guide", entry.Title, "", func() { w.begin(entry.Guide, ref) }))
		}
	}
	intro := "These guides fit " + ref.Kind + " " + ref.Name + "."
	if len(items) == 0 {
		intro = ref.Kind + " " + ref.Name + " shows no symptom that a guide starts from."
	}
	all := newItem("", "Try them all", "every guide for a "+ref.Kind, func() { w.nav.push(w.trialOf(ref, entries)) })
	w.nav.push(&menuScreen{name: "Symptom", intro: intro, items: append(items, all)})
}

// trialOf walks each guide from an object, and lists what each finds.
func (w *walker) trialOf(ref finding.Ref, entries []guides.Entry) screen {
	session := w.cluster.Session
	trial := &menuScreen{name: "All guides", intro: "What each guide finds on " + ref.Kind + " " + ref.Name + ":"}
	trial.more = func() []*item {
		var finds, others []*item
		for _, entry := range entries {
			walk, _ := session.WalkToEnd(trial.ctx, guides.Start{Guide: entry.Guide, Subject: ref}) // it fails only as the menu closes
			tried := newItem("", cmp.Or(entry.Ask, entry.Title), "", func() { w.begin(entry.Guide, ref) })
			if entry.Ask != "" && len(walk.Steps) > 0 {
				tried.kind = string(walk.Steps[0].Answer)
			}
			if walk.Finding == nil {
				others = append(others, tried)
				continue
			}
			tried.note = walk.Finding.Heading()
			finds = append(finds, tried)
		}
		return append(finds, others...)
	}
	return trial
}
