package tui

import (
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// browseScreen lists the objects of any kind, in the server's own columns where there is a server to print them.
type browseScreen struct {
	scope
	cluster  *clusterState
	objects  *objectActions
	walker   *walker
	switcher *switcher

	kind cluster.APIResource
	// namespace is the one that is listed, or "" for all.
	namespace string
	// served is the server's latest table. It is nil where the rows come from the view.
	served *cluster.Listing
	built  rows.Objects
	build  singleFlight
	// rested is when a change may next rebuild the rows, and due says that one waits for that.
	rested time.Time
	due    bool

	list   list[*rows.Object]
	filter filterBar
	order  rows.Order
	wide   bool
	// shift counts the columns that are scrolled off to the left.
	shift int
}

func (s *browseScreen) title() string  { return s.kind.Plural }
func (s *browseScreen) typing() *field { return s.filter.typing() }
func (s *browseScreen) redraw()        {}

func (s *browseScreen) open() {
	s.filter.apply, s.built.Coverage = s.list.narrow, cluster.Coverage{State: cluster.Loading}
	lister, can := s.cluster.Session.Source().(cluster.Lister)
	if !can || s.cluster.view().Mode != cluster.Live {
		return
	}
	s.served = &cluster.Listing{Coverage: s.built.Coverage}
	s.tasks.stream(s.ctx, func(post func(event)) {
		lister.List(s.ctx, s.kind, s.namespace, func(listing cluster.Listing) {
			post(func() {
				if s.served = &listing; s.nav.top() == screen(s) {
					s.refresh()
				}
			})
		})
	})
}

// refresh lets a long list rest between changes, so that a busy cluster cannot keep a core busy with it.
func (s *browseScreen) refresh() {
	if wait := time.Until(s.rested); wait <= 0 {
		s.rebuild()
	} else if !s.due {
		s.due = true
		s.tasks.after(s.ctx, wait, func() {
			s.due = false
			s.rebuild()
		})
	}
}

func (s *browseScreen) rebuild() {
	const restPerRow = 20 * time.Microsecond
	s.rested = time.Now().Add(time.Duration(len(s.built.Rows)) * restPerRow)
	served, view, findings, order := s.served, s.cluster.view(), s.cluster.findings, s.order
	s.build.do(&s.scope, func() event {
		if served == nil {
			served = new(rows.PlainListing(view, s.kind, s.namespace))
		}
		built := rows.ObjectsOf(s.kind, *served, view, findings, order)
		return func() {
			if order == s.order {
				s.list.set(built.Rows)
				// Once the list is whole, a key must reach the row that the operator saw under the cursor.
				s.built, s.list.held = built, s.list.held || built.Coverage.Complete() && s.cluster.loaded
			}
		}
	})
}

func (s *browseScreen) sortBy(column string) {
	s.order, s.list.held = s.order.Then(column), false
	s.rebuild()
}

func (s *browseScreen) chooseOrder() {
	items := []*item{newItem("", "Health", "the least healthy first", func() { s.sortBy(rows.ByHealth) })}
	if s.kind.Namespaced && s.namespace == "" {
		items = append(items, newItem("", rows.ByNamespace, "", func() { s.sortBy(rows.ByNamespace) }))
	}
	for _, column := range s.built.Columns {
		items = append(items, newItem("", column.Name, because(column.Priority > 0, "a wide column"), func() {
			s.wide = s.wide || column.Priority > 0
			s.sortBy(column.Name)
		}))
	}
	s.nav.push(&menuScreen{name: "Sort by", items: items})
}

func (s *browseScreen) selection() finding.Ref {
	if row, ok := s.list.selected(); ok {
		return row.Ref()
	}
	return finding.Ref{}
}

func (s *browseScreen) bindings() []binding {
	if s.filter.active {
		return append(s.filter.bindings(), movingWhileTyping(s.list.height, s.list.move)...)
	}
	return slices.Concat(s.rowBindings(), s.list.moving(), []binding{
		bind("0", "", "List it in all namespaces", func() { s.switcher.browseIn(s.kind, "") }).
			unless(because(s.namespace == "", "all namespaces are listed"), s.switcher.pinned()),
	})
}

func (s *browseScreen) rowBindings() []binding {
	ref := s.selection()
	none, found := unselected(ref), s.cluster.findingsOn(ref)
	enter := bind("enter", "open", "Open the object; if it has a problem, its guide", func() { s.objects.open(ref) }).unless(none)
	inspect := bind("i", "", "Open the object, even if it has a problem", func() { s.objects.open(ref) }).unless(none)
	owner := ref
	if row, ok := s.list.selected(); ok {
		owner = s.cluster.ownerAmong(ref, row.Owners)
		if row.Finding != nil {
			enter.hint, enter.run, inspect.hint = "guide", func(int) { s.walker.explain(row.Finding) }, "open"
		}
	}
	return slices.Concat(
		[]binding{enter, inspect, s.objects.fixBinding(found)}, s.filter.bindings(), s.columnBindings(),
		s.objects.bindingsWith(ref, owner, s.objects.editBinding(ref, "Edit the object itself in $EDITOR, then preview the change")),
		[]binding{bind("E", "", "Show its events", func() { s.objects.openAt(ref, eventsPane) }).unless(none)},
	)
}

func (s *browseScreen) columnBindings() []binding {
	shown, hasWide := 0, false
	for _, column := range s.built.Columns {
		if hasWide = hasWide || column.Priority > 0; column.Priority == 0 || s.wide {
			shown++
		}
	}
	return []binding{
		bind("O", "sort", "Sort by any column; the same one again reverses the order", s.chooseOrder),
		{keys: "S N A", help: "Sort by health, name or age", run: func(which int) {
			s.sortBy([]string{rows.ByHealth, rows.ByName, rows.ByAge}[which])
		}},
		bind("ctrl+w", "wide", "Show the wide columns, or hide them", func() { s.wide, s.shift = !s.wide, 0 }).
			unless(because(!hasWide, "this kind has no wide columns")),
		{keys: "right left", help: "Scroll the columns sideways", run: func(which int) {
			s.shift = max(min(s.shift+1-2*which, shown-2), 0) // the first column stays, and at least one other
		}},
	}
}

func (s *browseScreen) draw(size views.Size) []styled.Line {
	return s.filter.under(size, func(size views.Size) []styled.Line {
		listing := views.Listing{
			View: s.sight(s.cluster.view()), Kind: s.kind, Objects: s.built, Namespace: s.namespace,
			Order: s.order, Wide: s.wide, Shift: s.shift,
		}
		pane := views.Pane{Title: kindName(s.kind), Note: listing.Note(len(s.list.shown)), Focused: true}
		width := views.Inside(size.Width)
		row, ok := s.list.selected()
		if !ok {
			pane.Lines = styled.Fill(listing.Empty(width), size.Height-2)
			return views.Stack(size.Width, pane)
		}
		const detailRows = 2
		height := size.Height - 3 - detailRows
		lines, beyond := listing.Rows(s.list.window(views.Size{Width: width, Height: height - 1}, true))
		pane.Lines, pane.Corner = styled.Fill(lines, height), s.list.position()
		return views.Stack(size.Width, pane, views.Pane{
			Title: s.kind.Kind, Note: views.Name(row.Ref(), false), Corner: listing.OutOfSight(beyond),
			Lines: styled.Fill(listing.Selected(row, width), detailRows),
		})
	})
}
