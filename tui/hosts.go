package tui

import (
	"github.com/podmend/podmend/internal/simcluster"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/views"
)

// hosts stands in for SSH on the practice cluster. On a real one podmend never touches a host.
type hosts struct {
	cluster *clusterState
	tasks   *tasks
	nav     *navigator
	notices *notices
}

func (h *hosts) bindings(hinted bool) []binding {
	if h.cluster.Practice == nil {
		return nil
	}
	hint := because(hinted, "run a command")
	return []binding{bind("!", hint, "On the practice cluster, run a command on a node's machine, or helm on your own", h.chooseStep)}
}

func (h *hosts) chooseStep() {
	practice := h.cluster.Practice
	h.tasks.task(h.nav.top().own().ctx, func() event {
		var items []*item
		for _, step := range practice.HostSteps() {
			items = append(items, newItem(step.Node, step.Command, "", func() { h.runStep(step) }))
		}
		if len(items) == 0 {
			return func() { h.notices.warn("No machine of this practice cluster has anything to run.") }
		}
		return func() {
			h.nav.push(&menuScreen{name: "Run", intro: "As if you had logged in to the machine:", items: items})
		}
	})
}

func (h *hosts) runStep(step simcluster.HostStep) {
	practice, output := h.cluster.Practice, "…"
	h.nav.push(&pageScreen{name: step.Node, lines: func(width int) []styled.Line {
		return views.Paragraph(styled.Plain, "`$ "+step.Command+"`\n"+output, width)
	}})
	h.tasks.task(h.cluster.session, func() event {
		printed := practice.RunHostStep(step)
		return func() { output = printed }
	})
}
