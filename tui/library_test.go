package tui

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/podmend/podmend/guides"
)

const runbook = `version: 1
id: pager
title: The pager went off
kinds: [Node]
steps:
  - ask: Which region paged?
    operator: {do: Read the alert., fact: region, choices: [europe, asia]}
  - ask: Tell the incident channel
    do: Post in the channel.
  - ask: What is the ticket?
    operator: {do: Open one., fact: ticket, pattern: '^INC-'}
    yes: {cause: paged}
causes:
  paged:
    title: Someone was paged
    summary: "$region paged, see $ticket"
    subject: object
    next: ["Follow $ticket."]
`

func teamGuides(t *testing.T) (*guides.Library, []string) {
	dir := t.TempDir()
	for name, text := range map[string]string{"pager.yaml": runbook, "broken.yaml": "version: 1\nid: broken\nstpes: []\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	library, mistakes := guides.Load(dir)
	var told []string
	for _, mistake := range mistakes {
		told = append(told, mistake.String())
	}
	return library, told
}

func TestATeamsGuideAsksItsQuestionsBesideABrokenOne(t *testing.T) {
	t.Parallel()
	library, mistakes := teamGuides(t)
	session(t, setup{library: library, mistakes: mistakes}, func(d *driver) {
		d.see("were left out", "breaks its probes").press("L", "enter").see("broken", `:3: unknown field "stpes"`).press("esc")
		d.press("pgr went", "enter").see("Which region paged?").press("w").see("Start from").press("worker-2", "enter")
		d.see("Only you can tell").press("enter", "asia", "enter").see("Do this yourself").press("enter", "done", "enter")
		d.press("enter", "INC-7", "enter").see("asia paged, see INC-7")
	})
}

func TestAPastedErrorFindsAGuideThatIsWalkedWithNoCluster(t *testing.T) {
	t.Parallel()
	options := Options{StateDir: t.TempDir()}
	offline := func(run func(*driver)) {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			d := &driver{t: t, messages: make(chan tea.Msg)}
			options.Cluster = NoCluster(guides.Builtin())
			d.run(ctx, options)
			run(d.see("no cluster"))
			stop()
			time.Sleep(time.Minute)
		})
	}
	offline(func(d *driver) {
		d.paste("Failed to pull image \"web:1\": rpc error: code = NotFound desc = manifest unknown\n").press("enter", "enter").see("by hand", "1 yes")
		d.press("2", "enter").see("Its name is malformed").press("enter").see("(possible)", "Next steps")
		d.press("backspace").see("Answer each step")
	})
	offline(func(d *driver) { d.see("Saved walks").press("enter", "enter").see("by hand", "Answer each step") })
}
