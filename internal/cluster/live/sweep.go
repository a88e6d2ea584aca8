package live

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
)

// The budget for custom kinds, which docs/custom-resources.md states.
const (
	firstSweepRequests = 16
	// mostWatches is how many kinds with objects are watched. Those that are large or have trouble may take spareWatches more.
	mostWatches, spareWatches = 40, 20
)

// A sweeper keeps every custom kind current, with one list of each at the start. After that it watches a few of those
// that have objects, and lists the rest in turn.
type sweeper struct {
	*Source
	// found brings the kinds from each discovery, and hints those that an event was about.
	found chan []cluster.APIResource
	hints chan schema.GroupKind
	// turn ticks once for each request that may be made after the first sweep.
	turn *time.Ticker

	mu      sync.Mutex
	kinds   map[schema.GroupKind]*sweptKind
	watches int
}

// sweptKind is one custom kind. The fields below busy belong to whoever has set that.
type sweptKind struct {
	cluster.APIResource
	namespace string
	// installed is when it was discovered, unless that was at the start.
	installed time.Time
	hinted    bool
	answered  bool
	busy      bool

	packer   cluster.Packer
	readAt   time.Time
	state    cluster.CoverageState
	count    int
	troubled bool
	version  string
}

func (s *Source) newSweeper() *sweeper {
	return &sweeper{
		Source: s, found: make(chan []cluster.APIResource, 1), hints: make(chan schema.GroupKind, 64),
		kinds: map[schema.GroupKind]*sweptKind{},
	}
}

func (s *sweeper) run(ctx context.Context) {
	var readers sync.WaitGroup
	defer readers.Wait()
	s.turn = time.NewTicker(s.options.Timeout / 50)
	defer s.turn.Stop()
	start := func(kind *sweptKind, first bool, listed func()) {
		readers.Go(func() {
			defer utilruntime.HandleCrash() // lets a UI restore the terminal first
			s.read(ctx, kind, first, listed)
		})
	}
	select {
	case <-ctx.Done():
		return
	case kinds := <-s.found:
		pause(ctx, s.options.Timeout, s.podsListed) // they should not have to share the server, or a thin link
		s.firstSweep(ctx, s.add(kinds, time.Time{}), start)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case kinds := <-s.found:
			s.add(kinds, time.Now())
			s.store.CoverSweep(cluster.Coverage{State: cluster.Complete})
		case hinted := <-s.hints:
			s.hint(hinted)
		case <-s.turn.C:
			if kind := s.mostOverdue(); kind != nil {
				start(kind, false, func() {})
			}
		}
	}
}

// add takes on the kinds that are new and worth reading, and returns them.
func (s *sweeper) add(discovered []cluster.APIResource, installed time.Time) (added []*sweptKind) {
	view := s.store.View()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, resource := range discovered {
		_, watched := cluster.KindFor(resource.GroupKind())
		asked := view.Asked(resource)
		passedOver := resource.Builtin() || resource.Unwatchable || resource.Group == definitionsGroup ||
			custom.Unread(resource.Group, resource.Kind)
		if known := s.kinds[resource.GroupKind()]; watched || resource.Unlisted || passedOver && !asked ||
			known != nil && (known.busy || known.At("") == resource.At("")) {
			continue
		}
		kind := &sweptKind{
			APIResource: resource, namespace: resource.Ref(view.Namespace, "").Namespace,
			packer: cluster.Packer{Extent: cluster.Extent(asked)}, installed: installed,
		}
		s.kinds[resource.GroupKind()], added = kind, append(added, kind)
	}
	return added
}

// definitionsGroup serves the CRDs, whose schemas come to a hundred megabytes in a large cluster.
const definitionsGroup = "apiextensions.k8s.io"

