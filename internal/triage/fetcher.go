package triage

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/util/workqueue"

	"github.com/podmend/podmend/internal/cluster"
)

const (
	fetchWorkers = 6
	fetchTimeout = 8 * time.Second
	tailLines    = 200
	longestLine  = 4096
	// mostFetched bounds the requests and the memory that a storm of failing pods can cost.
	mostFetched = 300
	// Pods that look well have an allowance of their own, so that mere suspicions cannot crowd out a crash.
	mostFetchedOfWell = 100
	// A running container's log and a failed fetch are read again after refetchAfter.
	refetchAfter = 20 * time.Second
	forgetAfter  = time.Minute
)

// fetcher answers the Needs of walks, and keeps each answer while some walk still uses it.
type fetcher struct {
	source cluster.Source
	queue  workqueue.TypedInterface[cluster.Need]

	mu      sync.Mutex
	entries map[cluster.Need]*fetch
	// granted counts the entries that are fetched, by whether their pod looks well.
	granted map[bool]int
	sweptAt time.Time
}

type fetch struct {
	wantedAt time.Time
	// staleAt is when to fetch again; it is zero while a fetch is under way, and for a final answer.
	staleAt       time.Time
	granted, well bool
}

func (e *fetch) allowance() int {
	if e.well {
		return mostFetchedOfWell
	}
	return mostFetched
}

func newFetcher(source cluster.Source) *fetcher {
	return &fetcher{source: source, queue: workqueue.NewTyped[cluster.Need](), entries: map[cluster.Need]*fetch{}, granted: map[bool]int{}}
}

func (f *fetcher) want(view *cluster.View, needs []cluster.Need) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	for _, need := range needs {
		entry, known := f.entries[need]
		if !known {
			pod, ok := view.Get(need.Ref).(*corev1.Pod)
			entry = &fetch{well: !ok || need.Running && cluster.Ready(pod)}
			f.entries[need] = entry
		}
		entry.wantedAt = now
		switch {
		case !entry.granted && (f.granted[entry.well] < entry.allowance() || view.Mode == cluster.Saved || need.Container == ""):
			entry.granted = true
			f.granted[entry.well]++
			f.queue.Add(need)
		case !known:
			f.source.Store().Supply(need, cluster.Fetched{Coverage: cluster.Coverage{State: cluster.Failed, Why: "not read: too many logs are wanted at once"}})
		case !entry.staleAt.IsZero() && now.After(entry.staleAt) && view.Mode != cluster.Saved:
			entry.staleAt = time.Time{}
			f.queue.Add(need)
		}
	}
	if now.Sub(f.sweptAt) > forgetAfter/4 {
		f.sweep(now)
	}
}

func (f *fetcher) sweep(now time.Time) {
	f.sweptAt = now
	for need, entry := range f.entries {
		if now.Sub(entry.wantedAt) > forgetAfter {
			delete(f.entries, need)
			if entry.granted {
				f.granted[entry.well]--
			}
		}
	}
	f.source.Store().Forget(func(need cluster.Need) bool { return f.entries[need] == nil })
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
	limited, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	read := f.readLog
	if need.Container == "" {
		read = f.readConfigMap
	}
	fetched, err := read(limited, need)
	if ctx.Err() != nil {
		return
	}
	fetched.Coverage = coverageOf(err)
	f.source.Store().Supply(need, fetched)

	f.mu.Lock()
	defer f.mu.Unlock()
	if entry := f.entries[need]; entry != nil && (need.Running || fetched.State == cluster.Failed) {
		entry.staleAt = time.Now().Add(refetchAfter)
	}
}

func coverageOf(err error) cluster.Coverage {
	switch {
	case err == nil:
		return cluster.Coverage{State: cluster.Complete}
	case errors.Is(err, cluster.ErrNotCaptured):
		return cluster.Coverage{State: cluster.NotCaptured}
	case apierrors.IsForbidden(err):
		return cluster.Coverage{State: cluster.Forbidden}
	case errors.Is(err, context.DeadlineExceeded):
		return cluster.Coverage{State: cluster.Failed, Why: "no answer in " + fetchTimeout.String()}
	}
	return cluster.Coverage{State: cluster.Failed, Why: err.Error()}
}

func (f *fetcher) readLog(ctx context.Context, need cluster.Need) (cluster.Fetched, error) {
	stream, err := f.source.Log(ctx, cluster.LogRequest{
		Namespace: need.Ref.Namespace, Pod: need.Ref.Name, Container: need.Container, Previous: need.Previous, TailLines: tailLines,
	})
	if err != nil {
		return cluster.Fetched{}, err
	}
	defer func() { _ = stream.Close() }()
	lines, err := lastLines(stream)
	// The kubelet reports a log that was rotated away as the body of a successful reply.
	if len(lines) > 0 && strings.HasPrefix(lines[0], "unable to retrieve container logs for ") {
		return cluster.Fetched{}, errors.New("the node no longer has this log")
	}
	return cluster.Fetched{Lines: lines}, err
}

// lastLines reads a log to its end, where the cause of a crash is, keeping only the start of a long line.
func lastLines(log io.Reader) ([]string, error) {
	var lines []string
	reader := bufio.NewReaderSize(log, longestLine)
	for continued := false; ; {
		part, more, err := reader.ReadLine()
		switch {
		case errors.Is(err, io.EOF):
			return lines, nil
		case err != nil:
			return nil, err
		case !continued:
			lines = append(lines[max(len(lines)+1-tailLines, 0):], string(part))
		}
		continued = more
	}
}

func (f *fetcher) readConfigMap(ctx context.Context, need cluster.Need) (cluster.Fetched, error) {
	object, err := f.source.Whole(ctx, need.Ref)
	if err != nil {
		return cluster.Fetched{}, err
	}
	data, _, _ := unstructured.NestedStringMap(object.Object, "data")
	if data == nil {
		data = map[string]string{}
	}
	binary, _, _ := unstructured.NestedStringMap(object.Object, "binaryData")
	for key := range binary {
		data[key] = ""
	}
	return cluster.Fetched{Data: data}, nil
}
