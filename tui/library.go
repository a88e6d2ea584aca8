package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// library lets the operator search the guides and read one.
type library struct {
	cluster *clusterState
	nav     *navigator
	walks   *savedWalks
	walker  *walker
	// mistakes say why some of the user's guides were left out.
	mistakes []string
}

func (l *library) screen() screen {
	const intro = "Search by title or symptom, or paste an error message."
	return &menuScreen{name: "Guides", stays: true, intro: intro, first: func(query string) []*item {
		items := l.items(query)
		if mistakes := l.mistakes; len(mistakes) > 0 && query == "" {
			title := fmt.Sprintf("Mistakes in guide files: %d", len(mistakes))
			items = slices.Insert(items, 0, newItem("!", title, "those guides were left out", l.openMistakes))
		}
		if len(l.walks.here()) > 0 && query == "" && l.cluster.offline() {
			items = slices.Insert(items, 0, newItem("go", "Saved walks", "resume one, or report it", l.walker.openSaved))
		}
		return items
	}}
}

func (l *library) open() { l.nav.visit(l.screen()) }

func (l *library) openMistakes() {
	l.nav.push(&pageScreen{name: "Mistakes", lines: func(width int) []styled.Line {
		return views.Paragraph(styled.Plain, strings.Join(l.mistakes, "\n")+"\n\nCheck them with `podmend guides lint`.", width)
	}})
}

func (l *library) items(query string) []*item {
	var items []*item
	for _, match := range l.cluster.Session.Library().Search(query) {
		open := func() { l.nav.push(&outlineScreen{cluster: l.cluster, walker: l.walker, guide: match}) }
		items = append(items, newItem("guide", match.Title, match.Why, open))
	}
	return items
}

// outlineScreen draws a guide's whole tree.
type outlineScreen struct {
	scope
	cluster *clusterState
	walker  *walker

	guide   guides.Match
	outline []string
	scroll  scroll
}

func (s *outlineScreen) title() string { return s.guide.Title }

func (s *outlineScreen) open() { s.outline = s.cluster.Session.Library().Outline(s.guide.Guide) }

func (s *outlineScreen) bindings() []binding {
	return append([]binding{
		bind("enter", "walk by hand", "Walk it with no cluster, giving every answer yourself", func() {
			record := walks.New(cluster.Identity{}, guides.Start{Guide: s.guide.Guide}, now())
			record.ByHand = true
			s.walker.open(record)
		}),
		bind("w", "walk on the cluster", "Walk it from an object of the cluster", s.chooseSubject).
			unless(because(s.cluster.offline(), "there is no cluster")),
	}, s.scroll.moving()...)
}

// chooseSubject lists the objects that the guide can start from, those with its symptom first.
func (s *outlineScreen) chooseSubject() {
	library, view, guide := s.cluster.Session.Library(), s.cluster.view(), s.guide.Guide
	entryFor := func(ref finding.Ref) (guides.Entry, bool) {
		entries := library.Entries(view, ref)
		at := slices.IndexFunc(entries, func(entry guides.Entry) bool { return entry.Guide == guide })
		if at < 0 {
			return guides.Entry{}, false
		}
		return entries[at], true
	}
	s.nav.push(&menuScreen{name: "Start from", intro: s.guide.Title, more: func() []*item {
		var showing, others []*item
		for _, kind := range cluster.Kinds() {
			if _, starts := entryFor(kind.Ref("", "")); !starts || kind == cluster.Events.Kind {
				continue
			}
			for _, listed := range itemsOf(view, kind, func(ref finding.Ref) { s.walker.begin(guide, ref) }) {
				if entry, _ := entryFor(kind.Ref(listed.namespace, listed.name)); entry.Applies {
					listed.note = strings.TrimSpace(listed.note + " shows this symptom")
					showing = append(showing, listed)
				} else {
					others = append(others, listed)
				}
			}
		}
		return append(showing, others...)
	}})
}

func (s *outlineScreen) draw(size views.Size) []styled.Line {
	return views.Stack(size.Width, s.scroll.pane("Guide", views.Outline(s.outline, views.Inside(size.Width)), size.Height-2, true))
}
