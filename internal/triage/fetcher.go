package triage

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/util/workqueue"

	"github.com/podmend/podmend/internal/cluster"
)

const (
	fetchWorkers = 6
	// retryAfter is when a failed fetch is tried again.
	retryAfter = 20 * time.Second
	sweepEvery = 15 * time.Second
)

// A quota bounds the requests and the memory that one class of Needs can cost in a storm.
type quota struct {
	name  string
	limit int
}

var (
	failingLogs = &quota{"logs", 300}
	// Pods that look well have a quota of their own, so that mere suspicions cannot crowd out a crash.
	healthyLogs = &quota{"logs", 200 + sampleSize}
	owners      = &quota{"owners", 300}
	unlimited   = &quota{limit: math.MaxInt}
)

func quotaOf(view *cluster.View, need cluster.Need) *quota {
	if view.Mode == cluster.Saved {
		return unlimited
	}
	switch need := need.(type) {
	case cluster.LogNeed:
		if pod, ok := cluster.Pods.Get(view, need.Pod.Namespace, need.Pod.Name); !ok || need.Running && cluster.Ready(pod) {
			if view.Logs() == cluster.AllLogs {
				return unlimited
			}
			return healthyLogs
		}
		return failingLogs
	case cluster.OwnerNeed:
		return owners
	}
	return unlimited
}

// fetcher answers the Needs of walks, and keeps each answer for its Lifetime.
type fetcher struct {
	source cluster.Source
	queue  workqueue.TypedInterface[cluster.Need]

	mu      sync.Mutex
	entries map[cluster.Need]*fetch
	used    map[*quota]int
	sweptAt time.Time
}

type fetch struct {
	quota    *quota
	granted  bool
	wantedAt time.Time
	// staleAt is when to fetch again; it is zero while a fetch is under way, and for a final answer.
	staleAt time.Time
}

func newFetcher(source cluster.Source) *fetcher {
	return &fetcher{source: source, queue: workqueue.NewTyped[cluster.Need](), entries: map[cluster.Need]*fetch{}, used: map[*quota]int{}}
}

func (f *fetcher) want(view *cluster.View, needs []cluster.Need) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	for _, need := range needs {
		entry, known := f.entries[need]
		if !known {
			entry = &fetch{quota: quotaOf(view, need)}
			f.entries[need] = entry
		}
		entry.wantedAt = now
		switch {
		case !entry.granted && f.used[entry.quota] < entry.quota.limit:
			entry.granted = true
			f.used[entry.quota]++
			f.queue.Add(need)
		case !known:
			f.supply(need, failure("not read: too many "+entry.quota.name+" are wanted at once"), 0)
		case !entry.staleAt.IsZero() && now.After(entry.staleAt) && view.Mode != cluster.Saved:
			entry.staleAt = time.Time{}
			f.queue.Add(need)
		}
	}
	if now.Sub(f.sweptAt) > sweepEvery {
		f.sweep(now)
	}
}

func failure(why string) cluster.Fetched {
	return cluster.Fetched{Coverage: cluster.Coverage{State: cluster.Failed, Why: why}}
}

func (f *fetcher) supply(need cluster.Need, fetched cluster.Fetched, took time.Duration) {
	slog.Debug("fetch", "need", fmt.Sprintf("%T%+v", need, need), "result", fetched.State.String(), "duration", took)
	f.source.Store().Supply(need, fetched)
}

func (f *fetcher) sweep(now time.Time) {
	f.sweptAt = now
	for need, entry := range f.entries {
		if now.Sub(entry.wantedAt) > need.Lifetime().Retain {
			delete(f.entries, need)
			if entry.granted {
				f.used[entry.quota]--
			}
		}
	}
	f.source.Store().Forget(func(need cluster.Need) bool { return f.entries[need] == nil && need != cluster.ChecksNeed{} })
}

func (f *fetcher) run(ctx context.Context) {
	var workers sync.WaitGroup
	for range fetchWorkers {
		workers.Go(func() {
			defer utilruntime.HandleCrash()
			for need, done := f.queue.Get(); !done; need, done = f.queue.Get() {
				f.answer(ctx, need)
				f.queue.Done(need)
			}
		})
	}
	<-ctx.Done()
	f.queue.ShutDown()
	workers.Wait()
}

func (f *fetcher) answer(ctx context.Context, need cluster.Need) {
	lifetime, began := need.Lifetime(), time.Now()
	limited, cancel := context.WithTimeout(ctx, lifetime.Timeout)
	defer cancel()
	fetched, err := need.Fetch(limited, f.source)
	if ctx.Err() != nil {
		return
	}
	fetched.Coverage = coverageOf(err, lifetime.Timeout)
	f.supply(need, fetched, time.Since(began))

	refresh := lifetime.Refresh
	if fetched.State == cluster.Failed {
		refresh = retryAfter
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if entry := f.entries[need]; entry != nil && refresh > 0 {
		entry.staleAt = time.Now().Add(refresh)
	}
}

func coverageOf(err error, timeout time.Duration) cluster.Coverage {
	switch {
	case err == nil:
		return cluster.Coverage{State: cluster.Complete}
	case errors.Is(err, cluster.ErrNotCaptured):
		return cluster.Coverage{State: cluster.NotCaptured}
	case apierrors.IsForbidden(err):
		return cluster.Coverage{State: cluster.Forbidden}
	case errors.Is(err, context.DeadlineExceeded):
		return cluster.Coverage{State: cluster.Failed, Why: "no answer in " + timeout.String()}
	}
	return cluster.Coverage{State: cluster.Failed, Why: err.Error()}
}
