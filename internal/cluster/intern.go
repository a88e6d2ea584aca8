package cluster

import (
	"maps"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// An Interner holds the latest pod of each controller. A new pod points at that one's copy of whatever
// the two have in common, which is most of a pod.
type Interner map[types.UID]*corev1.Pod

// Share makes a pod use what it has in common with the latest of its controller.
func (r Interner) Share(object Object) {
	pod, ok := object.(*corev1.Pod)
	owner := metav1.GetControllerOfNoCopy(object)
	if !ok || owner == nil {
		return
	}
	if twin := r[owner.UID]; twin != nil {
		sharePod(pod, twin)
	}
	r[owner.UID] = pod
}

// Forget lets go of a pod that is gone.
func (r Interner) Forget(object Object) {
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		if twin := r[owner.UID]; twin != nil && twin.UID == object.GetUID() {
			delete(r, owner.UID)
		}
	}
}

func sharePod(pod, twin *corev1.Pod) {
	shareText(&pod.Namespace, twin.Namespace)
	shareText(&pod.GenerateName, twin.GenerateName)
	shareMap(&pod.Labels, twin.Labels)
	shareMap(&pod.Annotations, twin.Annotations)
	share(&pod.OwnerReferences, &twin.OwnerReferences)

	spec, other := &pod.Spec, &twin.Spec
	shareEach(&spec.Containers, other.Containers, shareContainer)
	shareEach(&spec.InitContainers, other.InitContainers, shareContainer)
	shareEach(&spec.Volumes, other.Volumes, func(volume, twin *corev1.Volume) { share(&volume.VolumeSource, &twin.VolumeSource) })
	shareMap(&spec.NodeSelector, other.NodeSelector)
	share(&spec.Tolerations, &other.Tolerations)
	share(&spec.Affinity, &other.Affinity)
	share(&spec.TopologySpreadConstraints, &other.TopologySpreadConstraints)
	share(&spec.SecurityContext, &other.SecurityContext)

	shareEach(&pod.Status.Conditions, twin.Status.Conditions, func(condition, twin *corev1.PodCondition) {
		shareText(&condition.Type, twin.Type)
	})
	shareEach(&pod.Status.ContainerStatuses, twin.Status.ContainerStatuses, shareStatus)
	shareEach(&pod.Status.InitContainerStatuses, twin.Status.InitContainerStatuses, shareStatus)
}

// shareContainer serves replicas whose containers differ, as most do: each mounts its token under a random name.
func shareContainer(container, twin *corev1.Container) {
	mounts := container.VolumeMounts
	container.VolumeMounts = twin.VolumeMounts
	share(container, twin)
	container.VolumeMounts = mounts
}

func shareStatus(status, twin *corev1.ContainerStatus) {
	shareText(&status.Image, twin.Image)
	shareText(&status.ImageID, twin.ImageID)
	share(&status.Resources, &twin.Resources)
	share(&status.AllocatedResources, &twin.AllocatedResources)
	share(&status.User, &twin.User)
}

func share[T any](value, twin *T) {
	if reflect.DeepEqual(value, twin) {
		*value = *twin
	}
}

// shareEach shares a whole list if it can, and else what it can of each item.
func shareEach[T any](items *[]T, twins []T, shareItem func(item, twin *T)) {
	for i := range min(len(*items), len(twins)) {
		shareItem(&(*items)[i], &twins[i])
	}
	// What is shared by now compares at once, by its address.
	share(items, &twins)
}

func shareText[T ~string](text *T, twin T) {
	if *text == twin {
		*text = twin
	}
}

func shareMap(values *map[string]string, twin map[string]string) {
	if maps.Equal(*values, twin) {
		*values = twin
	}
}
