package probes

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("holds-up-rollout", "The pod is of an older revision of its StatefulSet, which will not replace it while it fails.",
		holdsUpRollout)
}

func (q Query) replicasOf(pod *corev1.Pod) []*corev1.Pod {
	return filter(q.View.Siblings(pod), func(other *corev1.Pod) bool { return other.Name != pod.Name && !cluster.Finished(other) })
}

func (q Query) olderRevisionServes(pod *corev1.Pod) bool {
	serves := func(other *corev1.Pod) bool { return cluster.Ready(other) && !health.SameRevision(other, pod) }
	return slices.ContainsFunc(q.replicasOf(pod), serves)
}

// superseded reports whether the workload has moved on from the revision that made a pod.
func (q Query) superseded(pod *corev1.Pod) bool {
	history := q.View.History(q.View.Workload(pod))
	return len(history) > 1 && !history[0].Made(pod)
}

// neverUnavailable reports whether the pod's Deployment keeps every old pod until a new one is ready.
func (q Query) neverUnavailable(pod *corev1.Pod) bool {
	deployment, ok := q.View.Get(q.View.Workload(pod)).(*appsv1.Deployment)
	if !ok || deployment.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType {
		return false
	}
	_, unavailable := cluster.Fenceposts(deployment)
	return unavailable == 0
}

func holdsUpRollout(q Query, pod *corev1.Pod) Result {
	set, ok := q.View.Get(q.View.Workload(pod)).(*appsv1.StatefulSet)
	if !ok || !q.superseded(pod) {
		return no(q.spec(pod, "it is no outdated pod of a StatefulSet"))
	}
	newest, strategy := q.View.History(cluster.RefOf(set))[0], set.Spec.UpdateStrategy
	partitioned := strategy.RollingUpdate != nil && strategy.RollingUpdate.Partition != nil && *strategy.RollingUpdate.Partition > 0
	newFails := slices.ContainsFunc(q.replicasOf(pod), func(other *corev1.Pod) bool { return newest.Made(other) && !cluster.Ready(other) })
	inOrder := strategy.Type != appsv1.OnDeleteStatefulSetStrategyType && set.Spec.PodManagementPolicy != appsv1.ParallelPodManagement
	if partitioned || newFails || !inOrder {
		return no(q.spec(set, "the rollout does not wait for this pod"))
	}
	result := yes(q.spec(set, "the StatefulSet is at revision %d, and this pod is older", newest.Number))
	result.Pods = []finding.Ref{cluster.RefOf(pod)}
	return result
}
