package triage

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

const (
	// sampleSize is how many ready containers' logs are in the sample, however large the cluster.
	sampleSize = 48
	// lately is how long a start or a change keeps a workload at the front.
	lately = 30 * time.Minute
)

// candidate is the ready pods of one controller.
type candidate struct {
	pods []*corev1.Pod
	// newest is the position of the pod that became ready last.
	newest  int
	changed time.Time
	rank    int
}

// sampleOf chooses the logs to read: one pod of each workload, those that matter most first, and then further replicas.
// Workloads that rank alike take turns, by round.
func sampleOf(view *cluster.View, source cluster.Source, round int) (needs []cluster.Need) {
	if view.Logs() == cluster.FailingLogs {
		return nil
	}
	catalogue, _ := source.(cluster.LogCatalogue)
	candidates := candidatesIn(view, round)
	for replica := 0; len(candidates) > 0; replica++ {
		for _, c := range candidates {
			pod := c.pods[(replica+c.newest)%len(c.pods)]
			for status := range health.Statuses(pod) {
				log := cluster.LogRequest{Namespace: pod.Namespace, Pod: pod.Name, Container: status.Name}
				if status.State.Running != nil && (catalogue == nil || catalogue.HoldsLog(log)) {
					needs = append(needs, cluster.LogOf(pod, status.Name, false))
				}
			}
			if len(needs) >= sampleSize && view.Logs() == cluster.SampledLogs {
				return needs[:sampleSize]
			}
		}
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return len(c.pods) <= replica+1 })
	}
	return needs
}

func candidatesIn(view *cluster.View, round int) (candidates []candidate) {
	exposed, silent := exposedServices(view), map[string]bool{}
	for _, node := range cluster.Nodes.All(view) {
		if !cluster.NodeReady(node) && view.Mode != cluster.Saved {
			silent[node.Name] = true
		}
	}
	for _, namespace := range view.NamespacesOf(cluster.Pods.Kind) {
		first := len(candidates)
		for _, pod := range cluster.Pods.In(view, namespace) {
			if !health.Serving(pod) || silent[pod.Spec.NodeName] {
				continue
			}
			// Pods are sorted by name, so a controller's stand together.
			last := len(candidates) - 1
			if last < first || pod.GenerateName == "" || candidates[last].pods[0].GenerateName != pod.GenerateName {
				candidates = append(candidates, candidate{})
			}
			candidates[len(candidates)-1].add(pod)
		}
		for i := range candidates[first:] {
			candidates[first+i].weigh(view, exposed[namespace])
		}
	}
	if len(candidates) > 0 {
		turn := round * (sampleSize / 4) % len(candidates)
		candidates = slices.Concat(candidates[turn:], candidates[:turn])
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.rank, a.rank), b.changed.Compare(a.changed)) })
	return candidates
}

func (c *candidate) add(pod *corev1.Pod) {
	if ready := cluster.PodCondition(pod, corev1.PodReady).LastTransitionTime.Time; ready.After(c.changed) {
		c.changed, c.newest = ready, len(c.pods)
	}
	c.pods = append(c.pods, pod)
}

func (c *candidate) weigh(view *cluster.View, exposed []*corev1.Service) {
	pod := c.pods[c.newest]
	if slices.ContainsFunc(exposed, func(service *corev1.Service) bool { return cluster.HasLabels(pod.Labels, service.Spec.Selector) }) {
		c.rank++
	}
	if written := changes.LastChanged(view, view.BuiltinOwner(pod)); written.After(c.changed) {
		c.changed = written
	}
	if view.Now().Sub(c.changed) < lately {
		c.rank += 2
	} else {
		c.changed = time.Time{}
	}
	isDNS := strings.HasPrefix(pod.Namespace, "kube-") && vendors.Names().Components[pod.Labels["k8s-app"]] == "dns"
	if isDNS || vendors.Entrances().IsProxy(pod.Labels) {
		c.rank += 4
	}
}

// exposedServices lists, by namespace, those that take traffic from outside the cluster.
func exposedServices(view *cluster.View) map[string][]*corev1.Service {
	routed := map[finding.Ref]bool{}
	for _, rule := range routing.Rules(view) {
		for _, backend := range rule.Backends {
			routed[backend.Service] = true
		}
	}
	exposed := map[string][]*corev1.Service{}
	for _, service := range cluster.Services.All(view) {
		outside := service.Spec.Type == corev1.ServiceTypeLoadBalancer || service.Spec.Type == corev1.ServiceTypeNodePort
		if len(service.Spec.Selector) > 0 && (outside || routed[cluster.Services.Ref(service.Namespace, service.Name)]) {
			exposed[service.Namespace] = append(exposed[service.Namespace], service)
		}
	}
	return exposed
}
