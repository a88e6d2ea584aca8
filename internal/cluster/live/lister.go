package live

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"slices"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/podmend/podmend/internal/cluster"
)

// publishGap gathers a burst of changes into one Listing.
const publishGap = 100 * time.Millisecond

// A lister keeps one server-side Table current.
type lister struct {
	*Source
	kind      cluster.APIResource
	namespace string
	publish   func(cluster.Listing)

	listing cluster.Listing
	// listed is whether the rows are a whole list, however old.
	listed bool
	// version is where the watch begins; it is empty if there can be none.
	version string
}

// List implements cluster.Lister with a paged list and a watch. A kind that cannot be watched is listed again and again.
func (s *Source) List(ctx context.Context, kind cluster.APIResource, namespace string, publish func(cluster.Listing)) {
	l := &lister{Source: s, kind: kind, namespace: namespace, publish: publish}
	for ctx.Err() == nil {
		began := time.Now()
		err := l.list(ctx)
		// The longer a list takes, the longer the server is left alone.
		rested := time.Now().Add(s.options.Timeout/2 + min(10*time.Since(began), 6*s.options.Timeout))
		if err != nil && ctx.Err() == nil {
			l.fail(err)
		} else if err == nil && l.version != "" {
			err = l.watch(ctx)
		}
		slog.Debug("table", "kind", kind.String(), "namespace", namespace, "rows", len(l.listing.Rows), "error", err)
		pause(ctx, time.Until(rested), s.health.back.next())
	}
}

func (l *lister) send() {
	listing := l.listing
	listing.Rows = slices.Clone(listing.Rows)
	l.publish(listing)
}

func (l *lister) fail(err error) {
	switch {
	case apierrors.IsForbidden(err):
		l.listing, l.listed = cluster.Listing{Coverage: cluster.Coverage{State: cluster.Forbidden}}, false
	case apierrors.IsNotFound(err):
		gone := cluster.Coverage{State: cluster.Failed, Why: "the server does not serve them"}
		l.listing, l.listed = cluster.Listing{Coverage: gone}, false
	case apierrors.IsTooManyRequests(err): // also the answer of a cache that a dead conversion webhook keeps from filling
		l.listing.Coverage = cluster.Coverage{State: cluster.Failed, Why: "the API server turns the request away (429): " + err.Error()}
	default:
		l.listing.Coverage = cluster.Coverage{State: cluster.Failed, Why: l.explain(err)}
	}
	l.send()
}

// list shows the first list page by page, and swaps a later one in whole.
func (l *lister) list(ctx context.Context) error {
	next := cluster.Listing{Coverage: cluster.Coverage{State: cluster.Loading}}
	for limit, from := firstPage, ""; ; limit = laterPages {
		page, err := l.fetch(ctx, limit, from)
		if err != nil {
			return err
		}
		if from == "" {
			next.Columns = page.Columns
		}
		from = page.Metadata.Continue
		next.Rows = append(next.Rows, page.listed(len(next.Columns))...)
		next.Truncated = len(next.Rows) > cluster.MostListed
		next.Rows = next.Rows[:min(len(next.Rows), cluster.MostListed)]
		done := from == "" || next.Truncated
		if done {
			next.Coverage, l.listed, l.version = cluster.Coverage{State: cluster.Complete}, true, ""
			if page.printed() && !l.kind.Unwatchable {
				l.version = page.Metadata.ResourceVersion
			}
		}
		if done || !l.listed {
			slices.SortFunc(next.Rows, (*cluster.ListedObject).Compare)
			l.listing = next
			l.send()
		}
		if done {
			return nil
		}
	}
}

// fetch reads a page. Silence is reported early but borne for longer, as a reflector does.
func (l *lister) fetch(ctx context.Context, limit int, from string) (table, error) {
	ctx, watchdog := withWatchdog(ctx, l.options.Timeout, 6, l.fail)
	defer watchdog.stop()
	request := l.api.tableRequest(l.kind, l.namespace).Param("limit", strconv.Itoa(limit))
	if from != "" {
		request.Param("continue", from)
	}
	result := request.Do(ctx)
	if err := watchdog.explain(result.Error()); err != nil {
		return table{}, err
	}
	body, _ := result.Raw()
	return decodeTable(body)
}

// watch applies changes for a while. Cells such as "3 (2m ago)" grow old with no event, so a new list must follow.
func (l *lister) watch(ctx context.Context) error {
	span := time.Minute + time.Duration(len(l.listing.Rows))*10*time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, span+l.options.Timeout)
	defer cancel()
	lost := l.health.lost.next()
	ctx, watchdog := withWatchdog(ctx, l.options.Timeout, 1, nil)
	defer watchdog.stop()
	body, err := l.api.tableRequest(l.kind, l.namespace).Param("watch", "true").Param("resourceVersion", l.version).
		Param("timeoutSeconds", strconv.Itoa(int(span.Seconds()))).Stream(ctx)
	if err != nil {
		return watchdog.explain(err)
	}
	watchdog.disarm()
	defer body.Close()

	var due <-chan time.Time
	defer func() {
		if due != nil {
			l.send()
		}
	}()
	for events := watchEvents(ctx, body); ; {
		select {
		case <-lost:
			return errCut
		case <-due:
			due = nil
			l.send()
		case event, open := <-events:
			if !open || watch.EventType(event.Type) == watch.Error {
				return nil
			}
			if err := l.apply(event); err != nil {
				return err
			}
			if due == nil {
				due = time.After(publishGap)
			}
		}
	}
}

func watchEvents(ctx context.Context, body io.Reader) <-chan metav1.WatchEvent {
	events := make(chan metav1.WatchEvent)
	go func() {
		defer utilruntime.HandleCrash() // lets a UI restore the terminal first
		defer close(events)
		for decoder := json.NewDecoder(body); ; {
			var event metav1.WatchEvent
			if decoder.Decode(&event) != nil {
				return
			}
			select {
			case events <- event:
			case <-ctx.Done():
				return
			}
		}
	}()
	return events
}

func (l *lister) apply(event metav1.WatchEvent) error {
	changed, err := decodeTable(event.Object.Raw)
	if err != nil {
		return err
	}
	for _, row := range changed.listed(len(l.listing.Columns)) {
		rows := l.listing.Rows
		switch at, held := slices.BinarySearchFunc(rows, row, (*cluster.ListedObject).Compare); {
		case watch.EventType(event.Type) == watch.Deleted:
			if held {
				l.listing.Rows = slices.Delete(rows, at, at+1)
			}
		case held:
			rows[at] = row
		case len(rows) < cluster.MostListed:
			l.listing.Rows = slices.Insert(rows, at, row)
		default:
			l.listing.Truncated = true
		}
	}
	return nil
}
