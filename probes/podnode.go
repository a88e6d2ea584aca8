package probes

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
)

func init() {
	register("sandbox-churns", "The sandboxes of this pod and others on its node are rebuilt again and again.", sandboxChurns)
	register("node-down", "The pod's node is down, or cannot give it a network. Suspects the node.", nodeDown)
	register("node-fails-others", "The same revision is well elsewhere, and unrelated workloads fail on this pod's node.", nodeFailsOthers).
		sets("others", "those workloads").sets("rollout", "how far the rollout has come, if this is its only pod")
}

func nodeDown(q Query, pod *corev1.Pod) Result {
	node, ok := cluster.Nodes.Get(q.View, "", pod.Spec.NodeName)
	if !ok {
		if gap, ok := q.uncovered(cluster.Nodes.Kind, ""); ok {
			return gap
		}
		return no(q.listing(cluster.Nodes.Kind, "", "node %s no longer exists", pod.Spec.NodeName))
	}
	ready := cluster.NodeCondition(node, corev1.NodeReady)
	switch {
	case ready == nil:
		return no(q.status(node, "%s has not reported its state", node.Name))
	case ready.Status == corev1.ConditionTrue:
		return no(q.status(node, "%s is Ready", node.Name))
	// A pod on the node's own network does not wait for the CNI; it may well be the CNI.
	case pod.Spec.HostNetwork && networkNotReady.MatchString(ready.Message):
		return no(q.status(node, "%s lacks only the pod network, which this pod does not use", node.Name))
	}
	return yes(q.status(node, "%s is not ready: %s", node.Name, ready.Message)).suspecting(cluster.RefOf(node))
}

func nodeFailsOthers(q Query, pod *corev1.Pod) Result {
	replicas := q.replicasOf(pod)
	twins := filter(replicas, func(other *corev1.Pod) bool {
		return health.SameRevision(other, pod) && other.Spec.NodeName != pod.Spec.NodeName
	})
	switch unwell := first(twins, func(twin *corev1.Pod) bool { return !q.steady(twin) && twin.Spec.NodeName != "" }); {
	case len(twins) == 0 && q.olderRevisionServes(pod):
		const text = "the only pod of the new revision: the rollout stalled here, and the others are older"
		return no(q.listing(cluster.Pods.Kind, pod.Namespace, text)).with("rollout", fmt.Sprintf("1/%d", len(replicas)+1))
	case unwell != nil:
		return no(q.listing(cluster.Pods.Kind, pod.Namespace, "the same revision fails on %s too", unwell.Spec.NodeName))
	case !slices.ContainsFunc(twins, q.steady):
		return no(q.listing(cluster.Pods.Kind, pod.Namespace, "no other node runs this revision"))
	}
	// Only a workload that is itself well elsewhere speaks against the node.
	var others []string
	own := q.View.Workload(pod)
	for _, other := range q.View.PodsOn(pod.Spec.NodeName) {
		at, workload := q.stageOf(other), q.View.Workload(other)
		fails := (at == health.Restarting || at == health.Unready) && !q.startsWell(other)
		if !fails || workload == own || slices.Contains(others, workload.Name) {
			continue
		}
		if slices.ContainsFunc(q.replicasOf(other), func(twin *corev1.Pod) bool {
			return health.SameRevision(twin, other) && q.steady(twin) && twin.Spec.NodeName != other.Spec.NodeName
		}) && len(q.editSuspects(other)) == 0 { // or else its twins are well only because they are older
			others = append(others, workload.Name)
		}
	}
	if len(others) == 0 {
		return no(q.listing(cluster.Pods.Kind, "", "nothing else fails only on %s", pod.Spec.NodeName))
	}
	seen := q.listing(cluster.Pods.Kind, "", "%s and %s fail on %s, and nowhere else", own.Name, phrase.Few(others), pod.Spec.NodeName)
	return yes(seen).with("others", strings.Join(others, ", ")).only(finding.Possible)
}

func (q Query) steady(pod *corev1.Pod) bool {
	return cluster.Ready(pod) && q.stageOf(pod) == health.Well
}

// sandboxChurns looks for the mark of mismatched cgroup drivers under containerd.
func sandboxChurns(q Query, pod *corev1.Pod) Result {
	churning := func(pod *corev1.Pod) bool {
		event := q.latestEvent(pod, "SandboxChanged")
		return event != nil && cluster.Occurrences(event) >= 3
	}
	if !churning(pod) || len(filter(q.View.PodsOn(pod.Spec.NodeName), churning)) < 2 {
		return q.noEvent(pod, "its sandbox stays")
	}
	return yes(q.event(q.latestEvent(pod, "SandboxChanged")))
}
