package live

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/podmend/podmend/internal/cluster"
)

const (
	// quietFailures is how many failures in a row pass as a hiccup.
	quietFailures = 2
	watchSpan     = 5 * time.Minute
)

// A reflector keeps one kind current in the Store.
type reflector struct {
	*Source
	kind      *cluster.Kind
	namespace string

	// waiting are the reflectors to start once this one has had an answer.
	waiting []*reflector
	start   func(*reflector)
	// answered, if set, is called before they start.
	answered func()
	// settled, if set, is called when a list is complete, or forbidden.
	settled func()

	// listed is whether the Store holds a whole list, however old.
	listed bool
	// version is where the watch resumes; it is empty when a list is due.
	version      string
	failures     int
	failingSince time.Time
	// refusedSince is when a list was first forbidden after those failures.
	refusedSince time.Time
}

func (s *Source) newReflector(kind *cluster.Kind, namespace string) *reflector {
	return &reflector{Source: s, kind: kind, namespace: scopeOf(kind, namespace)}
}

func (r *reflector) run(ctx context.Context) {
	for {
		listing := r.version == ""
		event, step := "watch ended", r.watch
		if listing {
			event, step = "list", r.list
		}
		began := time.Now()
		err := step(ctx)
		if ctx.Err() != nil {
			return
		}
		slog.Debug(event, "kind", r.kind.Name, "namespace", r.namespace, "duration", time.Since(began), "error", err)
		switch {
		case err == nil:
		case outdated(err):
			r.version = ""
			r.backOff(ctx, err)
		case !listing && (apierrors.IsForbidden(err) || apierrors.IsNotFound(err) || apierrors.IsMethodNotSupported(err)):
			// A list will tell whether the kind is gone, or may be listed but not watched.
			r.version = ""
			r.health.report(r.kind.Name, "")
			pause(ctx, r.options.Timeout, nil)
		case apierrors.IsForbidden(err) && r.mayBeStarting():
			pause(ctx, r.options.Timeout/20, nil)
		case apierrors.IsForbidden(err):
			if !r.fallBack() {
				r.settleEmpty(ctx, cluster.Forbidden, nil)
			}
		case apierrors.IsNotFound(err) && r.kind != cluster.Pods.Kind:
			r.settleEmpty(ctx, cluster.Complete, r.newAPI.next())
		default:
			r.backOff(ctx, err)
		}
	}
}

// mayBeStarting reports whether a refusal comes right after an outage. A server that starts forbids all until it has read its roles.
func (r *reflector) mayBeStarting() bool {
	if r.failures <= quietFailures {
		return false
	}
	r.refusedSince = cmp.Or(r.refusedSince, time.Now())
	return time.Since(r.refusedSince) < r.options.Timeout
}

// outdated reports whether the server can no longer resume from where we were.
func outdated(err error) bool {
	return apierrors.IsResourceExpired(err) || apierrors.IsGone(err) ||
		apierrors.HasStatusCause(err, metav1.CauseTypeResourceVersionTooLarge)
}

func (r *reflector) watch(parent context.Context) error {
	span := wait.Jitter(watchSpan, 1)
	ctx, cancel := context.WithTimeout(parent, span+r.options.Timeout)
	defer cancel()
	go func(lost <-chan struct{}) {
		select {
		case <-lost:
			cancel()
		case <-ctx.Done():
		}
	}(r.health.lost.next())

	opening, watchdog := withWatchdog(ctx, r.options.Timeout, 1, nil)
	defer watchdog.stop()
	watchdog.paced = r.store.View().Count(r.kind) > manyToWatch
	began := time.Now()
	stream, err := r.api.watch(opening, r.kind, r.namespace, r.version, span)
	if err = watchdog.explain(err); err != nil {
		return err
	}
	watchdog.disarm()
	defer stream.Stop()

	// client-go gives a closed stream, not an error, for a connection that drops at once.
	proven := time.After(r.options.Timeout / 20)
	for {
		select {
		case <-proven:
			r.failures, r.failingSince = 0, time.Time{}
			r.health.report(r.kind.Name, "")
		case event, open := <-stream.ResultChan():
			if !open && time.Since(began) < r.options.Timeout/20 {
				return errCut
			}
			if !open || ctx.Err() != nil {
				return nil
			}
			if err := r.apply(event); err != nil {
				return err
			}
		}
	}
}

func (r *reflector) apply(event watch.Event) error {
	if event.Type == watch.Error {
		return apierrors.FromObject(event.Object)
	}
	object, err := asKind(r.kind, event.Object)
	if err != nil {
		return err
	}
	if version := object.GetResourceVersion(); version != "" {
		r.version = version
	}
	switch event.Type {
	case watch.Added, watch.Modified:
		r.put(object)
	case watch.Deleted:
		r.interner.Forget(object)
		r.store.Delete(cluster.RefOf(object))
	}
	if told, ok := object.(*corev1.Event); ok && event.Type != watch.Deleted {
		r.sweeper.noticed(told.InvolvedObject.GroupVersionKind().GroupKind())
	}
	if event.Type == watch.Added && r.kind == cluster.APIServices.Kind {
		r.newAPI.notify()
	}
	return nil
}

func (r *reflector) cover(coverage cluster.Coverage) {
	if r.store.Cover(r.kind, r.namespace, coverage); r.settled != nil && (coverage.Complete() || coverage.State == cluster.Forbidden) {
		r.settled()
	}
}

func (r *reflector) release() {
	if r.answered != nil {
		r.answered()
	}
	for _, other := range r.waiting {
		other.cover(cluster.Coverage{State: cluster.Loading})
		r.start(other)
	}
	r.waiting = nil
}

// settleEmpty records a kind that is forbidden or not served, and waits before asking again.
func (r *reflector) settleEmpty(ctx context.Context, state cluster.CoverageState, wake <-chan struct{}) {
	r.release()
	r.sweep(nil)
	r.listed, r.failures, r.failingSince = state == cluster.Complete, 0, time.Time{}
	r.health.report(r.kind.Name, "")
	r.cover(cluster.Coverage{State: state})
	pause(ctx, 6*r.options.Timeout, wake)
	pause(ctx, r.options.Timeout/10, nil) // an API is announced a moment before it is served
}

// backOff waits before the next try, and tells of a failure that is more than a hiccup.
func (r *reflector) backOff(ctx context.Context, err error) {
	if r.failingSince.IsZero() {
		r.failingSince = time.Now()
	}
	r.failures, r.refusedSince = r.failures+1, time.Time{}
	delay := r.options.Timeout / 100 << min(r.failures, 7)
	lasting := r.failures > quietFailures
	if seconds, told := apierrors.SuggestsClientDelay(err); told {
		delay = max(delay, min(time.Duration(seconds)*time.Second, 6*r.options.Timeout))
		// A server that is starting or busy says this in passing, so a first list gives it time.
		lasting = lasting && r.listed || time.Since(r.failingSince)+delay > r.options.Timeout
	}
	if lasting {
		r.fail(err)
	}
	slog.Debug("back-off", "kind", r.kind.Name, "failures", r.failures, "delay", delay)
	pause(ctx, delay, r.health.back.next())
}

// fail marks what was listed as stale, and what was not as unavailable.
func (r *reflector) fail(err error) {
	why := r.explain(err)
	if r.listed || r.kind == cluster.Pods.Kind {
		r.health.report(r.kind.Name, why)
	}
	if r.listed {
		return
	}
	for _, failed := range append([]*reflector{r}, r.waiting...) {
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
