package cluster

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/finding"
)

// Controller names the object that controls this one. A static pod's node does not count.
func Controller(object Object) (finding.Ref, bool) {
	owner := metav1.GetControllerOfNoCopy(object)
	if owner == nil || owner.Kind == Nodes.Name {
		return finding.Ref{}, false
	}
	return refTo(owner.APIVersion, owner.Kind, object.GetNamespace(), owner.Name), true
}

// Workload names an object's top owner among the watched kinds, or the object itself if it has
// none. An operator's custom resource is not a workload: podmend cannot see into it.
func (v *View) Workload(object Object) finding.Ref {
	ref := RefOf(object)
	const deepest = 4 // saved files can hold owner loops
	for range deepest {
		owner, ok := Controller(object)
		if !ok || owner.APIVersion != "" {
			break
		}
		ref = owner
		next := v.Get(owner)
		if next == nil {
			return guessDeployment(object, owner)
		}
		object = next
	}
	return ref
}

// guessDeployment names the Deployment behind a ReplicaSet that could not be read: the ReplicaSet's
// name is the Deployment's plus the hash that labels its pods.
func guessDeployment(pod Object, owner finding.Ref) finding.Ref {
	if hash := pod.GetLabels()[appsv1.DefaultDeploymentUniqueLabelKey]; owner.Kind == ReplicaSets.Name && hash != "" {
		if name, ok := strings.CutSuffix(owner.Name, "-"+hash); ok {
			return Deployments.Ref(owner.Namespace, name)
		}
	}
	return owner
}

// PodsOf lists a workload's pods, of every revision. A pod is its own.
func (v *View) PodsOf(workload finding.Ref) []*corev1.Pod {
	var pods []*corev1.Pod
	switch workload.Kind {
	case Pods.Name:
		if pod, ok := Pods.Get(v, workload.Namespace, workload.Name); ok {
			pods = append(pods, pod)
		}
	case Deployments.Name:
		sets := ReplicaSets.OwnedBy(v, workload)
		for _, set := range sets {
			pods = append(pods, Pods.OwnedBy(v, RefOf(set))...)
		}
		if len(sets) > 0 {
			break
		}
		for _, pod := range Pods.In(v, workload.Namespace) {
			if strings.HasPrefix(pod.Name, workload.Name) && v.Workload(pod) == workload {
				pods = append(pods, pod)
			}
		}
	case CronJobs.Name:
		for _, job := range Jobs.OwnedBy(v, workload) {
			pods = append(pods, Pods.OwnedBy(v, RefOf(job))...)
		}
	default:
		pods = Pods.OwnedBy(v, workload)
	}
	return pods
}

// Template gives a workload's pod template, or nil for anything else.
func Template(object Object) *corev1.PodTemplateSpec {
	switch workload := object.(type) {
	case *appsv1.Deployment:
		return &workload.Spec.Template
	case *appsv1.ReplicaSet:
		return &workload.Spec.Template
	case *appsv1.DaemonSet:
		return &workload.Spec.Template
	case *appsv1.StatefulSet:
		return &workload.Spec.Template
	case *batchv1.Job:
		return &workload.Spec.Template
	case *batchv1.CronJob:
		return &workload.Spec.JobTemplate.Spec.Template
	}
	return nil
}

// Selector gives the selector of a Deployment, ReplicaSet, StatefulSet or DaemonSet, or nil.
func Selector(object Object) *metav1.LabelSelector {
	switch workload := object.(type) {
	case *appsv1.Deployment:
		return workload.Spec.Selector
	case *appsv1.ReplicaSet:
		return workload.Spec.Selector
	case *appsv1.DaemonSet:
		return workload.Spec.Selector
	case *appsv1.StatefulSet:
		return workload.Spec.Selector
	}
	return nil
}

// Replicas counts a workload's pods as its controller last reported them.
type Replicas struct {
	Wanted, Current, Updated, Ready int32
	// Observed is false until the controller has seen the latest spec.
	Observed bool
}

// RolledOut reports whether every wanted pod is of the latest revision and ready, and no other remains.
func (r Replicas) RolledOut() bool {
	return r.Observed && r.Updated >= r.Wanted && r.Ready >= r.Wanted && r.Current <= r.Wanted
}

// ReplicasOf counts the pods of a Deployment, ReplicaSet, StatefulSet or DaemonSet.
func ReplicasOf(object Object) (Replicas, bool) {
	wanted := func(replicas *int32) int32 {
		if replicas == nil {
			return 1
		}
		return *replicas
	}
	switch w := object.(type) {
	case *appsv1.Deployment:
		s := &w.Status
		return Replicas{wanted(w.Spec.Replicas), s.Replicas, s.UpdatedReplicas, s.ReadyReplicas, s.ObservedGeneration >= w.Generation}, true
	case *appsv1.ReplicaSet:
		s := &w.Status
		return Replicas{wanted(w.Spec.Replicas), s.Replicas, s.Replicas, s.ReadyReplicas, s.ObservedGeneration >= w.Generation}, true
	case *appsv1.StatefulSet:
		s := &w.Status
		return Replicas{wanted(w.Spec.Replicas), s.Replicas, s.UpdatedReplicas, s.ReadyReplicas, s.ObservedGeneration >= w.Generation}, true
	case *appsv1.DaemonSet:
		s := &w.Status
		return Replicas{s.DesiredNumberScheduled, s.CurrentNumberScheduled, s.UpdatedNumberScheduled, s.NumberReady, s.ObservedGeneration >= w.Generation}, true
	}
	return Replicas{}, false
}