// firstSweep asks for each kind once. It returns when all have answered, or its time is up.
func (s *sweeper) firstSweep(ctx context.Context, kinds []*sweptKind, start func(*sweptKind, bool, func())) {
	for _, kind := range kinds {
		s.cover(kind, cluster.Coverage{State: cluster.Loading})
	}
	allowed := 3 * s.options.Timeout
	limited, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	slots, answers := make(chan struct{}, firstSweepRequests), make(chan struct{}, len(kinds))
	for _, kind := range kinds {
		select {
		case <-limited.Done():
		case slots <- struct{}{}:
			// A kind that hangs gives up its slot, so that a dead webhook with many kinds holds up no other.
			free := sync.OnceFunc(func() { <-slots })
			slow := time.AfterFunc(s.options.Timeout/10, free)
			kind.busy = true
			start(kind, true, func() {
				slow.Stop()
				free()
				answers <- struct{}{}
			})
		}
	}
	for range kinds {
		select {
		case <-limited.Done():
		case <-answers:
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, kind := range kinds {
		if !kind.answered {
			s.cover(kind, cluster.Coverage{State: cluster.Failed, Why: fmt.Sprintf("not read within %s", allowed)})
		}
	}
	s.store.CoverSweep(cluster.Coverage{State: cluster.Complete})
}

func (s *sweeper) cover(kind *sweptKind, coverage cluster.Coverage) {
	s.store.CoverCustom(kind.GroupKind(), kind.namespace, coverage)
}

// read lists a kind, and then watches it if the budget allows.
func (s *sweeper) read(ctx context.Context, kind *sweptKind, first bool, listed func()) {
	wasEmpty := kind.count == 0
	coverage := s.list(ctx, kind, first)
	s.mu.Lock()
	if wasEmpty && kind.count > 0 && !first { // a first route comes with a first Gateway, and must not seem to lack it
		for _, other := range s.kinds {
			other.hinted = other.hinted || other.Group == kind.Group && !other.busy
		}
	}
	if ctx.Err() == nil && (coverage.State != kind.state || !kind.answered) {
		s.cover(kind, coverage)
	}
	kind.state, kind.answered, kind.readAt = coverage.State, true, time.Now()
	allowed := mostWatches
	if kind.troubled || kind.count > customPage {
		allowed += spareWatches
	}
	watching := kind.version != "" && !kind.Unwatchable && (kind.count > 0 || s.young(kind)) && s.watches < allowed
	if watching {
		s.watches++
	}
	s.mu.Unlock()
	listed()

	if watching {
		s.follow(ctx, kind)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if kind.busy = false; watching {
		s.watches--
		kind.hinted = true
	}
}

// young reports whether a kind was installed so lately that its first objects are likely to come.
func (s *sweeper) young(kind *sweptKind) bool {
	return !kind.installed.IsZero() && time.Since(kind.installed) < 60*s.options.Timeout
}

func (s *sweeper) hint(about schema.GroupKind) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if kind := s.kinds[about]; kind != nil && !kind.busy && kind.state == cluster.Complete {
		kind.hinted = true
	}
}

// interval is how often a kind that is not watched should be listed.
func (s *sweeper) interval(kind *sweptKind) time.Duration {
	unit := s.options.Timeout
	switch {
	case kind.hinted:
		return unit / 2
	case kind.state == cluster.Forbidden:
		return 30 * unit
	case kind.troubled || s.young(kind):
		return unit
	case kind.count > 0 || kind.state == cluster.Failed:
		return 3 * unit
	}
	return 5 * unit
}

// mostOverdue picks the kind to list next. Where the budget is too small for all, each waits longer by the same factor.
func (s *sweeper) mostOverdue() *sweptKind {
	if s.health.troubled() {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var chosen *sweptKind
	now, most := time.Now(), 1.0
	for _, kind := range s.kinds {
		if kind.busy {
			continue
		}
		if overdue := float64(now.Sub(kind.readAt)) / float64(s.interval(kind)); overdue >= most {
			chosen, most = kind, overdue
		}
	}
	if chosen != nil {
		chosen.busy, chosen.hinted = true, false
	}
	return chosen
}

// noticed tells the sweeper of an event, which often comes with a change to what it is about.
func (s *sweeper) noticed(about schema.GroupKind) {
	if slices.Contains([]string{"", "apps", "batch"}, about.Group) {
		return
	}
	select {
	case s.hints <- about:
	default:
	}
}
