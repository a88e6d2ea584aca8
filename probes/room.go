package probes

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/scheduler"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("room-held", "Pods that are being deleted or replaced hold the room that it needs. Suspects any that are late.", roomHeld)
	register("node-coming", "A node that would take the pod is just starting, or may yet be ordered. Suspects that node.", nodeComing)
	register("rollout-blocks-itself", "The pod would fit if its own older revision made way, which it never will.", rolloutBlocksItself)
}

func (q Query) obstacle() scheduler.Obstacle { return scheduler.Obstacle(q.Facts["obstacle"]) }

func beingDeleted(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp != nil && !cluster.Finished(pod) && pod.Spec.NodeName != ""
}

func roomHeld(q Query, pod *corev1.Pod) Result {
	if holders := q.leavingHolders(pod); len(holders) > 0 {
		return yes(q.listing(cluster.Pods.Kind, holders[0].Namespace, "still terminating: %s", phrase.Few(namesOf(holders)))).
			suspecting(refsOf(filter(holders, q.overdue))...)
	}
	if node := pod.Status.NominatedNodeName; node != "" {
		return answer(q.lately(pod.CreationTimestamp.Time), q.status(pod, "it is promised %s", node))
	}
	// A rolling update stops the next old pod once a new one that has a node is ready.
	if old := q.oldPodInTheWay(pod); old != nil {
		ahead := filter(q.replicasOf(pod), func(twin *corev1.Pod) bool {
			return health.SameRevision(twin, pod) && twin.Spec.NodeName != "" && !cluster.Ready(twin)
		})
		if len(ahead) > 0 || !q.neverUnavailable(pod) && q.lately(pod.CreationTimestamp.Time) {
			return yes(q.spec(old, "the rollout has yet to stop %s, whose place it can take", old.Name)).suspecting(refsOf(ahead)...)
		}
	}
	return no(q.listing(cluster.Pods.Kind, pod.Namespace, "no pod is about to make room for it"))
}

type deletedPods struct{}

// leavingHolders lists the pods that are being deleted, and whose room the pod is waiting for.
func (q Query) leavingHolders(pod *corev1.Pod) []*corev1.Pod {
	ofPods := []scheduler.Obstacle{scheduler.ShortOfRoom, scheduler.PortTaken, scheduler.AntiAffinity, scheduler.Spread, claimInUse}
	if !slices.Contains(ofPods, q.obstacle()) && pod.Status.NominatedNodeName == "" {
		return nil
	}
	if node := nodeMeantFor(pod); node != "" {
		return filter(q.View.PodsOn(node), beingDeleted)
	}
	if own := filter(q.replicasOf(pod), beingDeleted); len(own) > 0 {
		return own
	}
	leaving := cluster.Shared(q.View, deletedPods{}, func(view *cluster.View) []*corev1.Pod {
		return filter(cluster.Pods.All(view), beingDeleted)
	})
	if len(leaving) == 0 {
		return nil
	}
	now, afterwards := scheduler.On(q.View).Fitter(pod), scheduler.On(q.View).Remove(leaving...).Fitter(pod)
	return filter(leaving, func(other *corev1.Pod) bool {
		node, ok := cluster.Nodes.Get(q.View, "", other.Spec.NodeName)
		return ok && afterwards.Fits(node) && !now.Fits(node)
	})
}

// oldPodInTheWay finds a pod of an older revision of the same Deployment in whose place the pod would fit.
func (q Query) oldPodInTheWay(pod *corev1.Pod) *corev1.Pod {
	deployment, ok := q.View.Get(q.View.Workload(pod)).(*appsv1.Deployment)
	if !ok || deployment.Spec.Paused || q.superseded(pod) || q.Facts["obstacle"] == "" {
		return nil
	}
	now := scheduler.On(q.View).Fitter(pod)
	return first(q.replicasOf(pod), func(old *corev1.Pod) bool {
		node, placed := cluster.Nodes.Get(q.View, "", old.Spec.NodeName)
		if !placed || health.SameRevision(old, pod) {
			return false
		}
		inTheWay := !now.Fits(node) || q.obstacle() == claimInUse
		return inTheWay && scheduler.On(q.View).Remove(old).Fitter(pod).Fits(node)
	})
}

func rolloutBlocksItself(q Query, pod *corev1.Pod) Result {
	old := q.oldPodInTheWay(pod)
	if old == nil || !q.neverUnavailable(pod) {
		return no(q.spec(pod, "no older revision stands in its way"))
	}
	// A request that was raised is the thing to look at, even if the old pods' room would do.
	if q.obstacle() == scheduler.ShortOfRoom {
		name := corev1.ResourceName(q.Facts["resource"])
		if before, now := cluster.Requests(old)[name], cluster.Requests(pod)[name]; now.Cmp(before) > 0 {
			return no(q.spec(pod, "it asks for more %s than the older revision", name))
		}
	}
	deployment := q.View.Get(q.View.Workload(pod))
	return yes(q.spec(deployment, "it would fit on %s in place of %s, but maxUnavailable comes to 0", old.Spec.NodeName, old.Name))
}

func nodeComing(q Query, pod *corev1.Pod) Result {
	nodes := cluster.Nodes.All(q.View)
	if starting := filter(nodes, q.justStarted); len(starting) > 0 {
		fitter := scheduler.On(q.View).Fitter(pod)
		for _, node := range starting {
			if refusals := refusalsBy(node, fitter); len(refusals) > 0 && all(refusals, q.endsWithStartup) {
				return yes(q.status(node, "%s would take it, and is only just starting", node.Name)).suspecting(cluster.RefOf(node))
			}
		}
	}
	created := pod.CreationTimestamp.Time
	if leaving := first(nodes, isLeaving); leaving != nil && q.lately(created) && q.obstacle() != scheduler.NodeSelector {
		return yes(q.status(leaving, "%s is being removed, and may be replaced", leaving.Name))
	}
	declined := q.latestEvent(pod, vendors.Scheduling().Autoscalers.DeclinedEvents...) != nil
	if !declined && scheduler.HasAutoscaler(q.View) && !q.View.Elapsed(created, time.Minute) {
		return yes(q.status(pod, "the autoscaler has yet to say whether it orders a node"))
	}
	return no(q.listing(cluster.Nodes.Kind, "", "no node is about to take it"))
}

// justStarted reports whether a node has only just joined, or its kubelet only just come back.
func (q Query) justStarted(node *corev1.Node) bool {
	ready := cluster.NodeCondition(node, corev1.NodeReady)
	changed := ready != nil && ready.Status != corev1.ConditionUnknown && q.lately(ready.LastTransitionTime.Time)
	return changed || q.lately(node.CreationTimestamp.Time)
}

func (q Query) endsWithStartup(r scheduler.Refusal) bool {
	switch r.Obstacle {
	case nodeStarting:
		return true
	case nodeTrouble:
		key := r.Taint.Key
		notReady := []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable, corev1.TaintNodeNetworkUnavailable}
		return slices.Contains(notReady, key) || vendors.Scheduling().Passing(key) != nil
	}
	return r.Unoffered && !q.devicePluginFor(r.Resource).IsZero() // a device plugin starts after its node
}

func isLeaving(node *corev1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool {
		passing := vendors.Scheduling().Passing(taint.Key)
		return passing != nil && passing.Leaving
	})
}
