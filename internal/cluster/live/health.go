package live

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilnet "k8s.io/apimachinery/pkg/util/net"

	"github.com/podmend/podmend/internal/cluster"
)

// health turns what the heartbeat and the reflectors report into one cluster.Connection.
type health struct {
	store *cluster.Store
	heard atomicTime
	// lost fires when the connection looks dead, and back when the server answers again.
	lost, back broadcast

	mu        sync.Mutex
	problems  map[string]string // by reporter
	published cluster.Connection
}

const heartbeatReporter = "heartbeat"

func newHealth(store *cluster.Store) *health {
	return &health{store: store, problems: map[string]string{}}
}

// report records a reporter's problem, or with "" that it has none. It tells whether it had one before.
func (h *health) report(reporter, problem string) (had bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	_, had = h.problems[reporter]
	delete(h.problems, reporter)
	if problem != "" {
		h.problems[reporter] = problem
	}

	next := h.published
	next.Problem = cmp.Or(h.problems[heartbeatReporter], h.problems[cluster.Pods.Name])
	if next.Problem == "" && len(h.problems) > 0 {
		first := slices.Min(slices.Collect(maps.Keys(h.problems)))
		next.Problem = first + " objects are not updating: " + h.problems[first]
	}
	// The time stands still during a problem, so that it tells how old the view is.
	if h.published.Problem == "" && next.Problem != "" || next.LastHeard.IsZero() {
		next.LastHeard = h.heard.time()
	}
	if next.Problem != h.published.Problem {
		slog.Debug("connection", "healthy", next.Problem == "", "reporter", reporter)
	}
	if next != h.published {
		h.published = next
		h.store.SetConnection(next)
	}
	return had
}

// troubled reports whether the server is known not to answer.
func (h *health) troubled() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.problems[heartbeatReporter] != ""
}

// heartbeat asks the server for a sign of life, since a watch on a dead connection is merely quiet.
func (s *Source) heartbeat(ctx context.Context) {
	for {
		pause(ctx, s.options.Timeout/4, nil)
		err := s.beat(ctx)
		switch {
		case ctx.Err() != nil:
			return
		case err == nil:
			if s.health.report(heartbeatReporter, "") {
				s.health.back.notify()
			}
		case errors.As(err, new(idleTimeout)):
			s.health.report(heartbeatReporter, s.explain(err))
			s.health.lost.notify()
			// With the watches ended the connection falls idle, and the next beat can dial anew.
			pause(ctx, s.options.Timeout/100, nil)
			utilnet.CloseIdleConnectionsFor(s.api.http.Transport)
		default:
			s.health.report(heartbeatReporter, s.explain(err))
		}
	}
}

func (s *Source) beat(ctx context.Context) error {
	began := time.Now()
	ctx, watchdog := withWatchdog(ctx, s.options.Timeout*7/10, 1, nil)
	defer watchdog.stop()
	err := watchdog.explain(s.api.typed.Get().MaxRetries(0).AbsPath("/version").Do(ctx).Error())
	busy := errors.As(err, new(idleTimeout)) && s.health.heard.time().After(began)
	if busy || apierrors.IsForbidden(err) || apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// A broadcast wakes whoever is waiting when it fires.
type broadcast struct {
	mu      sync.Mutex
	waiters chan struct{}
}

// next gives a channel that the next notify closes.
func (b *broadcast) next() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.waiters == nil {
		b.waiters = make(chan struct{})
	}
	return b.waiters
}

func (b *broadcast) notify() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.waiters != nil {
		close(b.waiters)
		b.waiters = nil
	}
}
