package probes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("network-operator", "An operator should set up the pod network, and has not. Suspects it, or its resource.", networkOperator).
		tells("idle", "It runs, and has no resource to act on").
		tells("ailing", "Its resource or its own pod is unwell").
		sets("lacks", "the kind of resource that it waits for").
		sets("lacksResource", "that kind as kubectl takes it")
}

func networkOperator(q Query, node *corev1.Node) Result {
	if _, agent := q.agentFor(node.Name); !agent.IsZero() {
		return no(q.listing(cluster.DaemonSets.Kind, "", "the network agent %s is installed", agent.Name))
	}
	for _, entry := range vendors.Playing(vendors.SetsUpNetwork) {
		found := first(q.candidates(), func(c *candidate) bool { return entry.Controller.MatchString(c.ref.Name) })
		if found == nil || !entry.Required {
			continue
		}
		operator := found.ref
		kind, pods := schema.GroupKind{Group: entry.Group, Kind: entry.Kinds[0]}, q.View.PodsOf(operator)
		resources, coverage := q.View.Resources(kind), q.View.CustomCoverage(kind, "")
		result := yes(q.listing(cluster.Deployments.Kind, operator.Namespace, "%s has made no network agent", operator.Name))
		if len(resources) > 0 || len(pods) > 0 && !slices.ContainsFunc(pods, cluster.Ready) {
			down := filter(pods, func(pod *corev1.Pod) bool { return !cluster.Ready(pod) })
			return result.as("ailing").suspecting(refsOf(down)...).suspecting(refsOf(resources)...).only(finding.Likely)
		}
		named := strings.ToLower(kind.Kind) + "." + kind.Group
		seen := finding.Evidence{Source: finding.FromStatus, Text: "there is no " + kind.Kind, Look: q.kubectl("", "get", named)}
		if !coverage.Complete() {
			seen.Text = "no " + kind.Kind + " was seen: " + coverage.String()
		}
		return result.as("idle").and(seen).with("lacks", kind.Kind).with("lacksResource", named).suspecting(operator).
			agreedIf(coverage.Complete())
	}
	return no(q.listing(cluster.Deployments.Kind, "", "no known operator sets up the network"))
}
