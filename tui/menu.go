package tui

import (
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// An item is one choice in a menu.
type item struct {
	kind, name, note string
	// namespace is set for an object, and otherName by alias.
	namespace, otherName string
	// unavailable, if set, says why the item cannot be chosen. The answer may come after the menu opens.
	unavailable func() string
	choose      func()
	text        rows.Text
}

func newItem(kind, name, note string, choose func()) *item {
	return &item{kind: kind, name: name, note: note, choose: choose, text: rows.NewText("", name, nil, kind)}
}

func (i *item) unless(reason string) *item {
	i.unavailable = func() string { return reason }
	return i
}

// alias lets another word find the item.
func (i *item) alias(word string) *item {
	i.otherName, i.text = word, rows.NewText("", i.name, nil, i.kind, word)
	return i
}

func (i *item) Ref() finding.Ref { return finding.Ref{Kind: i.kind, Name: i.name} }
func (i *item) Text() *rows.Text { return &i.text }

func (i *item) entry() views.Entry {
	entry := views.Entry{Kind: i.kind, Title: i.name, Note: i.note}
	if i.unavailable != nil {
		entry.Unavailable = i.unavailable()
	}
	return entry
}

// menuScreen chooses one of some items, narrowed as the operator types.
type menuScreen struct {
	scope
	name  string
	items []*item
	// intro, if set, stands above the items.
	intro string
	// stays keeps the menu open under what is chosen.
	stays bool
	// first and last, if set, give the items that come before and after the matches of a query.
	first, last func(query string) []*item
	// more, if set, gives further items. It runs in a task.
	more  func() []*item
	query *field
	list  list[*item]
}

func (s *menuScreen) title() string  { return s.name }
func (s *menuScreen) typing() *field { return s.query }

func (s *menuScreen) open() {
	s.query = newField("", s.narrow)
	s.narrow()
	if s.more != nil {
		s.tasks.task(s.ctx, func() event {
			more := s.more()
			return func() {
				s.items = append(s.items, more...)
				s.narrow()
			}
		})
	}
}

func (s *menuScreen) narrow() {
	s.list = list[*item]{all: s.items}
	s.list.narrow(rows.ParseFilter(s.query.text()))
	s.list.shown = startingWith(strings.ToLower(s.query.text()), s.list.shown)
	var first, last []*item
	query := strings.TrimSpace(s.query.text())
	if s.first != nil {
		first = s.first(query)
	}
	if s.last != nil {
		last = s.last(query)
	}
	if placed := slices.Concat(first, last); len(placed) > 0 {
		rest := slices.DeleteFunc(slices.Clone(s.list.shown), func(other *item) bool {
			return slices.ContainsFunc(placed, func(i *item) bool { return i.kind == other.kind && i.name == other.name })
		})
		s.list.shown = slices.Concat(first, rest, last)
	}
}

// startingWith moves up the items whose name, kind or alias begins with a query: "cal" means calico, not Scale.
func startingWith(query string, items []*item) []*item {
	var begun, rest []*item
	for _, i := range items {
		if strings.HasPrefix(strings.ToLower(i.name), query) || strings.HasPrefix(i.kind, query) || strings.HasPrefix(i.otherName, query) {
			begun = append(begun, i)
		} else {
			rest = append(rest, i)
		}
	}
	return append(begun, rest...)
}

func (s *menuScreen) bindings() []binding {
	chosen, ok := s.list.selected()
	enter := bind("enter", "choose", "Choose", func() {
		if !s.stays {
			s.nav.back()
		}
		chosen.choose()
	}).unless(because(!ok, "nothing matches"))
	if ok {
		enter = enter.unless(chosen.entry().Unavailable)
	}
	moves := movingWhileTyping(s.list.height, s.list.move)
	moves[0].label, moves[0].hint = "↑↓", "move"
	if s.nav.atRoot() {
		moves = append(moves, bind("esc", "", "Quit", s.nav.quit))
	}
	return append([]binding{enter}, moves...)
}

func (s *menuScreen) draw(size views.Size) []styled.Line {
	width := views.Inside(size.Width)
	intro := views.Paragraph(styled.Plain, s.intro, width)
	top := append(intro[:min(len(intro), size.Height/2-3)], s.query.draw(styled.Accent.Of("> "), width))
	if s.query.text() == "" {
		top[len(top)-1] = top[len(top)-1].Add(styled.Dim, "type to search")
	}
	const noteRows = 2
	height := size.Height - len(top) - 3 - noteRows
	window := s.list.window(views.Size{Width: width, Height: height}, true)
	entries := views.List[views.Entry]{Cursor: window.Cursor, Filter: window.Filter, Width: width}
	for _, shown := range window.Rows {
		entries.Rows = append(entries.Rows, shown.entry())
	}
	listed := slices.Concat(styled.Fill(views.Menu(entries), height), styled.Fill(views.MenuRest(entries), noteRows))
	return views.Stack(size.Width,
		views.Pane{Title: s.name, Lines: top, Focused: true},
		views.Pane{Title: views.Matches(len(s.list.shown)), Corner: s.list.position(), Lines: listed})
}
