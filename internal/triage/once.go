package triage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

const (
	// idleTimeout is how long Once waits for logs while nothing at all arrives. Lists give up by themselves.
	idleTimeout = 12 * time.Second
	// debounce is how long lists must stand still before logs are fetched ahead of them.
	debounce = 500 * time.Millisecond
)

// Once runs a source until one diagnosis is settled. What does not arrive in time is marked as
// unavailable, so the diagnosis is made without it. The source cannot be run again.
func Once(ctx context.Context, source cluster.Source, library *guides.Library) (State, error) {
	return once(ctx, source, library, func(*cluster.View) []cluster.Need { return nil })
}

// Record is Once for a snapshot. It also fetches the logs that a person would open later, and the
// custom resources that own pods and workloads.
func Record(ctx context.Context, source cluster.Source, library *guides.Library) (State, error) {
	return once(ctx, source, library, func(view *cluster.View) []cluster.Need {
		if view.OfHost() { // it comes with its logs
			return nil
		}
		return slices.Concat(troubledLogs(view), sampledSecrets(view), customOwners(view))
	})
}

// sampledSecrets asks for the ConfigMaps that tell the secrets in the sampled logs.
func sampledSecrets(view *cluster.View) []cluster.Need {
	view, reads := view.Track()
	for _, ref := range view.Examined() {
		if pod, ok := view.Get(ref).(*corev1.Pod); ok {
			redact.AskSettings(view, pod)
			redact.AskNamespace(view, pod.Namespace)
		}
	}
	return reads.Needs()
}

// customOwners asks for the owners of pods and workloads. It stops early enough to leave the walks their quota.
func customOwners(view *cluster.View) []cluster.Need {
	view, reads := view.Track()
	const mostOwners = 100
	for _, kind := range []*cluster.Kind{
		cluster.Deployments.Kind, cluster.StatefulSets.Kind, cluster.DaemonSets.Kind, cluster.CronJobs.Kind, cluster.Pods.Kind,
	} {
		for _, namespace := range view.NamespacesOf(kind) {
			for _, object := range view.Objects(kind, namespace) {
				if pod, ok := object.(*corev1.Pod); ok && pod.Status.Phase == corev1.PodSucceeded {
					continue
				}
				if slices.ContainsFunc(view.Owners(object), cluster.Custom) && len(reads.Needs()) >= mostOwners {
					return reads.Needs()
				}
			}
		}
	}
	return reads.Needs()
}

// troubledLogs asks for the logs of pods that are not ready or have restarted, and for the ConfigMaps that tell their secrets.
func troubledLogs(view *cluster.View) []cluster.Need {
	view, reads := view.Track()
	const mostPods = 50
	troubled, asked := 0, map[string]bool{}
	for _, pod := range cluster.Pods.All(view) {
		if stage := health.StageOf(pod); stage == health.Succeeded || stage == health.Well && cluster.ColumnsOf(pod).Restarts == 0 {
			continue
		}
		if troubled++; troubled > mostPods {
			break
		}
		if redact.AskSettings(view, pod); !asked[pod.Namespace] {
			asked[pod.Namespace] = true
			redact.AskNamespace(view, pod.Namespace)
		}
		for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if status.State.Running != nil || cluster.LastRun(&status) != nil {
				view.Log(pod, status.Name, false)
			}
			if status.LastTerminationState.Terminated != nil {
				view.Log(pod, status.Name, true)
			}
		}
	}
	return reads.Needs()
}

func once(ctx context.Context, source cluster.Source, library *guides.Library, also func(*cluster.View) []cluster.Need) (State, error) {
	// Nothing waits for these to end: a credential plugin that hangs cannot be cancelled.
	running, stop := context.WithCancel(ctx)
	defer stop()
	source.Store().Ask(library.Kinds()...)
	fetcher := newFetcher(source)
	go source.Run(running)
	go fetcher.run(running)

	store, scanner := source.Store(), guides.NewScanner(library)
	var report guides.Report
	sampler := &sampler{fetcher: fetcher}
	heard := progress{at: time.Now()}
	for {
		view := store.View()
		heard.note(view, report.Needs)
		quiet := time.Since(heard.at)
		if !view.Loading() || quiet >= debounce {
			report = scanner.Scan(view)
			report.Needs = append(report.Needs, also(view)...)
			fetcher.want(view, report.Needs)
			supplied := !slices.ContainsFunc(report.Needs, func(need cluster.Need) bool { return !view.Supplied(need) })
			if sampler.firstRound(view, time.Now()) && report.Settled && supplied {
				return State{View: view, Findings: report.Findings, Needs: append(report.Needs, sampler.used(view)...), Settled: true}, nil
			}
		}
		if quiet >= idleTimeout && view.Sweep().State != cluster.Loading {
			abandon(store, view, report.Needs)
		}
		select {
		case <-ctx.Done():
			return State{View: view}, context.Cause(ctx)
		case <-store.Changed():
		case <-time.After(debounce / 4):
		}
	}
}

