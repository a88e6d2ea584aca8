package probes

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("volume-held", "A volume is attached to another node. Suspects the pods that hold it.", volumeHeld).
		sets("holder", "the pod that uses it there").
		sets("own", "set if that is of an older revision, which waits for this one").
		sets("twin", "the holder, if it is another replica").
		tells("rollout", "The holder is its own old pod").
		tells("moving", "The volume is on its way over").
		tells("held", "Another pod or node keeps it")
	register("csi-driver-missing", "The cluster has no CSIDriver named `$driver`.", csiDriverMissing)
}

func csiDriverMissing(q Query, _ *corev1.Pod) Result {
	driver := q.Facts["driver"]
	if installed := q.View.Get(cluster.CSIDrivers.Ref("", driver)); installed != nil {
		return no(q.spec(installed, "CSIDriver %s is installed", driver))
	}
	if gap, ok := q.uncovered(cluster.CSIDrivers.Kind, ""); ok {
		return gap
	}
	return answer(driver != "", q.listing(cluster.CSIDrivers.Kind, "", "no CSIDriver %s is installed", driver))
}

func volumeHeld(q Query, pod *corev1.Pod) Result {
	if reading("setup", q.Facts["reason"], q.Facts["message"]).Case != "attached-elsewhere" {
		return no(q.status(pod, "no volume is reported as attached elsewhere"))
	}
	claims := podspec.Claims(pod)
	holders := filter(cluster.Pods.In(q.View, pod.Namespace), func(other *corev1.Pod) bool {
		return other.Spec.NodeName != "" && other.Spec.NodeName != pod.Spec.NodeName && !cluster.Finished(other) &&
			slices.ContainsFunc(podspec.Claims(other), func(claim string) bool { return slices.Contains(claims, claim) })
	})
	result := yes().as("held").suspecting(refsOf(holders)...)
	if all(holders, beingDeleted) && q.lately(pod.CreationTimestamp.Time) {
		result = result.as("moving")
	}
	if len(holders) == 0 {
		return result.only(finding.Likely)
	}
	holder := holders[0]
	result = result.and(q.listing(cluster.Pods.Kind, pod.Namespace, "%s uses the volume on %s", holder.Name, holder.Spec.NodeName)).
		with("holder", holder.Name)
	switch {
	case q.View.Workload(holder) != q.View.Workload(pod):
		return result
	case !health.SameRevision(holder, pod) && holder.DeletionTimestamp == nil && q.neverUnavailable(pod):
		return result.as("rollout").with("own", "an older revision")
	}
	return result.with("twin", holder.Name)
}
