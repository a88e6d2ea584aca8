// Package live feeds a cluster.Store from an API server, with one list and one watch for each built-in kind,
// and a sweep of the custom kinds.
package live

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster"
)

// Options say what a Source watches.
type Options struct {
	// Identity labels the views. Its Namespace, if any, is the only one watched.
	Identity cluster.Identity
	// FallbackNamespace is watched instead when pods may not be listed in all namespaces.
	FallbackNamespace string
	// Timeout is how long the server may stay silent before that is a problem; zero means 10 seconds.
	// The heartbeat and the waits between retries scale with it.
	Timeout time.Duration
}

// Source is a cluster.Source on an API server.
type Source struct {
	options  Options
	config   *rest.Config
	api      *api
	store    *cluster.Store
	health   *health
	sweeper  *sweeper
	interner cluster.Interner
	// newAPI fires when the server starts to serve another API group.
	newAPI broadcast
	// discovered is closed by markDiscovered once discovery has first ended, well or not.
	discovered     chan struct{}
	markDiscovered func()
	// podsListed is closed once the first list of pods is complete, or was forbidden.
	podsListed chan struct{}
}

// New prepares a Source. Nothing is sent until it runs.
func New(config *rest.Config, options Options) (*Source, error) {
	options.Timeout = cmp.Or(options.Timeout, 10*time.Second)
	options.Identity.Mode = cmp.Or(options.Identity.Mode, cluster.Live)
	options.Identity.Server = cmp.Or(options.Identity.Server, config.Host)

	s := &Source{options: options, config: rest.CopyConfig(config), store: cluster.NewStore(options.Identity)}
	s.health = newHealth(s.store)
	s.sweeper = s.newSweeper()
	s.discovered, s.podsListed = make(chan struct{}), make(chan struct{})
	s.markDiscovered = sync.OnceFunc(func() { close(s.discovered) })
	s.config.QPS = -1 // the server's own fairness protects it better than a fixed rate
	s.config.Timeout = 0
	s.config.WarningHandler = rest.NoWarnings{}
	s.config.Wrap(func(next http.RoundTripper) http.RoundTripper { return activityTransport{s.health, next} })

	var err error
	if s.api, err = newAPI(s.config); err != nil {
		return nil, err
	}
	for _, kind := range cluster.Kinds() {
		s.store.Cover(kind, scopeOf(kind, options.Identity.Namespace), cluster.Coverage{State: cluster.Loading})
	}
	return s, nil
}

// Store is what the Source feeds.
func (s *Source) Store() *cluster.Store { return s.store }

// Run keeps the Store current until ctx ends.
func (s *Source) Run(ctx context.Context) {
	var group sync.WaitGroup
	defer group.Wait()
	start := func(run func(context.Context)) {
		group.Go(func() {
			defer utilruntime.HandleCrash() // lets a UI restore the terminal first
			run(ctx)
		})
	}
	start(s.heartbeat)

	// Pods go first: they fill the screen, they tell which namespaces may be read, and while they
	// fail one retry loop is kinder to the server than one for each kind.
	pods := s.newReflector(cluster.Pods.Kind, s.options.Identity.Namespace)
	for _, kind := range cluster.Kinds()[1:] {
		pods.waiting = append(pods.waiting, s.newReflector(kind, s.options.Identity.Namespace))
	}
	pods.start = func(r *reflector) { start(r.run) }
	pods.answered = sync.OnceFunc(func() {
		s.store.CoverSweep(cluster.Coverage{State: cluster.Loading})
		start(s.discover)
		start(s.sweeper.run)
	})
	pods.settled = sync.OnceFunc(func() { close(s.podsListed) })
	pods.run(ctx)
}

// scopeOf gives the namespace in which a kind is watched, or "" for all.
func scopeOf(kind *cluster.Kind, namespace string) string {
	switch {
	case !kind.Namespaced:
		return ""
	case kind == cluster.Leases.Kind:
		// These are the control plane's. Every node renews one elsewhere, which would only be noise.
		return metav1.NamespaceSystem
	}
	return namespace
}

// fallBack narrows a reflector that was refused all namespaces, and reports whether it could.
func (r *reflector) fallBack() bool {
	namespace := r.options.FallbackNamespace
	if r.namespace != "" || namespace == "" || !r.kind.Namespaced {
		return false
	}
	if r.kind == cluster.Pods.Kind {
		if len(r.waiting) == 0 {
			return false // the other kinds already run in all namespaces
		}
		r.store.SetNamespace(namespace, fmt.Sprintf("listing pods in all namespaces is forbidden, so only %s is shown", namespace))
		for _, other := range r.waiting {
			other.narrow(namespace)
		}
	}
	r.narrow(namespace)
	return true
}

func (r *reflector) narrow(namespace string) {
	if r.namespace != "" || !r.kind.Namespaced {
		return
	}
	r.sweep(nil)
	r.namespace = namespace
	r.cover(cluster.Coverage{State: cluster.Loading})
	r.store.Cover(r.kind, "", cluster.Coverage{State: cluster.Forbidden})
}
