package live

import (
	"cmp"
	"context"
	"sync"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

const (
	// The first page is small, so that something is on screen at once.
	firstPage, laterPages = 250, 2000
	// mostCached is the most objects that are asked for in one reply, which an older server builds whole before it sends any.
	mostCached = 60_000
)

func (r *reflector) list(ctx context.Context) error {
	firstTry := !r.listed && r.failures == 0
	var seen map[finding.Ref]bool // nil while there can be nothing to sweep
	if !firstTry {
		seen = map[finding.Ref]bool{}
	}
	r.interner.Reset(r.kind)
	// One page is stored while the server prepares the next.
	var storing sync.WaitGroup
	for limit, from := firstPage, ""; ; limit = laterPages {
		page, err := r.fetch(ctx, limit, from)
		storing.Wait()
		if err != nil {
			return err
		}
		if !r.listed {
			r.cover(cluster.Coverage{State: cluster.Loading})
		}
		r.release()
		// A cache may lag, which the watch makes up for. A later list must not go back in time, so it is read in pages.
		if firstTry && from == "" && page.inProtobuf && page.remaining > laterPages && page.remaining <= mostCached {
			r.put(page.objects...)
			seen = map[finding.Ref]bool{}
			if page, err = r.fetchCached(ctx, seen); err != nil {
				return err
			}
		}
		note(seen, page.objects...)
		if from = page.next; from != "" {
			storing.Go(func() {
				defer utilruntime.HandleCrash() // lets a UI restore the terminal first
				r.put(page.objects...)
			})
			continue
		}
		r.put(page.objects...)
		if seen != nil {
			r.sweep(seen)
		}
		r.listed, r.version = true, cmp.Or(page.resourceVersion, "0")
		r.health.report(r.kind.Name, "")
		r.cover(cluster.Coverage{State: cluster.Complete})
		return nil
	}
}

func note(seen map[finding.Ref]bool, objects ...cluster.Object) {
	for _, object := range objects {
		if seen != nil {
			seen[cluster.RefOf(object)] = true
		}
	}
}

// fetch reads a page. Silence is reported early but borne for long, since an overloaded server may yet answer.
func (r *reflector) fetch(ctx context.Context, limit int, from string) (page, error) {
	ctx, watchdog := withWatchdog(ctx, r.options.Timeout, 6, r.fail)
	defer watchdog.stop()
	page, err := r.api.list(ctx, r.kind, r.namespace, limit, from)
	return page, watchdog.explain(err)
}

// fetchCached stores the objects as they come, and gives a page with none.
func (r *reflector) fetchCached(ctx context.Context, seen map[finding.Ref]bool) (page, error) {
	ctx, watchdog := withWatchdog(ctx, r.options.Timeout, 6, r.fail)
	defer watchdog.stop()
	var batch []cluster.Object
	position, err := r.api.listCached(ctx, r.kind, r.namespace, func(object cluster.Object) {
		r.shrink(object)
		note(seen, object)
		if batch = append(batch, object); len(batch) == laterPages {
			r.store.Put(batch...)
			batch = nil
		}
	})
	r.store.Put(batch...)
	return page{next: position.Continue, resourceVersion: position.ResourceVersion}, watchdog.explain(err)
}

func (r *reflector) put(objects ...cluster.Object) {
	for _, object := range objects {
		r.shrink(object)
	}
	r.store.Put(objects...)
}

func (r *reflector) shrink(object cluster.Object) {
	cluster.Trim(object)
	r.interner.Share(object)
}

// sweep deletes the objects that went while we were not watching.
func (r *reflector) sweep(keep map[finding.Ref]bool) {
	view := r.store.View()
	for _, namespace := range view.NamespacesOf(r.kind) {
		for _, object := range view.Objects(r.kind, namespace) {
			if ref := cluster.RefOf(object); !keep[ref] {
				r.store.Delete(ref)
			}
		}
	}
}
