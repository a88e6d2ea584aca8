package probes

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("node-unprovided", "The pod waits for a node that an autoscaler cannot provide. Suspects what should provide it.",
		nodeUnprovided).
		tells("resource", "The claim for the node, or every pool, is unwell").
		tells("event", "An event says that the node could not be had").
		sets("said", "what that event says")
	register("storage-ailing", "The storage system behind the claim's class says that it is unwell. Suspects its resource.", storageAiling)
	register("network-operator", "An operator should set up the pod network, and has not. Suspects it, or its resource.", networkOperator).
		tells("idle", "It runs, and has no resource to act on").
		tells("ailing", "Its resource or its own pod is unwell").
		sets("lacks", "the kind of resource that it waits for").
		sets("lacksResource", "that kind as kubectl takes it")
}

var (
	nodeClaims = schema.GroupKind{Group: "karpenter.sh", Kind: "NodeClaim"}
	nodePools  = schema.GroupKind{Group: "karpenter.sh", Kind: "NodePool"}

	nominatedClaim = regexp.MustCompile(`\bnodeclaim/([a-z0-9.-]+)`)
	poolAtLimit    = regexp.MustCompile(`exceed limits for nodepool(?::? \\?"| \(NodePool=)([a-z0-9.-]+)`)
	wantsRoom      = regexp.MustCompile(`Insufficient|Too many pods|no nodes available`)
)

func karpenterRef(kind schema.GroupKind, name string) finding.Ref {
	return finding.Ref{APIVersion: kind.Group + "/v1", Kind: kind.Kind, Name: name}
}

func nodeUnprovided(q Query, pod *corev1.Pod) Result {
	const lately = 15 * time.Minute
	told := func(event *corev1.Event, provider finding.Ref) Result {
		if object := q.View.Get(provider); object != nil {
			provider = cluster.RefOf(object)
		}
		result := yes(q.event(event)).as("event").with("said", q.gist(event.Message))
		if provider.Name == "" {
			return result
		}
		return result.suspecting(provider)
	}
	claims, heard := 0, false
	for _, event := range q.View.EventsOf(pod) {
		if q.View.Elapsed(cluster.LastSeen(event), lately) {
			break
		}
		heard = heard || speakerOf(event) == "karpenter"
		if slices.Contains(vendors.Scheduling().Autoscalers.FailedEvents, event.Reason) {
			return told(event, q.clusterAutoscaler())
		}
		if pool := poolAtLimit.FindStringSubmatch(event.Message); pool != nil && claims == 0 {
			return told(event, karpenterRef(nodePools, pool[1]))
		}
		named := nominatedClaim.FindStringSubmatch(event.Message)
		if named == nil {
			continue
		}
		claims++
		ref := karpenterRef(nodeClaims, named[1])
		claim, _ := q.View.Get(ref).(*cluster.Resource)
		if claim != nil && claims == 1 && claim.Health.State.Ailing() && resourceOverdue(q, claim).Answer == Yes {
			return yes(q.event(event), q.summary(claim)).as("resource").suspecting(cluster.RefOf(claim))
		}
		if claim != nil && launched(claim) {
			return no(q.summary(claim)) // this one has its machine, whatever became of those before
		}
		// A claim that cannot be launched is deleted at once, and only its event is left.
		if warning := first(q.View.EventsAbout(ref), isWarning); warning != nil {
			return told(warning, karpenterRef(nodePools, named[1][:max(strings.LastIndex(named[1], "-"), 0)]))
		}
	}
	pools := q.View.Resources(nodePools)
	failing := func(pool *cluster.Resource) bool { return pool.Health.State >= custom.Unready }
	if len(pools) > 0 && all(pools, failing) && (heard || wantsRoom.MatchString(schedulerMessage(q, pod))) {
		return yes(q.summary(pools[0])).as("resource").suspecting(refsOf(pools)...).only(finding.Likely)
	}
	return no(q.status(pod, "no autoscaler says that it cannot provide a node"))
}

func launched(claim *cluster.Resource) bool {
	found, _ := conditionOf(claim, "Launched")
	return found.status == "True" || claim.Health.State == custom.Well
}

// clusterAutoscaler finds its Deployment. On a managed cluster it runs out of sight, and only its ConfigMap shows.
func (q Query) clusterAutoscaler() finding.Ref {
	isIt := func(deployment *appsv1.Deployment) bool {
		return strings.HasSuffix(deployment.Name, "cluster-autoscaler")
	}
	if deployment := first(cluster.Deployments.In(q.View, systemNamespace), isIt); deployment != nil {
		return cluster.RefOf(deployment)
	}
	for _, name := range vendors.Scheduling().Autoscalers.StatusConfigMaps {
		if ref := cluster.ConfigMaps.Ref(systemNamespace, name); q.View.Get(ref) != nil {
			return ref
		}
	}
	return finding.Ref{}
}

func storageAiling(q Query, claim *corev1.PersistentVolumeClaim) Result {
	_, class := q.classOf(claim)
	if class == nil {
		return no(q.spec(claim, "its class is not known"))
	}
	result := yes().only(finding.Likely)
	for _, resource := range q.View.AllNotable() {
		known, whole := resource.Vendor().Provisions, vendors.Status().StorageKind.MatchString(resource.Kind)
		serves := known != nil && known.MatchString(class.Provisioner) ||
			known == nil && whole && containsAny(class.Provisioner, productWords(resource))
		// A pool serves only the classes that name it.
		named := slices.Contains(slices.Collect(maps.Values(class.Parameters)), resource.Name)
		if serves && (whole || named) && resource.Health.State.Ailing() {
			if result = result.and(q.summary(resource)).suspecting(cluster.RefOf(resource)); whole {
				slices.Reverse(result.Suspects) // a pool waits for its cluster
			}
		}
	}
	if len(result.Suspects) == 0 {
		return no(q.spec(class, "no resource behind %s is known to be unwell", class.Provisioner))
	}
	return result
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
