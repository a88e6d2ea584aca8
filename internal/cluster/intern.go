package cluster

import (
	"maps"
	"reflect"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// An Interner makes a new object point at what it has in common with earlier ones. That is most of a pod, and the containers of
// a workload and its ReplicaSet. The zero value is ready, and is safe for concurrent use.
type Interner struct {
	mu sync.Mutex
	// pods holds the latest of each controller.
	pods       map[types.UID]*corev1.Pod
	containers map[containerKey]*corev1.Container
}

type containerKey struct{ namespace, name, image string }

// mostContainers bounds what is kept of images that nothing runs any more.
const mostContainers = 20_000

// Share changes an object that nothing else reads yet.
func (r *Interner) Share(object Object) {
	r.mu.Lock()
	defer r.mu.Unlock()
	pod, isPod := object.(*corev1.Pod)
	owner := metav1.GetControllerOfNoCopy(object)
	if !isPod || owner == nil {
		if template := Template(object); template != nil {
			r.shareContainers(object.GetNamespace(), template.Spec.Containers)
		}
		return
	}
	if twin := r.pods[owner.UID]; twin != nil {
		sharePod(pod, twin)
	} else {
		r.shareContainers(pod.Namespace, pod.Spec.Containers)
	}
	if r.pods == nil {
		r.pods = map[types.UID]*corev1.Pod{}
	}
	r.pods[owner.UID] = pod
}

func (r *Interner) shareContainers(namespace string, containers []corev1.Container) {
	if r.containers == nil || len(r.containers) > mostContainers {
		r.containers = map[containerKey]*corev1.Container{}
	}
	for i := range containers {
		key := containerKey{namespace, containers[i].Name, containers[i].Image}
		if twin := r.containers[key]; twin != nil {
			shareContainer(&containers[i], twin)
		}
		r.containers[key] = &containers[i]
	}
}

// Forget lets go of a pod that is gone.
func (r *Interner) Forget(object Object) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		if twin := r.pods[owner.UID]; twin != nil && twin.UID == object.GetUID() {
			delete(r.pods, owner.UID)
		}
	}
}

// Reset lets go of the objects of a kind, since any may be gone.
func (r *Interner) Reset(kind *Kind) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if kind == Pods.Kind {
		r.pods = nil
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
	// Each of these is small, but the garbage collector's time goes by the number of allocations.
	shareText(&spec.RestartPolicy, other.RestartPolicy)
	shareText(&spec.DNSPolicy, other.DNSPolicy)
	shareText(&spec.SchedulerName, other.SchedulerName)
	shareText(&spec.ServiceAccountName, other.ServiceAccountName)
	shareText(&spec.DeprecatedServiceAccount, other.DeprecatedServiceAccount)
	shareText(&pod.Status.Phase, twin.Status.Phase)
	shareText(&pod.Status.QOSClass, twin.Status.QOSClass)

	shareEach(&pod.Status.Conditions, twin.Status.Conditions, func(condition, twin *corev1.PodCondition) {
		shareText(&condition.Type, twin.Type)
		shareText(&condition.Status, twin.Status)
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
	shareText(&status.Name, twin.Name)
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
