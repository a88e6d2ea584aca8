package tui

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/test/fleet"
)

// overFleets runs a benchmark on the dashboard of each size of cluster, calm and in a storm. No task runs beside it.
func overFleets(b *testing.B, measure func(*testing.B, *app, *fleet.Memory)) {
	for _, pods := range fleet.Sizes {
		for _, weather := range []string{"calm", "storm"} {
			b.Run(fmt.Sprintf("pods=%d/%s", pods, weather), func(b *testing.B) {
				source := fleet.InMemory(pods)
				if weather == "storm" {
					source.Storm()
				}
				state, err := triage.Once(b.Context(), source, guides.Builtin())
				if err != nil {
					b.Fatal(err)
				}
				options := Options{Cluster: Cluster{Session: triage.New(source, guides.Builtin())}, StateDir: b.TempDir()}
				ui := newApp(b.Context(), options, styled.NewTheme(styled.Terminal{Colors: termenv.ANSI256}), io.Discard)
				ui.tasks.send = func(tea.Msg) {}
				ui.Init()
				ui.Update(tea.WindowSizeMsg{Width: 160, Height: 45})
				ui.advance(state, state.Findings, new(rows.Builder).Build(state.View, state.Findings))
				if screen := ui.View(); !strings.Contains(screen, "7c9d5b") {
					b.Fatalf("no pod on the screen:\n%s", screen)
				}
				measure(b, ui, source)
			})
		}
	}
}

// timeKeys presses the keys round and round, each with its frame, and reports the 99th percentile.
func timeKeys(b *testing.B, ui *app, keys []tea.KeyMsg) {
	var took []time.Duration
	for i := 0; b.Loop(); i++ {
		began := time.Now()
		ui.Update(keys[i%len(keys)])
		ui.View()
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
}

func letterKeys(text string) []tea.KeyMsg {
	var keys []tea.KeyMsg
	for _, letter := range text {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{letter}})
	}
	return keys
}

func BenchmarkDrawing(b *testing.B) {
	overFleets(b, func(b *testing.B, ui *app, _ *fleet.Memory) {
		timeKeys(b, ui, append(letterKeys("jjjGkkg"), tea.KeyMsg{Type: tea.KeyPgDown}, tea.KeyMsg{Type: tea.KeyTab}))
	})
}

func BenchmarkFiltering(b *testing.B) {
	overFleets(b, func(b *testing.B, ui *app, _ *fleet.Memory) {
		clearing := []tea.KeyMsg{{Type: tea.KeyBackspace}, {Type: tea.KeyEsc}}
		timeKeys(b, ui, slices.Concat(letterKeys("/app-299"), clearing, letterKeys("/t9a2975"), clearing, letterKeys("/crashloop"), clearing))
	})
}

func BenchmarkBrowsing(b *testing.B) {
	overFleets(b, func(b *testing.B, ui *app, _ *fleet.Memory) {
		kind := ui.cluster.view().Listable()[0]
		ui.browse(kind, "")
		list := ui.nav.top().(*browseScreen)
		began := time.Now()
		list.built = rows.ObjectsOf(kind, rows.PlainListing(ui.cluster.view(), kind, ""), ui.cluster.view(), ui.cluster.findings, rows.Order{})
		took := time.Since(began)
		list.list.set(list.built.Rows)
		timeKeys(b, ui, append(letterKeys("jjGkg/crash"), tea.KeyMsg{Type: tea.KeyEsc}))
		b.ReportMetric(took.Seconds()*1000, "build-ms")
	})
}

func BenchmarkRowsAfter5Updates(b *testing.B) {
	overFleets(b, func(b *testing.B, ui *app, source *fleet.Memory) {
		var builder rows.Builder
		state := ui.cluster.state
		builder.Build(state.View, state.Findings)
		for i := 0; b.Loop(); i += 5 {
			source.Churn(i, i+5)
			state.View = source.Store().View()
			ui.advance(state, state.Findings, builder.Build(state.View, state.Findings))
			ui.View()
		}
	})
}
