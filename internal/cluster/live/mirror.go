package live

import (
	"context"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

const (
	// The first page is small, so that something is on screen at once.
	firstPage, laterPages = 250, 2000
	// quietFailures is how many failures in a row pass as a hiccup.
	quietFailures = 2
	watchSpan     = 5 * time.Minute
)

// A mirror keeps one kind current in the Store.
type mirror struct {
	*Source
	kind      *cluster.Kind
	namespace string

	// waiting are the mirrors to start once this one has had an answer.
	waiting []*mirror
	start   func(*mirror)

	// listed is whether the Store holds a whole list, however old.
	listed bool
	// version is where the watch resumes; it is empty when a list is due.
	version      string
	failures     int
	failingSince time.Time
	replicas     replicas
}

func (s *Source) mirrorOf(kind *cluster.Kind, namespace string) *mirror {
	return &mirror{Source: s, kind: kind, namespace: scopeOf(kind, namespace), replicas: replicas{}}
}

func (m *mirror) run(ctx context.Context) {
	for {
		listing := m.version == ""
		var err error
		if listing {
			err = m.list(ctx)
		} else {
			err = m.watch(ctx)
		}
		switch {
		case ctx.Err() != nil:
			return
		case err == nil:
		case outdated(err):
			m.version = ""
			m.backOff(ctx, err)
		case !listing && (apierrors.IsForbidden(err) || apierrors.IsNotFound(err) || apierrors.IsMethodNotSupported(err)):
			// A list will tell whether the kind is gone, or may be listed but not watched.
			m.version = ""
			m.health.report(m.kind.Name, "")
			pause(ctx, m.options.Patience, nil)
		case apierrors.IsForbidden(err):
			if !m.fallBack() {
				m.settleEmpty(ctx, cluster.Forbidden, nil)
			}
		case apierrors.IsNotFound(err) && m.kind != cluster.Pods.Kind:
			m.settleEmpty(ctx, cluster.Complete, m.newAPI.next())
		default:
			m.backOff(ctx, err)
		}
	}
}

// outdated reports whether the server can no longer resume from where we were.
func outdated(err error) bool {
	return apierrors.IsResourceExpired(err) || apierrors.IsGone(err) ||
		apierrors.HasStatusCause(err, metav1.CauseTypeResourceVersionTooLarge)
}

func (m *mirror) list(ctx context.Context) error {
	var seen map[finding.Ref]bool // nil on a first try, which has nothing to sweep
	if m.listed || m.failures > 0 {
		seen = map[finding.Ref]bool{}
	}
	clear(m.replicas)
	// One page is stored while the server prepares the next.
	var storing sync.WaitGroup
	for limit, from := firstPage, ""; ; limit = laterPages {
		page, err := m.fetch(ctx, limit, from)
		storing.Wait()
		if err != nil {
			return err
		}
		if !m.listed {
			m.cover(cluster.Coverage{State: cluster.Loading})
		}
		m.release()
		if seen != nil {
			for _, object := range page.objects {
				seen[cluster.RefOf(object)] = true
			}
		}
		if from = page.next; from != "" {
			storing.Go(func() {
				defer utilruntime.HandleCrash() // lets a UI restore the terminal first
				m.put(page.objects...)
			})
			continue
		}
		m.put(page.objects...)
		if seen != nil {
			m.sweep(seen)
		}
		m.listed, m.version = true, page.resourceVersion
		if m.version == "" {
			m.version = "0"
		}
		m.health.report(m.kind.Name, "")
		m.cover(cluster.Coverage{State: cluster.Complete})
		return nil
	}
}

// fetch reads a page. Silence is reported early but borne for long, since an overloaded server may yet answer.
func (m *mirror) fetch(ctx context.Context, limit int, from string) (page, error) {
	ctx, alarm := withAlarm(ctx, m.options.Patience, 6, m.fail)
	defer alarm.stop()
	page, err := m.api.list(ctx, m.kind, m.namespace, limit, from)
	return page, alarm.blame(err)
}

func (m *mirror) watch(parent context.Context) error {
	span := wait.Jitter(watchSpan, 1)
	ctx, cancel := context.WithTimeout(parent, span+m.options.Patience)
	defer cancel()
	go func(lost <-chan struct{}) {
		select {
		case <-lost:
			cancel()
		case <-ctx.Done():
		}
	}(m.health.lost.next())

	opening, alarm := withAlarm(ctx, m.options.Patience, 1, nil)
	defer alarm.stop()
	began := time.Now()
	stream, err := m.api.watch(opening, m.kind, m.namespace, m.version, span)
	if err = alarm.blame(err); err != nil {
		return err
	}
	alarm.disarm()
	defer stream.Stop()

	// client-go gives a closed stream, not an error, for a connection that drops at once.
	proven := time.After(m.options.Patience / 20)
	for {
		select {
		case <-proven:
			m.failures, m.failingSince = 0, time.Time{}
			m.health.report(m.kind.Name, "")
		case event, open := <-stream.ResultChan():
			if !open && time.Since(began) < m.options.Patience/20 {
				return errCut
			}
			if !open || ctx.Err() != nil {
				return nil
			}
			if err := m.apply(event); err != nil {
				return err
			}
		}
	}
}

func (m *mirror) apply(event watch.Event) error {
	if event.Type == watch.Error {
		return apierrors.FromObject(event.Object)
	}
	object, err := asKind(m.kind, event.Object)
	if err != nil {
		return err
	}
	if version := object.GetResourceVersion(); version != "" {
		m.version = version
	}
	switch event.Type {
	case watch.Added, watch.Modified:
		m.put(object)
	case watch.Deleted:
		m.replicas.forget(object)
		m.store.Delete(cluster.RefOf(object))
	}
	if event.Type == watch.Added && m.kind == cluster.APIServices.Kind {
		m.newAPI.ring()
	}
	return nil
}

func (m *mirror) put(objects ...cluster.Object) {
	for _, object := range objects {
		cluster.Trim(object)
		m.replicas.share(object)
	}
	m.store.Put(objects...)
}

// sweep deletes the objects that went while we were not watching.
func (m *mirror) sweep(keep map[finding.Ref]bool) {
	view := m.store.View()
	for _, namespace := range view.NamespacesOf(m.kind) {
		for _, object := range view.Objects(m.kind, namespace) {
			if ref := cluster.RefOf(object); !keep[ref] {
				m.store.Delete(ref)
			}
		}
	}
}

func (m *mirror) cover(coverage cluster.Coverage) { m.store.Cover(m.kind, m.namespace, coverage) }

func (m *mirror) release() {
	for _, other := range m.waiting {
		other.cover(cluster.Coverage{State: cluster.Loading})
		m.start(other)
	}
	m.waiting = nil
}

// settleEmpty records a kind that is forbidden or not served, and waits before asking again.
func (m *mirror) settleEmpty(ctx context.Context, state cluster.Knowledge, wake <-chan struct{}) {
	m.release()
	m.sweep(nil)
	m.listed, m.failures, m.failingSince = state == cluster.Complete, 0, time.Time{}
	m.health.report(m.kind.Name, "")
	m.cover(cluster.Coverage{State: state})
	pause(ctx, 6*m.options.Patience, wake)
	pause(ctx, m.options.Patience/10, nil) // an API is announced a moment before it is served
}

// backOff waits before the next try, and tells of a failure that is more than a hiccup.
func (m *mirror) backOff(ctx context.Context, err error) {
	if m.failingSince.IsZero() {
		m.failingSince = time.Now()
	}
	m.failures++
	delay := m.options.Patience / 100 << min(m.failures, 7)
	lasting := m.failures > quietFailures
	if seconds, told := apierrors.SuggestsClientDelay(err); told {
		delay = max(delay, min(time.Duration(seconds)*time.Second, 6*m.options.Patience))
		// A server that is starting or busy says this in passing, so a first list gives it time.
		lasting = lasting && m.listed || time.Since(m.failingSince)+delay > m.options.Patience
	}
	if lasting {
		m.fail(err)
	}
	pause(ctx, delay, m.health.back.next())
}

// fail marks what was listed as stale, and what was not as unavailable.
func (m *mirror) fail(err error) {
	why := m.explain(err)
	if m.listed || m.kind == cluster.Pods.Kind {
		m.health.report(m.kind.Name, why)
	}
	if m.listed {
		return
	}
	for _, failed := range append([]*mirror{m}, m.waiting...) {
		failed.cover(cluster.Coverage{State: cluster.Failed, Why: why})
	}
}

// pause waits for about span, with jitter so that clients do not return in step.
func pause(ctx context.Context, span time.Duration, wake <-chan struct{}) {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(wait.Jitter(span, 0.25)):
	}
}