// progress remembers when a list last grew or a log last arrived. Watch events do not count.
type progress struct {
	at       time.Time
	lists    map[*cluster.Kind]int
	answered int
	// swept is whether every custom kind has answered or timed out.
	swept bool
}

func (p *progress) note(view *cluster.View, needs []cluster.Need) {
	if p.lists == nil {
		p.lists = map[*cluster.Kind]int{}
	}
	for _, kind := range cluster.Kinds() {
		if _, listing := p.lists[kind]; !listing && view.Coverage(kind, view.Namespace).State != cluster.Loading {
			continue
		}
		count := view.Count(kind)
		if count > p.lists[kind] {
			p.at = time.Now()
		}
		if p.lists[kind] = count; view.Coverage(kind, view.Namespace).State != cluster.Loading {
			delete(p.lists, kind)
		}
	}
	if !p.swept && view.Sweep().State == cluster.Complete {
		p.swept, p.at = true, time.Now()
	}
	answered := 0
	for _, need := range needs {
		if state := view.Answer(need).State; state != cluster.Loading && state != cluster.Failed {
			answered++
		}
	}
	if answered > p.answered {
		p.answered, p.at = answered, time.Now()
	}
}

func abandon(store *cluster.Store, view *cluster.View, needs []cluster.Need) {
	for _, need := range needs {
		if !view.Supplied(need) {
			store.Supply(need, failure("no answer in time"))
		}
	}
}

// Blind says why there was nothing to diagnose: pods could not be read at all, or their namespace does not
// exist. Otherwise it gives nil.
func (s State) Blind() error {
	view := s.View
	if view.OfHost() {
		return blindOnHost(view.Host())
	}
	if err := view.CheckNamespace(); err != nil {
		return err
	}
	if view.Unread.MayHoldPods && !slices.ContainsFunc(s.Findings, func(f finding.Finding) bool { return f.Severity != finding.Info }) {
		unread := view.Unread.Files[0]
		return fmt.Errorf("nothing was found, but pods may be in what was not read: %s: %s", unread.What, unread.Why)
	}
	pods := view.Coverage(cluster.Pods.Kind, view.Namespace)
	if pods.Complete() || view.Count(cluster.Pods.Kind) > 0 {
		return nil
	}
	where := view.Server
	if view.Context != "" {
		where = fmt.Sprintf("context %s (%s)", view.Context, view.Server)
	}
	switch {
	case view.Mode == cluster.Saved && (len(s.Findings) > 0 || holdsSubjects(view)):
		return nil
	case view.Mode == cluster.Saved:
		return fmt.Errorf("%s: holds no pods, workloads or nodes%s to diagnose", view.Server, inNamespace(view.Namespace))
	case pods.State == cluster.Forbidden:
		return fmt.Errorf("listing pods%s is forbidden on %s; name a namespace that you may read with -n",
			inNamespace(view.Namespace), where)
	}
	return fmt.Errorf("cannot read pods from %s: %s", where, cmp.Or(view.Connection.Problem, pods.String()))
}

// holdsSubjects reports whether saved files that lack pods hold any other object where podmend looks.
func holdsSubjects(view *cluster.View) bool {
	return len(view.CustomKinds()) > 0 || slices.ContainsFunc(cluster.Kinds(), func(kind *cluster.Kind) bool {
		return view.Count(kind) > 0 && (kind.Namespaced && kind != cluster.Leases.Kind || view.Namespace == "")
	})
}

func inNamespace(namespace string) string {
	if namespace == "" {
		return ""
	}
	return " in namespace " + namespace
}
