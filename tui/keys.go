package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// keystrokes undoes Bubble Tea's merging of keys that arrive together, as they do over a slow link:
// letters come as one word, and esc followed by a key comes as alt and that key.
func keystrokes(message tea.KeyMsg) []tea.KeyMsg {
	var keys []tea.KeyMsg
	if message.Alt {
		keys, message.Alt = append(keys, tea.KeyMsg{Type: tea.KeyEsc}), false
	}
	if message.Type != tea.KeyRunes || message.Paste {
		return append(keys, message)
	}
	for _, letter := range message.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{letter}})
	}
	return keys
}

func (a *app) press(key tea.KeyMsg) {
	a.nav.keystrokes++
	a.notices.clear()
	field, name := a.nav.top().typing(), key.String()
	if key.Type == tea.KeySpace {
		name = "space"
	}
	isText := key.Type == tea.KeyRunes || key.Type == tea.KeySpace
	switch {
	case key.Type == tea.KeyCtrlC:
		a.nav.quit()
	case a.cramped(): // nothing may be confirmed unseen
	case field != nil && isText:
		field.take(key)
	case key.Paste:
	case !a.dispatch(name) && field != nil:
		field.take(key)
	}
}

func (a *app) dispatch(name string) bool {
	for _, b := range slices.Concat(a.nav.top().bindings(), a.globalBindings()) {
		which := slices.Index(strings.Fields(b.keys), name)
		if which < 0 {
			continue
		}
		if b.unavailable != "" {
			a.notices.warn("Unavailable: " + b.unavailable)
		} else {
			b.run(which)
		}
		return true
	}
	return false
}

// globalBindings serve wherever the screen has no binding of its own for the key.
func (a *app) globalBindings() []binding {
	var lab []binding
	if a.lesson != nil {
		lab = append(lab, bind("B", "", "In a lab or an exam: the briefing, hints, check and debrief", a.openLab))
	}
	return append(lab, []binding{
		bind(":", "", "Go to any kind, object, namespace, context, guide or action", a.palette.open),
		bind("T", "", "Timeline of changes, restarts and events", a.openTimeline),
		bind("H", "", "History of fixes, with undo", a.repairs.openHistory).unless(a.cluster.saved()),
		bind("L", "", "Library of guides: search it, paste an error, or walk one by hand", a.library.open),
		bind("W", "", "Saved walks, to resume or to report", a.walker.openSaved),
		bind("U", "", "What podmend could not read, and why", a.openUnseen),
		a.revealBinding(),
		bind("?", "", "Help for this screen", a.openHelp),
		bind("esc", "", "Go back", a.nav.back),
		bind("q", "", "Go back; on the dashboard, quit", func() {
			if a.nav.atRoot() {
				a.nav.quit()
			}
			a.nav.back()
		}),
		bind("ctrl+c", "", "Quit, from anywhere", a.nav.quit),
	}...)
}

// footer hints at the keys of the screen. Hides says that a secret is hidden on it.
func (a *app) footer(hides bool) styled.Line {
	var hints []views.Key
	for _, b := range a.nav.top().bindings() {
		if b.hint != "" && b.unavailable == "" {
			hints = append(hints, views.Key{Keys: cmp.Or(b.label, strings.Fields(b.keys)[0]), Hint: b.hint})
		}
	}
	always := []views.Key{{Keys: "?", Hint: "help"}, {Keys: "esc", Hint: "back"}}
	if a.nav.top().typing() != nil {
		always = []views.Key{{Keys: "esc", Hint: cmp.Or(because(a.nav.atRoot() && a.cluster.offline(), "quit"), "cancel")}}
	} else if a.nav.atRoot() {
		always[1] = views.Key{Keys: "q", Hint: "quit"}
	}
	if _, there := a.nav.top().(*labScreen); a.lesson != nil && !there && a.nav.top().typing() == nil {
		always = slices.Insert(always, 0, views.Key{Keys: "B", Hint: cmp.Or(because(a.lesson.exam != nil, "tasks"), "lab")})
	}
	if _, can := a.nav.top().(revealer); can && a.nav.top().own().revealed {
		hints = slices.Insert(hints, 0, views.Key{Keys: "ctrl+v", Hint: "hide secrets"})
	} else if can && hides {
		hints = slices.Insert(hints, min(len(hints), 1), views.Key{Keys: "ctrl+v", Hint: "reveal"})
	}
	return views.Footer(hints, always, a.size.Width)
}

func (a *app) openHelp() {
	if a.nav.top().title() == "Help" {
		a.nav.back()
		return
	}
	groups := []views.KeyGroup{keyGroup("This screen", a.nav.top().bindings()), keyGroup("Everywhere", a.globalBindings())}
	a.nav.push(&pageScreen{name: "Help", lines: func(width int) []styled.Line { return views.Help(groups, width) }})
}

func (a *app) openUnseen() {
	a.nav.visit(&pageScreen{name: "Unseen", lines: func(width int) []styled.Line { return views.Unseen(a.cluster.view(), width) }})
}

func (a *app) commandItems() []*item {
	return []*item{
		newItem("go", "dashboard", "problems, nodes and pods", a.nav.home).alias("pods"),
		newItem("go", "timeline", "changes, restarts and events", a.openTimeline).alias("events"),
		newItem("go", "history", "fixes made, with undo", a.repairs.openHistory).alias("undo").unless(a.cluster.saved()),
		newItem("go", "guides", "search, or paste an error", a.library.open).alias("library"),
		newItem("go", "walks", "resume one, or report it", a.walker.openSaved),
		newItem("go", "unseen", "what could not be read", a.openUnseen),
		newItem("go", "help", "the keys", a.openHelp),
		newItem("go", "quit", "", a.nav.quit).alias("q"),
	}
}
