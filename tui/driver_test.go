package tui

import (
	"bytes"
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"k8s.io/client-go/kubernetes"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/live"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/simcluster"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/test/harness"
)

// A driver is an operator at the UI. It stands in for Bubble Tea's loop inside a synctest bubble,
// where time passes only when everything is idle, so that sessions are quick and repeatable.
type driver struct {
	t        testing.TB
	ui       *app
	messages chan tea.Msg
	quit     bool
	// clipboard is what was written straight to the terminal.
	clipboard bytes.Buffer

	practice *simcluster.Cluster
	client   kubernetes.Interface
	// refuse, if set, picks the requests that are forbidden.
	refuse func(*http.Request) bool
	// serve, if set, may answer a request in the practice cluster's place.
	serve func(*http.Request) *http.Response

	mu               sync.Mutex
	requests, writes []string
}

// setup varies a session. The zero value is the demo.
type setup struct {
	lab string
	// change, if set, alters the lab.
	change              func(*labs.Lab)
	exam                *labs.Exam
	protected, readOnly bool
	refuse              func(*http.Request) bool
	serve               func(*http.Request) *http.Response
	library             *guides.Library
	mistakes            []string
	stateDir            string
	// real labels the practice cluster as a live one, whose walks are saved.
	real bool
}

func session(t *testing.T, with setup, run func(*driver)) {
	t.Helper()
	if with.stateDir == "" {
		with.stateDir = t.TempDir()
	}
	synctest.Test(t, func(t *testing.T) {
		d, stop := start(t, with)
		defer stop()
		run(d)
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t testing.TB, with setup) (d *driver, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	options := Options{StateDir: with.stateDir, Operator: "sam", Contexts: []string{"practice", "other"}, GuideMistakes: with.mistakes}
	if with.lab != "" {
		catalogue, _ := labs.Load()
		options.Lab = must(catalogue.Find(with.lab))
	}
	if with.change != nil {
		with.change(options.Lab)
	}
	staged := []*labs.Lab{options.Lab}
	if options.Exam = with.exam; with.exam != nil {
		staged = with.exam.Labs()
	}
	if with.library == nil {
		with.library = guides.Builtin()
	}
	d = &driver{t: t, messages: make(chan tea.Msg), practice: must(labs.Practice(ctx, staged...)), refuse: with.refuse, serve: with.serve}
	d.client = must(kubernetes.NewForConfig(d.practice.Config()))
	go d.practice.Run(ctx)

	journal := fixes.MemoryJournal()
	options.Open = func(target Target) (Cluster, error) {
		config, identity := d.practice.Config(), d.practice.Identity()
		config.Wrap(func(next http.RoundTripper) http.RoundTripper { return observer{d, next} })
		identity.Context, identity.Namespace = target.Context, target.Namespace
		if with.real {
			identity.Mode = cluster.Live
		}
		return Cluster{
			Session: triage.New(must(live.New(config, live.Options{Identity: identity})), with.library), Config: config, Practice: d.practice,
			Runner:   must(fixes.NewRunner(config, fixes.Options{Identity: identity, Journal: journal, Protected: with.protected, ReadOnly: with.readOnly})),
			ReadOnly: with.readOnly, Protected: with.protected,
		}, nil
	}
	options.Cluster = must(options.Open(Target{Context: "practice"}))
	d.run(ctx, options)
	d.until("the cluster to load", func() bool { return d.ui.cluster.loaded })
	return d, func() {
		cancel()
		d.ui.tasks.finish()
		time.Sleep(time.Minute) // lets the last timers of the session run out
	}
}

func (d *driver) run(ctx context.Context, options Options) {
	d.ui = newApp(ctx, options, styled.Theme{}, &d.clipboard)
	d.ui.tasks.send = func(message tea.Msg) {
		select {
		case d.messages <- message:
		case <-ctx.Done():
		}
	}
	d.perform(d.ui.Init())
	d.resize(80, 24)
}

type observer struct {
	*driver
	next http.RoundTripper
}

func (o observer) RoundTrip(request *http.Request) (*http.Response, error) {
	o.mu.Lock()
	o.requests = append(o.requests, request.Method+" "+request.URL.Path)
	if harness.RealWrites(request) {
		o.writes = append(o.writes, request.Method+" "+request.URL.Path)
	}
	o.mu.Unlock()
	if o.refuse != nil && o.refuse(request) {
		return &http.Response{StatusCode: http.StatusForbidden, Header: http.Header{}, Body: http.NoBody, Request: request}, nil
	}
	if o.serve != nil {
		if response := o.serve(request); response != nil {
			return response, nil
		}
	}
	return o.next.RoundTrip(request)
}

func (d *driver) written() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.writes
}

func (d *driver) wantNoWrites() {
	d.t.Helper()
	if d.wait(2 * time.Second); len(d.written()) > 0 {
		d.t.Fatalf("wrote %v:\n%s", d.written(), d.ui.View())
	}
}

func (d *driver) perform(command tea.Cmd) {
	if command != nil {
		go func() { d.ui.tasks.send(command()) }()
	}
}

func (d *driver) deliver(message tea.Msg) {
	switch message := message.(type) {
	case nil:
	case tea.QuitMsg:
		d.quit = true
	case tea.BatchMsg:
		for _, command := range message {
			d.perform(command)
		}
	default:
		_, command := d.ui.Update(message)
		d.perform(command)
		d.ui.View()
	}
}

// wait lets time pass, and takes the messages that come.
func (d *driver) wait(span time.Duration) *driver {
	for over := time.After(span); ; {
		select {
		case message := <-d.messages:
			d.deliver(message)
		case <-over:
			return d
		}
	}
}

func (d *driver) resize(width, height int) *driver {
	d.deliver(tea.WindowSizeMsg{Width: width, Height: height})
	return d
}

var namedKeys = func() map[string]tea.KeyType {
	named := map[string]tea.KeyType{"space": tea.KeySpace}
	for key := tea.KeyF1; key <= tea.KeyBackspace; key++ {
		if name := key.String(); len(name) > 1 && key != tea.KeyRunes {
			named[name] = key
		}
	}
	return named
}()

// press takes the names of keys, and text to type. They follow each other as fast as a person's do.
func (d *driver) press(keys ...string) *driver {
	for _, key := range keys {
		if named, ok := namedKeys[key]; ok {
			d.deliver(tea.KeyMsg{Type: named, Runes: []rune(strings.Repeat(" ", strings.Count(key, "space")))})
		} else {
			d.deliver(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(key)})
		}
		d.wait(50 * time.Millisecond)
	}
	return d
}

