package fixes

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/fixes/plan"
)

// Progress is news of a fix that is being applied.
type Progress struct {
	// Done counts the operations that have been applied, out of Total.
	Done, Total int
	Text        string
}

// Apply journals a previewed fix and then makes exactly its operations, reporting to progress unless
// that is nil. Even with an error, the Entry says what was and was not applied.
func (r *Runner) Apply(ctx context.Context, preview *Preview, confirmation Confirmation, progress func(Progress)) (Entry, error) {
	switch {
	case r.options.ReadOnly:
		return Entry{}, ErrReadOnly
	case preview == nil || confirmation.of == nil || confirmation.of != preview.sealed || confirmation.of.runner != r:
		return Entry{}, ErrNotConfirmed
	case preview.sealed.spent.Swap(true):
		return Entry{}, fmt.Errorf("%w: it has already been used", ErrStale)
	}
	entry := Entry{
		Fix: preview.Fix, Title: preview.Title, Target: preview.Target, Risk: preview.Risk,
		Finding: preview.Finding, Undoes: preview.sealed.undoes, Watch: preview.Watch,
	}
	for _, op := range preview.sealed.operations {
		entry.Steps = append(entry.Steps, Step{Operation: op, State: NotApplied})
	}
	r.lookForLateWrites(ctx)
	run, err := r.begin(entry, progress)
	if err != nil {
		return Entry{}, err
	}
	err = run.all(ctx)
	run.end()
	return run.entry, err
}

// A run is an entry that is being worked on.
type run struct {
	*Runner
	entry    Entry
	progress func(Progress)
	unlock   func()
}

func (r *Runner) begin(entry Entry, progress func(Progress)) (*run, error) {
	entry.ID = strings.ToLower(rand.Text()[:6])
	entry.Time = time.Now().UTC()
	entry.Context, entry.Server = r.options.Identity.Context, r.options.Identity.Server
	entry.Cluster = r.knownID()
	return r.open(entry, record{ID: entry.ID, Begin: &entry}, progress)
}

// extend adds steps to an entry whose own were all applied.
func (r *Runner) extend(entry Entry, steps []Step) (*run, error) {
	more := record{ID: entry.ID, More: steps}
	entry.learn(more)
	return r.open(entry, more, nil)
}

// open claims an entry, and writes the line that announces its steps.
func (r *Runner) open(entry Entry, line record, progress func(Progress)) (*run, error) {
	journal := r.options.Journal
	unlock, err := journal.storage.claim(entry.ID)
	if err != nil {
		return nil, fmt.Errorf("cannot write the journal: %w; nothing was changed", err)
	}
	if err := journal.write(line); err != nil {
		unlock()
		return nil, fmt.Errorf("%w; nothing was changed", err)
	}
	return &run{Runner: r, entry: entry, progress: progress, unlock: unlock}, nil
}

// end closes the entry, unless an outcome is unknown: then the next start looks into it.
func (r *run) end() {
	if !r.entry.Ended && r.entry.count(Unknown) == 0 {
		// If this line is lost, the next start only checks the entry again.
		r.entry.Ended = r.options.Journal.write(record{ID: r.entry.ID, End: true}) == nil
	}
	r.unlock()
}

func (r *run) note(news stepNews) error {
	line := record{ID: r.entry.ID, Step: &news}
	err := r.options.Journal.write(line)
	if err == nil || news.State != Unknown { // a write that could not be announced is not sent
		r.entry.learn(line)
	}
	return err
}

func (r *run) report(format string, args ...any) {
	if r.progress != nil {
		r.progress(Progress{Done: r.entry.count(Applied), Total: len(r.entry.Steps), Text: fmt.Sprintf(format, args...)})
	}
}

// all makes the operations in order. An eviction that a budget refuses does not hold up the others:
// it is tried again after them, until WaitTimeout is over.
func (r *run) all(ctx context.Context) error {
	deadline := time.Now().Add(r.options.WaitTimeout)
	var told []string
	for {
		var refusals []string
		for i, step := range r.entry.Steps {
			if step.State == Applied {
				continue
			}
			err := r.one(ctx, i)
			if why, refused := budgetRefusal(err); refused {
				refusals = append(refusals, fmt.Sprintf("%s cannot be evicted. %s", step.Target, why))
			} else if err != nil {
				return fmt.Errorf("could not %s %s: %w", step.Verb, step.Target, err)
			}
		}
		if len(refusals) == 0 {
			return nil
		}
		for _, refusal := range refusals {
			if !slices.Contains(told, refusal) {
				r.report("waiting: %s", refusal)
			}
		}
		told = refusals
		if time.Now().After(deadline) || r.pauseForBudget(ctx) != nil {
			return errors.New(strings.Join(refusals, "; "))
		}
	}
}

func (r *run) pauseForBudget(ctx context.Context) error {
	const pauses = 4 // a replacement pod takes seconds to become ready
	for range pauses {
		if err := r.pause(ctx); err != nil {
			return err
		}
	}
	return nil
}

// one makes one operation, between a line that announces it and a line that says how it went.
func (r *run) one(ctx context.Context, i int) error {
	op := r.entry.Steps[i].Operation
	if err := r.awaitController(ctx, op); err != nil {
		return err
	}
	if err := r.note(stepNews{Index: i, State: Unknown}); err != nil {
		return err
	}
	news, err := r.write(ctx, op)
	news.Index, news.Owning = i, news.Owning && r.entry.Fix != labFix
	// A lost line costs little here: the announcement stands, and no further step gets past its own.
	_ = r.note(news)
	r.releaseStep(ctx, i)
	if news.State == Applied {
		r.report("done: %s", op)
	}
	return err
}

// awaitController waits until a workload's controller has seen its new template. A pod that is
// deleted before then comes back with the old one.
func (r *run) awaitController(ctx context.Context, op plan.Operation) error {
	changed := slices.ContainsFunc(r.entry.Steps, func(step Step) bool { return step.Verb == plan.Change && step.Target == op.Serves })
	if !changed || !plan.KeepsPodsRunning(op.Serves) {
		return ctx.Err()
	}
	for deadline := time.Now().Add(r.options.WaitTimeout); ; {
		workload, err := r.client.Get(ctx, op.Serves)
		if err == nil {
			if observed, _ := observedPath.Get(workload.Object).(int64); observed >= workload.GetGeneration() {
				return nil
			}
		}
		if time.Now().After(deadline) {
			return errors.Join(fmt.Errorf("the controller of %s has not taken up the change", op.Serves.Short()), err)
		}
		if err := r.pause(ctx); err != nil {
			return err
		}
	}
}
