// Package triage keeps findings current: it runs the guides over a source, fetches what they ask
// for, and sees a repair through from apply to verdict.
package triage

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

const (
	// tick is how often time alone may change a diagnosis.
	tick = time.Second
	// shortestRest lets a burst of updates share one pass.
	shortestRest = 210 * time.Millisecond
	longestRest  = 1500 * time.Millisecond
	// restPerPod makes a large cluster, which changes all the time, wait longer for its next pass.
	restPerPod = 50 * time.Microsecond
	// glanceGap is how often Glance looks for changes that have not been diagnosed yet.
	glanceGap = 70 * time.Millisecond
)

// State is the cluster and its diagnosis at one moment. Nothing in it ever changes.
type State struct {
	View     *cluster.View
	Findings []finding.Finding
	// Needs are the logs and ConfigMap data that the diagnosis uses.
	Needs []cluster.Need
	// Settled says that every list is in and every walk has what it asked for.
	Settled  bool
	Sequence uint64
}

// Finding finds a finding by its id.
func (s State) Finding(id string) (finding.Finding, bool) {
	at := slices.IndexFunc(s.Findings, func(f finding.Finding) bool { return f.ID == id })
	if at < 0 {
		return finding.Finding{}, false
	}
	return s.Findings[at], true
}

// Session diagnoses one cluster for as long as it runs. It is safe for concurrent use.
type Session struct {
	source  cluster.Source
	library *guides.Library
	fetcher *fetcher

	mu    sync.Mutex
	state State
	// newer is closed when state is replaced.
	newer chan struct{}
	// checks are the results of active checks so far.
	checks []cluster.Checked
}

// New makes a Session; nothing happens until Run.
func New(source cluster.Source, library *guides.Library) *Session {
	source.Store().Ask(library.Kinds()...)
	return &Session{
		source:  source,
		library: library,
		fetcher: newFetcher(source),
		state:   State{View: source.Store().View()},
		newer:   make(chan struct{}),
	}
}

// Source is where the Session's cluster comes from.
func (s *Session) Source() cluster.Source { return s.source }

// Library holds the guides that the Session walks.
func (s *Session) Library() *guides.Library { return s.library }

// Run runs the source and diagnoses each change, until ctx ends.
func (s *Session) Run(ctx context.Context) {
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer stop() // so that a panic in a probe reaches the caller instead of waiting for ever
	background.Go(func() {
		defer utilruntime.HandleCrash() // lets a UI restore the terminal first
		s.source.Run(ctx)
	})
	background.Go(func() { s.fetcher.run(ctx) })

	store, scanner := s.source.Store(), guides.NewScanner(s.library)
	sampler := &sampler{fetcher: s.fetcher}
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		began := time.Now()
		view := store.View()
		report := scanner.Scan(view)
		s.fetcher.want(view, report.Needs)
		sampled := sampler.firstRound(view, began)
		sampler.renew(view, began)
		state := State{View: view, Findings: report.Findings, Needs: report.Needs, Settled: report.Settled && sampled}
		s.publish(state)
		select {
		case <-ctx.Done():
			return
		case <-time.After(restAfter(state, time.Since(began))):
		}
		select {
		case <-ctx.Done():
			return
		case <-store.Changed():
		case <-ticker.C:
		}
	}
}

// restAfter gives the pause after a pass. Resting for longer than the pass took leaves most of a core to others, even in a storm.
func restAfter(state State, took time.Duration) time.Duration {
	if state.View.Mode == cluster.Saved {
		return time.Millisecond
	}
	rest := max(shortestRest, 2*took)
	if state.Settled {
		rest = max(rest, time.Duration(state.View.Count(cluster.Pods.Kind))*restPerPod)
	}
	return min(rest, longestRest)
}

func (s *Session) publish(state State) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state.Sequence = s.state.Sequence + 1
	s.state = state
	close(s.newer)
	s.newer = make(chan struct{})
}

// State gives the latest state.
func (s *Session) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

// Next waits for a state newer than after; one comes at least every second or two.
// When ctx ends it gives the latest state with the error.
func (s *Session) Next(ctx context.Context, after State) (State, error) {
	for {
		s.mu.Lock()
		state, newer := s.state, s.newer
		s.mu.Unlock()
		if state.Sequence > after.Sequence {
			return state, nil
		}
		select {
		case <-ctx.Done():
			return state, context.Cause(ctx)
		case <-newer:
		}
	}
}

// Glance is Next for a screen, whose rows must not wait for the diagnosis. It also returns when an object has changed in a way that
// matters to the screen, so its View may be newer than its Findings. Judge nothing by it.
func (s *Session) Glance(ctx context.Context, after State, matters func(before, after cluster.Object) bool) (State, error) {
	for store := s.source.Store(); ; {
		waiting, cancel := context.WithTimeout(ctx, glanceGap)
		state, _ := s.Next(waiting, after)
		if cancel(); ctx.Err() != nil {
			return state, context.Cause(ctx)
		}
		diagnosed := state.Sequence > after.Sequence
		if !diagnosed || after.View.Newer(state.View) {
			state.View = after.View
		}
		if store.Unshown(state.View, matters) {
			state.View = store.View()
		} else if !diagnosed {
			continue
		}
		return state, nil
	}
}

// Settle waits for a settled state. When ctx ends it gives the latest state with the error.
func (s *Session) Settle(ctx context.Context) (State, error) {
	state := s.State()
	for !state.Settled {
		var err error
		if state, err = s.Next(ctx, state); err != nil {
			return state, err
		}
	}
	return state, nil
}

// Walk follows a guide on the latest state without blocking. If it is Pending, what it lacks has
// been asked for: walk again on the next state.
func (s *Session) Walk(start guides.Start) guides.Walk {
	state := s.State()
	walk, reads := s.library.Walk(state.View, start)
	s.fetcher.want(state.View, reads.Needs())
	// One walk sees one symptom; the scan's finding holds all that the same cause reaches.
	if walk.Finding != nil && len(start.Replies) == 0 {
		if whole, ok := state.wholeOf(*walk.Finding); ok {
			walk.Finding = &whole
		}
	}
	return walk
}

// WalkToEnd is Walk, but waits for the logs and lists that the walk lacks.
func (s *Session) WalkToEnd(ctx context.Context, start guides.Start) (guides.Walk, error) {
	for {
		state, walk := s.State(), s.Walk(start)
		if !walk.Pending {
			return walk, nil
		}
		if _, err := s.Next(ctx, state); err != nil {
			return walk, err
		}
	}
}

// wholeOf finds the scan's finding for what one walk found. Where a subject has the same cause twice, the details tell which.
func (s State) wholeOf(part finding.Finding) (finding.Finding, bool) {
	for _, f := range s.Findings {
		if strings.HasPrefix(f.ID, part.ID+":") && maps.Equal(f.Details, part.Details) {
			return f, true
		}
	}
	return s.Finding(part.ID)
}
