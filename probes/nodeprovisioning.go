package probes

import (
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
