// Package active runs active checks, all through the API server. They send traffic or run something,
// so the linter keeps this package to fixes.Runner, which has them confirmed and journalled first.
package active

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster"
)

const (
	// Timeout bounds all the checks of one run.
	Timeout = time.Minute
	// checkTimeout bounds one of them.
	checkTimeout = 25 * time.Second
	atOnce       = 6
)

type runner struct {
	config *rest.Config
	core   rest.Interface
	http   *http.Client
}

// Run makes the checks and gives their results, in the same order.
func Run(ctx context.Context, config *rest.Config, checks []cluster.Check) ([]cluster.Checked, error) {
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	// A redirect could lead anywhere, and would take the operator's credentials along.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client = &http.Client{Transport: client.Transport, CheckRedirect: stay}
	core, err := corev1client.NewForConfigAndClient(config, client)
	if err != nil {
		return nil, err
	}
	r := runner{config, core.RESTClient(), client}
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	results, slots := make([]cluster.Checked, len(checks)), make(chan struct{}, atOnce)
	byNode := map[string][]*cluster.Checked{}
	var running sync.WaitGroup
	for i, check := range checks {
		if results[i].Check = check; check.Kind == cluster.Measure {
			byNode[check.Node] = append(byNode[check.Node], &results[i])
			continue
		}
		running.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			r.run(ctx, &results[i])
		})
	}
	for node, pods := range byNode {
		running.Go(func() { r.measure(ctx, node, pods) })
	}
	running.Wait()
	return results, nil
}

func (r runner) run(ctx context.Context, result *cluster.Checked) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	var err error
	switch result.Kind {
	case cluster.Resolve:
		err = r.resolve(ctx, result)
	case cluster.Connect:
		err = r.connect(ctx, result)
	case cluster.Get:
		err = r.get(ctx, result)
	case cluster.Loopback:
		err = r.loopback(ctx, result)
	case cluster.Measure:
	}
	conclude(result, err)
}

func conclude(result *cluster.Checked, err error) {
	if result.Time = time.Now(); err != nil {
		result.Outcome, result.Said = cluster.NotRun, err.Error()
	}
}

// tries gathers the attempts of one check.
type tries struct {
	took    []time.Duration
	refused int
	lost    int
}

// miss counts an attempt that did not get through, by its error.
func (t *tries) miss(said string) {
	if t.lost++; strings.Contains(strings.ToLower(said), "refused") {
		t.refused++
	}
}

func (t *tries) fill(result *cluster.Checked) {
	result.Tries, result.Lost = len(t.took)+t.lost, t.lost
	switch {
	case len(t.took) > 0:
		slices.Sort(t.took)
		result.Outcome, result.Latency = cluster.Answered, t.took[len(t.took)/2]
	case t.refused == t.lost:
		result.Outcome = cluster.Refused
	default:
		result.Outcome = cluster.NoAnswer
	}
}
