package tui

import (
	"regexp"
	"slices"

	"github.com/podmend/podmend/internal/ui/logtail"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// A pager shows a long text or a log. It draws only the lines in sight.
type pager struct {
	lines []*logtail.Line
	style views.TextStyle
	// top is the first row in sight, unless atEnd keeps the last line at the bottom.
	top    place
	atEnd  bool
	height int

	query     *field
	searching bool
}

// A place is one row of a line, which has several when it wraps.
type place struct{ line, row int }

func (p place) before(other place) bool {
	return p.line < other.line || p.line == other.line && p.row < other.row
}

func (p *pager) rowsOf(line int) int { return len(p.style.Rows(p.lines[line])) }

// step gives the place that is some rows after another, or before it.
func (p *pager) step(from place, by int) place {
	at := place{from.line, from.row + by}
	for at.row < 0 && at.line > 0 {
		at.line--
		at.row += p.rowsOf(at.line)
	}
	for at.line < len(p.lines) && at.row >= p.rowsOf(at.line) {
		at = place{at.line + 1, at.row - p.rowsOf(at.line)}
	}
	return place{at.line, max(at.row, 0)}
}

// lastPage is the top of the page that ends with the last line.
func (p *pager) lastPage() place { return p.step(place{line: len(p.lines)}, -p.height) }

func (p *pager) settle() {
	if last := p.lastPage(); p.atEnd || last.before(p.top) {
		p.top = last
	}
}

func (p *pager) move(by int) {
	p.settle()
	switch by {
	case -far:
		p.top = place{}
	case far:
		p.top = p.lastPage()
	default:
		p.top = p.step(p.top, by)
	}
	p.atEnd = !p.top.before(p.lastPage())
}

// show scrolls to a line, with a little of what came before it.
func (p *pager) show(line int) {
	p.top, p.atEnd = p.step(place{line: line}, -p.height/3), false
}

// reveal scrolls as little as it takes to show a line, clear of a notice at the bottom.
func (p *pager) reveal(line int) {
	const noticeRows = 2
	if lowest := p.step(place{line: line + 1}, noticeRows-p.height); p.height > noticeRows && p.top.before(lowest) {
		p.top = lowest
	}
	if start := (place{line: line}); start.before(p.top) {
		p.top = start
	}
}

func (p *pager) typing() *field {
	if p.searching {
		return p.query
	}
	return nil
}

func (p *pager) search() {
	p.style.Search, p.style.Found = nil, nil
	if p.query != nil && p.query.text() != "" {
		p.style.Search = regexp.MustCompile("(?i)" + regexp.QuoteMeta(p.query.text()))
	}
}

func (p *pager) clearSearch() {
	p.query, p.searching = nil, false
	p.search()
}

// find goes to the next match in a direction, round the end, and reports whether there is one.
func (p *pager) find(direction int) bool {
	at := slices.Index(p.lines, p.style.Found)
	if at < 0 {
		at = p.top.line - direction
	}
	for range p.lines {
		at = (at + direction + len(p.lines)) % len(p.lines)
		if p.style.Search.MatchString(p.lines[at].Text) {
			p.style.Found = p.lines[at]
			p.show(at)
			return true
		}
	}
	return false
}

func (p *pager) bindings(notices *notices) []binding {
	find := func(direction int) {
		if !p.find(direction) {
			notices.warn("No line holds " + p.query.text())
		}
	}
	clearing := bind("esc", "", "Clear the search", p.clearSearch)
	if p.searching {
		return []binding{clearing, bind("enter", "find", "Find", func() {
			if p.searching = false; p.style.Search == nil {
				p.clearSearch()
			} else {
				find(1)
			}
		})}
	}
	const columns = 20
	bindings := []binding{
		bind("/", "search", "Search", func() { p.query, p.searching = newField("", p.search), true; p.search() }),
		binding{keys: "n N", hint: "next", help: "Go to the next or the previous match", run: func(which int) { find(1 - 2*which) }}.
			unless(because(p.style.Search == nil, "search with / first")),
		bind("w", "wrap", "Wrap long lines, or stop", func() { p.style.Wrap, p.top.row = !p.style.Wrap, 0 }),
		binding{keys: "right left", help: "Scroll sideways", run: func(which int) {
			p.style.Shift = max(p.style.Shift+columns*(1-2*which), 0)
		}}.
			unless(because(p.style.Wrap, "lines are wrapped")),
	}
	if p.query != nil {
		bindings = append(bindings, clearing)
	}
	return append(bindings, moving(p.height, p.move)...)
}

// draw puts the text under a title, with no border beside it, so that it can be selected with a mouse.
func (p *pager) draw(title string, note styled.Line, size views.Size) []styled.Line {
	var bar []styled.Line
	if prompt := styled.Accent.Of(" /"); p.searching {
		bar = append(bar, p.query.draw(prompt, size.Width))
	} else if p.query != nil {
		bar = append(bar, prompt.Add(styled.Plain, p.query.text()).Add(styled.Dim, "   esc clears"))
	}
	p.style.Width, p.height = size.Width, size.Height-1-len(bar)
	p.settle()
	var drawn []styled.Line
	next := p.top.line
	for ; next < len(p.lines) && len(drawn) < p.height+p.top.row; next++ {
		drawn = append(drawn, p.style.Rows(p.lines[next])...)
	}
	rule := views.Rule(styled.AccentBadge.Of(" "+title+" "), note, views.Position(p.top.line, next-p.top.line, len(p.lines)), size.Width-1)
	return slices.Concat([]styled.Line{styled.Border.Of("─").Then(rule)}, styled.Fill(drawn[min(p.top.row, len(drawn)):], p.height), bar)
}

func (p *pager) texts() []string {
	texts := make([]string, len(p.lines))
	for i, line := range p.lines {
		texts[i] = line.Text
	}
	return texts
}
