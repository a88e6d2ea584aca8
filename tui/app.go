package tui

import (
	"context"
	"fmt"
	"io"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/state/mutes"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// app is the one Bubble Tea model. It routes messages, draws the frame, and wires the other parts
// together. No screen knows of it.
type app struct {
	options Options
	theme   styled.Theme
	size    views.Size
	sight   rows.Sight

	// These last as long as the program.
	tasks   *tasks
	nav     *navigator
	notices *notices
	export  *exporter
	walks   *savedWalks
	lesson  *lesson
	// practiceMutes are those of the practice cluster, which is not there next time.
	practiceMutes mutes.Store
	// opened is set once the operator has left the first screen.
	opened bool

	// These belong to the cluster on show, as every screen does. See wire.
	cluster     *clusterState
	permissions *permissions
	repairs     *repairs
	objects     *objectActions
	walker      *walker
	library     *library
	switcher    *switcher
	palette     *palette
	connection  *connection
	muting      *muting
}

func newApp(ctx context.Context, options Options, theme styled.Theme, terminal io.Writer) *app {
	a := &app{options: options, theme: theme, tasks: &tasks{lifetime: ctx}}
	a.nav = &navigator{tasks: a.tasks}
	a.notices = &notices{tasks: a.tasks}
	a.export = &exporter{tasks: a.tasks, notices: a.notices, terminal: terminal, stateDir: options.StateDir}
	a.lesson = a.newLesson()
	a.walks = &savedWalks{
		tasks: a.tasks, notices: a.notices, export: a.export, lesson: a.lesson, stateDir: options.StateDir, operator: options.Operator,
	}
	return a
}

// Init shows the first cluster.
func (a *app) Init() tea.Cmd {
	a.show(a.options.Cluster)
	a.welcome()
	if a.lesson != nil {
		a.lesson.begin()
		a.openLab()
	}
	return a.tasks.flush()
}

// Update takes one message.
func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case event:
		message()
	case tea.WindowSizeMsg:
		a.size = views.Size{Width: message.Width, Height: message.Height}
	case tea.KeyMsg:
		for _, key := range keystrokes(message) {
			a.press(key)
		}
	}
	return a, a.tasks.flush()
}

// View draws the frame.
func (a *app) View() string {
	if a.size.Width <= 0 || a.size.Height <= 0 {
		return ""
	}
	if a.cramped() {
		return a.theme.Paint(styled.Fill(views.TooSmall(a.size), a.size.Height), a.size.Width)
	}
	header := a.header().Lines(a.size.Width)
	room := views.Size{Width: a.size.Width, Height: a.size.Height - len(header) - 1}
	body := styled.Fill(a.nav.top().draw(room), room.Height)
	if d, ok := a.nav.top().(*dashboard); ok {
		a.sight.Dashboard(d.pods.inSight())
	} else {
		a.sight.Anything()
	}
	hides := slices.ContainsFunc(body, func(line styled.Line) bool { return redact.Marks(line.String()) != nil })
	notice := views.Notice(a.notices.shown.tone, a.notices.shown.text, room.Width)
	copy(body[len(body)-len(notice):], notice)
	return a.theme.Paint(slices.Concat(header, body, []styled.Line{a.footer(hides)}), a.size.Width)
}

func (a *app) cramped() bool {
	return a.size.Width < views.Smallest.Width || a.size.Height < views.Smallest.Height
}

func (a *app) header() views.Header {
	view := a.cluster.view()
	identity := view.Identity
	if err := view.CheckNamespace(); err != nil {
		identity.NamespaceWhy = err.Error()
	}
	return views.Header{
		Identity: identity, Connection: view.Connection, Findings: a.cluster.findings, Loading: !a.cluster.loaded,
		ReadOnly: a.cluster.ReadOnly, Protected: a.cluster.Protected, Now: a.cluster.now(), Trail: a.nav.trail(),
		OfHost: view.OfHost(), Tip: a.tip(),
	}
}

// tip tells a newcomer to the demo where to start, until they have. In an exam it tells the time.
func (a *app) tip() string {
	if a.opened = a.opened || !a.nav.atRoot(); a.opened || a.lesson != nil || a.cluster.view().Mode != cluster.Simulated {
		return a.lesson.clock()
	}
	return "Start here: `enter` opens a problem's cause and `f` its fix. Nothing here is real."
}

// welcome reads the saved walks, and tells of anything that the operator should know at the start.
func (a *app) welcome() {
	if mistakes := a.options.GuideMistakes; len(mistakes) > 0 {
		a.notices.warn(fmt.Sprintf("Guide files with mistakes were left out; L lists all %d. The first: %s", len(mistakes), mistakes[0]))
	}
	a.walks.load(func(err error) {
		if library, ok := a.nav.top().(*menuScreen); ok && a.cluster.offline() {
			library.narrow()
		} else if err != nil {
			a.notices.warn("A saved walk could not be read: " + err.Error())
		} else if here := a.walks.here(); len(here) > 0 && here[0].Open && a.nav.atRoot() && a.notices.shown.text == "" {
			a.notices.warn("Your walk “" + here[0].Title + "” was left open. Press W to resume it.")
		}
	})
}
