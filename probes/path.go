package probes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/logstats"
	"github.com/podmend/podmend/internal/text/phrase"
)

// A path is bounded, so that a trace reads and tests little however tangled the calls are.
const (
	deepestCall = 4
	mostHops    = 80
	mostPods    = 10
)

// Path follows a target down to its pods and what they call, and tells what each hop shows by itself. It asks for the log of each pod.
// It also plans the active checks of the hops, and runs none.
func Path(view *cluster.View, target routing.Target) (cluster.Path, error) {
	start, err := routing.Serving(view, target)
	if err != nil {
		return cluster.Path{}, err
	}
	t := &tracer{Query: Query{View: view, Secrets: redact.For(view)}, target: target}
	switch {
	case start.Object != nil:
		t.workload(cluster.RefOf(start.Object), view.PodsOf(cluster.RefOf(start.Object)), leg{via: noHop, path: target.Path})
	case len(start.Rules) == 0:
		t.service(start.Backend, leg{via: noHop, path: target.Path, caller: t.someCaller(start.Backend.Service)})
	}
	for rules := start.Rules; len(rules) > 0; {
		isOwn := func(rule routing.Rule) bool { return rule.Object == rules[0].Object }
		t.entrance(filter(rules, isOwn))
		rules = filter(rules, func(rule routing.Rule) bool { return !isOwn(rule) })
	}
	if dns := t.clusterDNS(); dns != nil && t.callsByName {
		t.service(routing.Backend{Service: cluster.RefOf(dns)}, leg{via: noHop, depth: 1, shared: true})
	}
	return t.path, nil
}

type tracer struct {
	Query
	target      routing.Target
	path        cluster.Path
	callsByName bool
}

const noHop = -1

// leg is how a hop is reached.
type leg struct {
	// via is the position of the hop before it.
	via, depth int
	shared     bool
	// caller is a running pod that makes such calls, with the container and the host name that it uses.
	caller          *corev1.Pod
	container, host string
	// path is what the operator typed, where that is what the hop is asked for.
	path string
	// port is the Service's port that leads to a workload.
	port *corev1.ServicePort
}

// add lists a hop with its first evidence as its summary, and gives its position. It reports false for one that is listed already.
func (t *tracer) add(ref finding.Ref, from leg, state finding.HopState, evidence ...finding.Evidence) (int, bool) {
	at := slices.IndexFunc(t.path.Hops, func(hop finding.Hop) bool { return hop.Ref == ref })
	if at >= 0 {
		return at, false
	}
	if t.path.Cut = len(t.path.Hops) == mostHops; t.path.Cut {
		return noHop, false
	}
	hop := finding.Hop{Ref: ref, State: state, Summary: evidence[0].Text, Evidence: evidence, Depth: from.depth, Shared: from.shared}
	if from.via != noHop {
		hop.Via = t.path.Hops[from.via].Short()
	}
	for _, c := range t.View.Checks(func(c *cluster.Checked) bool { return c.To == ref }) {
		if c.Kind != cluster.Measure || !c.Ran() { // its figures are listed already
			hop.Evidence = append(hop.Evidence, t.checked(c))
		}
		if failsHop(c) {
			hop.State, hop.Summary = finding.HopFailing, t.Secrets.Text(c.Result()+" ("+c.String()+")")
		} else if hop.State == finding.HopUnknown && c.Kind == cluster.Connect && c.Well() {
			hop.State, hop.Summary = finding.HopOK, c.Result()
		}
	}
	t.path.Hops, t.path.Before = append(t.path.Hops, hop), append(t.path.Before, from.via)
	return len(t.path.Hops) - 1, true
}

// failsHop reports whether a result speaks against the very object that was tested.
func failsHop(c cluster.Checked) bool {
	passedOn := c.Failed > 0 && !cluster.Pods.Is(c.To) // a Service only passes on its pod's answer
	return c.Fails() && c.Kind != cluster.Loopback && !passedOn
}

func stateIf(well bool) finding.HopState {
	if well {
		return finding.HopOK
	}
	return finding.HopFailing
}

