package tui

import (
	"context"
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/state/walks"
)

// A repair is a write that the operator has asked to see: a fix, or the undo of a journal entry.
type repair struct {
	fix  finding.Fix
	undo *fixes.Entry
	// finding is zero for a general action, and record is nil outside a walk.
	finding finding.Finding
	record  *walks.Record
	// given are the inputs that the operator has typed.
	given map[string]string
	// proof is the request that will show whether the fix worked, if it is made from a trace.
	proof cluster.Check
	// forChecks marks a debug container that is only for active checks to run in.
	forChecks bool
}

func (r repair) plan(ctx context.Context, runner *fixes.Runner, view *cluster.View) (*fixes.Preview, error) {
	if r.undo != nil {
		return runner.PreviewUndo(ctx, view, *r.undo)
	}
	preview, err := runner.Preview(ctx, view, r.fix, r.given)
	if err == nil {
		preview.Finding = r.finding.ID
		preview.ProveWith(r.proof)
	}
	return preview, err
}

// inputs are the fix's own, with what was typed in place of their defaults.
func (r repair) inputs() []finding.Input {
	inputs := slices.Clone(r.fix.Inputs)
	for i, input := range inputs {
		if typed, ok := r.given[input.Name]; ok {
			inputs[i].Default = typed
		}
	}
	return inputs
}

// repairs leads from one screen of the fix path to the next: inputs, preview, recovery and history.
type repairs struct {
	cluster *clusterState
	nav     *navigator
	notices *notices
	export  *exporter
	runs    *runs
	walks   *savedWalks
	shells  *shells
	hosts   *hosts
	lesson  *lesson
}

// preview is the way to every write.
func (r *repairs) preview(request repair) {
	if reason := r.cluster.saved(); reason != "" {
		r.notices.warn("Unavailable: " + reason)
		return
	}
	for _, open := range r.nav.stack {
		if s, ok := open.(*traceScreen); ok && request.undo == nil && r.cluster.unenterable(nil) == "" {
			if _, onPath := s.trace.Finding(request.finding.ID); onPath {
				request.proof = s.trace.Proof
			}
		}
	}
	r.nav.push(r.previewScreen(request))
}

func (r *repairs) previewScreen(request repair) screen {
	return &previewScreen{cluster: r.cluster, export: r.export, repairs: r, request: request}
}

// apply starts a confirmed repair, and follows it in place of its preview.
func (r *repairs) apply(request repair, preview *fixes.Preview, confirmation fixes.Confirmation, typed string) {
	started := r.runs.apply(request, preview, confirmation)
	if preview.DebugContainer == "" {
		r.nav.replace(r.recoveryScreen(started))
		return
	}
	wanted := fixes.Session{Pod: preview.Target, Container: preview.DebugContainer, Attach: true, Typed: typed}
	r.nav.replace(&debugScreen{cluster: r.cluster, shells: r.shells, run: started, wanted: wanted})
}

func (r *repairs) watchByHand(found finding.Finding, record *walks.Record) {
	r.nav.push(r.recoveryScreen(r.runs.watchByHand(found, record)))
}

func (r *repairs) recoveryScreen(of *run) screen {
	return &recoveryScreen{cluster: r.cluster, repairs: r, runs: r.runs, walks: r.walks, hosts: r.hosts, lesson: r.lesson, run: of}
}

func (r *repairs) openHistory() { r.nav.visit(r.historyScreen(nil)) }

func (r *repairs) historyScreen(unfinished []fixes.Entry) screen {
	return &historyScreen{runner: r.cluster.Runner, repairs: r, runs: r.runs, walks: r.walks, unfinished: unfinished}
}

func (r *repairs) undoBinding(entry fixes.Entry) binding {
	return bind("u", "undo", "Preview the undo of the fix", func() {
		r.preview(repair{undo: &entry, fix: finding.Fix{Title: "Undo: " + entry.Title}, record: r.walks.withEntry(entry.ID)})
	}).unless(because(entry.ID == "", "podmend changed nothing"), because(entry.UndoneBy != "", "it has been undone"),
		because(!entry.Undoable(), "this cannot be undone"))
}
