package probes

import (
	"cmp"
	"path"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
)

var claimFacts = []Term{
	{"volume", "the volume"}, {"mountPath", "where it is mounted"}, {"claim", "its claim"}, {"size", "the claim's size"},
	{"expandable", "the claim's class, if that lets it grow"}, {"fixedClass", "the claim's class, if that does not"},
	{"resizing", "the size that the claim asks for, if it does not have it yet"},
}

func init() {
	register("data-volume", "The path in the container's last words, or else its one data volume, is on a volume.", dataVolume).
		sets("volume", "the volume").sets("mountPath", "where it is mounted").sets("claim", "its claim")
	register("claim-holds-path", "The path in the container's last words is on a claim. Suspects the claim.", claimHoldsPath).
		setsAll(claimFacts).sets("scratchPlace", "where the path is, if it is on no claim")
	register("claim-shared", "Another running pod uses the claim named `$claim`.", claimShared).
		sets("sharer", "that pod").sets("surges", "the Deployment, if it has one replica and starts a new pod before it stops the old").
		sets("sharedBy", "the workload, if its replicas all have the one claim")
}

// mountMeant finds the mount that a block complains of. Without a whole path, it is the one that holds the program's data.
func (q Query) mountMeant(pod *corev1.Pod, block logtext.Block) (mount *corev1.VolumeMount, named bool) {
	container, _ := q.container(pod)
	file := q.Facts["path"]
	if paths := absolutePath.FindAllStringSubmatch(logtext.Body(block.Key), -1); file == "" && len(paths) > 0 {
		file = paths[len(paths)-1][1] // a shell puts the script's path first
	}
	if path.IsAbs(file) {
		return mountHolding(container, path.Clean(file)), true
	}
	claimed := filter(container.VolumeMounts, func(mount corev1.VolumeMount) bool { return !mount.ReadOnly && claimOf(pod, &mount) != "" })
	if len(claimed) > 0 && all(claimed, func(mount corev1.VolumeMount) bool { return mount.Name == claimed[0].Name }) {
		return &claimed[0], false
	}
	return onlyDataMount(pod, container), false
}

func claimOf(pod *corev1.Pod, mount *corev1.VolumeMount) string {
	if source := volumeNamed(pod, mount.Name).PersistentVolumeClaim; source != nil {
		return source.ClaimName
	}
	return ""
}

func (q Query) mounted(pod *corev1.Pod, mount *corev1.VolumeMount) Result {
	claim, what := claimOf(pod, mount), "volume "+mount.Name
	if claim != "" {
		what = "claim " + claim
	}
	return yes(q.spec(pod, "%s is mounted at %s", what, mount.MountPath)).
		with("volume", mount.Name).with("mountPath", mount.MountPath).with("claim", claim)
}

func dataVolume(q Query, pod *corev1.Pod) Result {
	block, _ := q.block(pod)
	mount, _ := q.mountMeant(pod, block)
	if mount == nil {
		return no(q.spec(pod, "no volume is known to hold it"))
	}
	return q.mounted(pod, mount)
}

func claimHoldsPath(q Query, pod *corev1.Pod) Result {
	return q.weighed(pod, func(block logtext.Block) Result {
		mount, named := q.mountMeant(pod, block)
		switch {
		case mount == nil && named:
			return no(q.spec(pod, "no volume is mounted there")).with("scratchPlace", "the container's own layer, on the node's disk")
		case mount == nil:
			return no(q.spec(pod, "no one volume is known to hold it"))
		case claimOf(pod, mount) == "":
			return no(q.mounted(pod, mount).Evidence...).with("scratchPlace", scratchPlace(volumeNamed(pod, mount.Name)))
		}
		result := q.mounted(pod, mount).agreedIf(named).suspecting(cluster.Claims.Ref(pod.Namespace, claimOf(pod, mount)))
		if claim, seen := cluster.Claims.Get(q.View, pod.Namespace, claimOf(pod, mount)); seen {
			return q.roomToGrow(result, claim)
		}
		return result
	})
}

func scratchPlace(volume corev1.Volume) string {
	switch scratch := volume.EmptyDir; {
	case volume.HostPath != nil:
		return volume.HostPath.Path + " on the node"
	case scratch == nil:
		return "volume " + volume.Name
	case scratch.Medium != corev1.StorageMediumMemory:
		return "the emptyDir " + volume.Name + ", on the node's disk"
	case scratch.SizeLimit != nil:
		return "the emptyDir " + volume.Name + ", whose sizeLimit is " + scratch.SizeLimit.String()
	}
	return "the emptyDir " + volume.Name + ", in memory"
}

func (q Query) roomToGrow(result Result, claim *corev1.PersistentVolumeClaim) Result {
	asked, has := claim.Spec.Resources.Requests[corev1.ResourceStorage], claim.Status.Capacity[corev1.ResourceStorage]
	if has.IsZero() {
		has = asked
	}
	result = result.with("size", has.String())
	class, seen := cluster.StorageClasses.Get(q.View, "", ptr.Deref(claim.Spec.StorageClassName, ""))
	switch {
	case asked.Cmp(has) > 0:
		return result.and(q.status(claim, "it has %s, and asks for %s", has.String(), asked.String())).with("resizing", asked.String())
	case !seen:
		return result.and(q.status(claim, "it has %s", has.String()))
	case ptr.Deref(class.AllowVolumeExpansion, false):
		return result.and(q.status(claim, "it has %s, and class %s lets it grow", has.String(), class.Name)).with("expandable", class.Name)
	}
	return result.and(q.status(claim, "it has %s, and class %s does not let it grow", has.String(), class.Name)).
		with("fixedClass", class.Name)
}

func claimShared(q Query, pod *corev1.Pod) Result {
	claim := q.Facts["claim"]
	sharers := filter(cluster.Pods.In(q.View, pod.Namespace), func(other *corev1.Pod) bool {
		return other.Name != pod.Name && other.Status.Phase == corev1.PodRunning && slices.ContainsFunc(other.Spec.Volumes,
			func(v corev1.Volume) bool {
				return v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == claim
			})
	})
	sharer := cmp.Or(first(sharers, cluster.Ready), cmp.Or(sharers...))
	if sharer == nil {
		return no(q.listing(cluster.Pods.Kind, pod.Namespace, "no other running pod has its claim"))
	}
	result := yes(q.spec(sharer, "pod %s has claim %s too", sharer.Name, claim)).with("sharer", sharer.Name).only(finding.Likely)
	deployment, is := q.View.Get(q.View.BuiltinOwner(pod)).(*appsv1.Deployment)
	switch {
	case !is || q.View.BuiltinOwner(sharer) != cluster.RefOf(deployment):
	case ptr.Deref(deployment.Spec.Replicas, 1) > 1:
		return result.and(q.spec(deployment, "its %d replicas all have that claim", *deployment.Spec.Replicas)).
			with("sharedBy", deployment.Name)
	case deployment.Spec.Strategy.Type != appsv1.RecreateDeploymentStrategyType:
		return result.and(q.spec(deployment, "a RollingUpdate keeps the old pod until the new one is ready")).
			with("surges", deployment.Name)
	}
	return result
}