// entrance adds an Ingress or a route, after the proxies that carry its traffic.
func (t *tracer) entrance(rules []routing.Rule) {
	object := rules[0].Object
	through, proxies := routing.Proxies(t.View, object)
	from := leg{via: noHop, path: t.target.Path}
	if len(proxies) > 0 {
		from.via = t.proxies(proxies, rules)
		if from.caller = first(proxies, health.Serving); from.caller != nil {
			from.container = from.caller.Spec.Containers[0].Name
		}
	}
	var ways []string
	for _, rule := range rules {
		var backends []string
		for _, backend := range rule.Backends {
			backends = append(backends, backend.Service.Name+":"+backend.Port)
		}
		way := cmp.Or(rule.Path, "any path") + " → " + cmp.Or(strings.Join(backends, " and "), "no Service")
		if !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}
	from.via, _ = t.add(cluster.RefOf(object), from, finding.HopOK, t.spec(object, "%s, %s", phrase.Few(ways), through))
	for _, rule := range rules {
		for _, backend := range rule.Backends {
			t.service(backend, from)
		}
	}
}

// proxies adds a controller, with what its log says of these rules.
func (t *tracer) proxies(pods []*corev1.Pod, rules []routing.Rule) int {
	var said []finding.Evidence
	summary, isOurs := readyOf(pods), t.about(rules)
	for _, pod := range pods[:min(len(pods), mostPods)] {
		for _, container := range pod.Spec.Containers {
			if status := cluster.ContainerStatus(pod, container.Name); status == nil || status.State.Running == nil {
				continue
			}
			log := t.recentLogOf(pod, container.Name, t.View.Answer)
			if served := log.requestsWhere(isOurs); len(served) > 0 {
				if said = append(said, log.evidence(served.tally())); len(said) == 1 {
					summary += "; " + served.tally()
				}
			}
			troubles := filter(log.entries, func(e logstats.Entry) bool {
				return (e.Level != logstats.Routine || e.Request != nil && e.Request.Failed()) && isOurs(e)
			})
			for _, entry := range lastOf(troubles, 2) {
				quoted := log.evidence(t.Secrets.Text(entry.Lines[0]))
				quoted.Time = entry.Time
				said = append(said, quoted)
			}
		}
	}
	seen := t.listing(cluster.Pods.Kind, pods[0].Namespace, "%s", summary)
	at, _ := t.add(t.View.Workload(pods[0]), leg{via: noHop, shared: true}, stateIf(slices.ContainsFunc(pods, cluster.Ready)),
		append([]finding.Evidence{seen}, said...)...)
	return at
}

// about gives a test for the entries of a proxy's log that name some rules' hosts, objects or pods.
func (t *tracer) about(rules []routing.Rule) func(logstats.Entry) bool {
	var words, parts, addresses []string
	for _, rule := range rules {
		namespace := rule.Object.GetNamespace()
		words = append(words, rule.Host, namespace+"/"+rule.Object.GetName())
		// Traefik names its routers, and ingress-nginx its upstreams, after the objects.
		parts = append(parts, `"`+namespace+"-"+rule.Object.GetName()+"-"+strings.ReplaceAll(rule.Host, ".", "-"))
		for _, backend := range rule.Backends {
			words = append(words, backend.Service.Namespace+"/"+backend.Service.Name)
			parts = append(parts, "["+backend.Service.Namespace+"-"+backend.Service.Name+"-"+backend.Port+"]")
			if service, ok := t.View.Get(backend.Service).(*corev1.Service); ok {
				for _, pod := range t.selected(service) {
					addresses = append(addresses, pod.Status.PodIP)
				}
			}
		}
	}
	return func(entry logstats.Entry) bool {
		if entry.Request != nil && entry.Request.Upstream != "" {
			ip, _ := upstreamOf(entry)
			return slices.Contains(addresses, ip)
		}
		line := entry.Lines[0]
		return containsAny(line, parts) || slices.ContainsFunc(words, func(word string) bool { return mentionsWord(line, word) })
	}
}

func readyOf(pods []*corev1.Pod) string {
	return fmt.Sprintf("%d of %d ready", len(filter(pods, cluster.Ready)), len(pods))
}

// someCaller finds a ready pod that is given a Service's address, or gives nil.
func (t *tracer) someCaller(ref finding.Ref) *corev1.Pod {
	if service, ok := t.View.Get(ref).(*corev1.Service); ok {
		for _, caller := range t.callersOf(service) {
			if pod := first(t.View.PodsOf(caller), health.Serving); pod != nil && !hasLabelsOf(pod, service) {
				return pod
			}
		}
	}
	return nil
}