func (d *driver) paste(text string) *driver {
	d.deliver(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
	return d
}

func flatten(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "│", " ")), " ")
}

func (d *driver) shows(text string) bool {
	return strings.Contains(flatten(d.ui.View()), flatten(text))
}

func (d *driver) until(what string, holds func() bool) *driver {
	d.t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !holds(); d.wait(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("waited in vain for %s:\n%s", what, d.ui.View())
		}
	}
	return d
}

func (d *driver) see(texts ...string) *driver {
	d.t.Helper()
	for _, text := range texts {
		d.until("“"+text+"”", func() bool { return d.shows(text) })
	}
	return d
}

// lack checks the screen as it is now.
func (d *driver) lack(texts ...string) *driver {
	d.t.Helper()
	for _, text := range texts {
		if d.shows(text) {
			d.t.Fatalf("“%s” is on the screen:\n%s", text, d.ui.View())
		}
	}
	return d
}

func (d *driver) agree(word string) *driver {
	d.t.Helper()
	return d.see("Type "+word+" and press enter").press(word, "enter")
}

// problem selects the problem that a filter leaves.
func (d *driver) problem(filter string) *driver { return d.press("/", filter, "enter") }

func (d *driver) goTo(query string) *driver { return d.press(":", query, "enter") }

// selected is the row under the cursor.
func (d *driver) selected() string {
	_, row, _ := strings.Cut(d.ui.View(), "│ > ")
	row, _, _ = strings.Cut(row, "\n")
	return flatten(row)
}
