package tui

import (
	"slices"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

type row interface {
	comparable
	rows.Row
	Ref() finding.Ref
}

// A list is filtered rows with a cursor that stays on its object as they move.
type list[R row] struct {
	all, shown []R
	filter     rows.Filter
	cursor     int
	// held is set once the operator has the cursor. Until then it stays on whatever is first.
	held bool
	// first and height are the window, as last drawn.
	first, height int
}

func (l *list[R]) selected() (selected R, ok bool) {
	if l.cursor < len(l.shown) {
		return l.shown[l.cursor], true
	}
	return selected, false
}

func (l *list[R]) set(all []R) {
	if len(all) == len(l.all) && (len(all) == 0 || &all[0] == &l.all[0]) {
		return
	}
	before, had := l.selected()
	l.all, l.shown = all, rows.Apply(l.filter, all)
	if !had || !l.held {
		l.cursor = 0
	} else if still, _ := l.selected(); still != before {
		l.seek(before)
	}
}

func (l *list[R]) seek(wanted R) {
	at := slices.Index(l.shown, wanted)
	if ref := wanted.Ref(); at < 0 {
		at = slices.IndexFunc(l.shown, func(r R) bool { return r.Ref() == ref })
	}
	if at < 0 {
		at = max(min(l.cursor, len(l.shown)-1), 0)
	}
	l.cursor = at
}

// narrow puts the cursor on the best match, or keeps it on its row when the filter is cleared.
func (l *list[R]) narrow(filter rows.Filter) {
	before, had := l.selected()
	l.filter, l.shown, l.cursor = filter, rows.Apply(filter, l.all), 0
	if had && l.held && len(l.shown) == len(l.all) {
		l.seek(before)
	}
}

func (l *list[R]) move(by int) {
	l.cursor, l.held = max(min(l.cursor+by, len(l.shown)-1), 0), true
}

func (l *list[R]) moving() []binding { return moving(l.height, l.move) }

// window gives only the rows in sight, which is all that is ever drawn.
func (l *list[R]) window(size views.Size, focused bool) views.List[R] {
	l.height = max(size.Height, 1)
	l.first = max(min(l.first, l.cursor, len(l.shown)-l.height), l.cursor-l.height+1, 0)
	if l.cursor < l.height && l.first < l.height/2 {
		l.first = 0 // what has just arrived at the top is what matters most
	}
	window := views.List[R]{Rows: l.inSight(), Cursor: -1, Filter: l.filter, Width: size.Width}
	if focused {
		window.Cursor = l.cursor - l.first
	}
	return window
}

func (l *list[R]) inSight() []R {
	return l.shown[min(l.first, len(l.shown)):min(l.first+l.height, len(l.shown))]
}

func (l *list[R]) position() styled.Line { return views.Position(l.first, l.height, len(l.shown)) }

// table draws a list that has a row of titles, which gives way in a pane of one row.
func table[R row](l *list[R], size views.Size, focused bool, draw func(views.List[R]) []styled.Line) []styled.Line {
	lines := draw(l.window(views.Size{Width: size.Width, Height: size.Height - 1}, focused))
	return lines[max(len(lines)-size.Height, 0):]
}

// A filterBar is the "/" line of a screen with lists.
type filterBar struct {
	field  *field
	active bool
	apply  func(rows.Filter)
}

func (f *filterBar) typing() *field {
	if f.active {
		return f.field
	}
	return nil
}

func (f *filterBar) set() bool { return f.field != nil }

func (f *filterBar) begin() {
	f.active = true
	if f.field == nil {
		f.field = newField("", func() { f.apply(rows.ParseFilter(f.field.text())) })
	}
}

func (f *filterBar) clear() {
	f.field, f.active = nil, false
	f.apply(rows.Filter{})
}

func (f *filterBar) bindings() []binding {
	clearing := bind("esc", "", "Clear the filter", f.clear)
	if f.active {
		return []binding{clearing, bind("enter", "keep filter", "Keep the filter", func() {
			if f.active = false; f.field.text() == "" {
				f.clear()
			}
		})}
	}
	bindings := []binding{bind("/", "filter", "Filter, fuzzily; !word hides matches, and -l app=web selects by label", f.begin)}
	if f.set() {
		bindings = append(bindings, clearing)
	}
	return bindings
}

// under draws the bar, if there is a filter, under what draw makes of the remaining room.
func (f *filterBar) under(size views.Size, draw func(views.Size) []styled.Line) []styled.Line {
	if !f.set() {
		return draw(size)
	}
	prompt := styled.Accent.Of(" /")
	bar := prompt.Add(styled.Plain, f.field.text()).Add(styled.Dim, "   esc clears")
	if f.active {
		bar = f.field.draw(prompt, size.Width)
	}
	if err := rows.ParseFilter(f.field.text()).Err; err != nil {
		bar = bar.Add(styled.Warn, "   "+err.Error())
	}
	size.Height--
	return append(styled.Fill(draw(size), size.Height), bar)
}
