package tui

import "github.com/podmend/podmend/internal/cluster"

// A revealer is a screen that can show the secrets that it hides. They are hidden again on every other screen,
// and in all that is saved.
type revealer interface {
	// redraw makes what is on show again, after scope.revealed has changed.
	redraw()
}

// sight gives the view to draw the screen from.
func (s *scope) sight(view *cluster.View) *cluster.View {
	if s.revealed {
		return view.Revealing()
	}
	return view
}

// revealBinding is a control key, so that it also works while something is being typed.
func (a *app) revealBinding() binding {
	top := a.nav.top()
	screen, can := top.(revealer)
	return bind("ctrl+v", "", "Reveal the secrets that this screen hides, or hide them again", func() {
		top.own().revealed = !top.own().revealed
		screen.redraw()
	}).unless(because(!can, "secrets are revealed in a guide, a preview, a list, an object, its logs and YAML, and the timeline"))
}
