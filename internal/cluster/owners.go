package cluster

import (
	"cmp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/finding"
)

// maxOwners bounds a chain, since saved files can hold owner loops.
const maxOwners = 8

// Controller names the object that controls this one. A static pod's node does not count.
func Controller(object Object) (finding.Ref, bool) {
	owner := metav1.GetControllerOfNoCopy(object)
	if owner == nil {
		return finding.Ref{}, false
	}
	ref := refTo(owner.APIVersion, owner.Kind, object.GetNamespace(), owner.Name)
	if Nodes.Is(ref) {
		return finding.Ref{}, false
	}
	return ref, true
}

// Owners lists an object's controller, that one's controller, and so on, through custom resources
// too, which it asks for if need be. The last may be an object that could not be read.
func (v *View) Owners(object Object) []finding.Ref {
	return v.ownersWhile(object, func(ref finding.Ref) bool {
		v.askForOwner(ref)
		return true
	})
}

// Ancestors lists the owners above an object that are at hand. It also follows an owner that is not marked as the controller.
func (v *View) Ancestors(object Object) (ancestors []Object) {
	for len(ancestors) < maxOwners && len(object.GetOwnerReferences()) > 0 {
		stated := cmp.Or(metav1.GetControllerOfNoCopy(object), &object.GetOwnerReferences()[0])
		if _, object = v.owner(refTo(stated.APIVersion, stated.Kind, object.GetNamespace(), stated.Name)); object == nil {
			break
		}
		ancestors = append(ancestors, object)
	}
	return ancestors
}

// AskFor gives a custom resource, and fetches it by name where its kind has not been listed.
func (v *View) AskFor(ref finding.Ref) Object {
	v.askForOwner(ref)
	return v.Get(ref)
}

func (v *View) askForOwner(ref finding.Ref) {
	if Custom(ref) && v.onServer() && !v.rawTable(keyOf(ref)).coverageOf(ref.Namespace).Complete() {
		v.Answer(OwnerNeed{ref})
	}
}

func (v *View) ownersWhile(object Object, wanted func(finding.Ref) bool) []finding.Ref {
	var chain []finding.Ref
	for len(chain) < maxOwners {
		ref, owned := Controller(object)
		if !owned || !wanted(ref) {
			break
		}
		ref, owner := v.owner(ref)
		if slices.Contains(chain, ref) {
			break
		}
		chain = append(chain, ref)
		if owner == nil {
			if deployment, ok := guessDeployment(object, ref); ok {
				chain = append(chain, deployment)
			}
			break
		}
		object = owner
	}
	return chain
}

// owner resolves an owner reference, which may name an old version and does not tell its kind's scope.
func (v *View) owner(ref finding.Ref) (finding.Ref, Object) {
	if !Custom(ref) {
		return ref, v.Get(ref)
	}
	v.note(read{scope: tableScope, table: registryKey})
	if resource, known := v.Registry.For(ref); known {
		ref.APIVersion = resource.At("").GroupVersion().String()
		if !resource.Namespaced {
			ref.Namespace = ""
		}
	}
	object := v.Get(ref)
	if object == nil {
		return ref, nil
	}
	return RefOf(object), object
}

// guessDeployment names the Deployment behind a ReplicaSet that could not be read: the ReplicaSet's
// name is the Deployment's plus the hash that labels its pods.
func guessDeployment(pod Object, owner finding.Ref) (finding.Ref, bool) {
	hash := pod.GetLabels()[appsv1.DefaultDeploymentUniqueLabelKey]
	name, hashed := strings.CutSuffix(owner.Name, "-"+hash)
	return Deployments.Ref(owner.Namespace, name), ReplicaSets.Is(owner) && hash != "" && hashed
}

// BuiltinOwner names an object's top owner below any custom resource, or the object itself. It is
// the highest object whose spec podmend understands.
func (v *View) BuiltinOwner(object Object) finding.Ref {
	return lastOr(v.ownersWhile(object, func(ref finding.Ref) bool { return !Custom(ref) }), RefOf(object))
}

// Workload names what runs an object: its BuiltinOwner, even if an operator owns that. Only where a
// custom resource makes pods or ReplicaSets itself is it the top custom resource, read or not.
func (v *View) Workload(object Object) finding.Ref {
	chain := v.workloadChain(object, func(ref finding.Ref) bool {
		v.askForOwner(ref)
		return Custom(ref)
	})
	return lastOr(chain, RefOf(object))
}

// workloadChain is the part of Owners that ends at the workload.
func (v *View) workloadChain(object Object, custom func(finding.Ref) bool) []finding.Ref {
	chain := v.ownersWhile(object, func(ref finding.Ref) bool { return !Custom(ref) })
	if len(chain) > 0 {
		object = v.Get(chain[len(chain)-1])
	}
	switch object.(type) {
	case *corev1.Pod, *appsv1.ReplicaSet:
		// A built-in above these, such as the operator's own Deployment, does not hold the pods' template.
		return append(chain, v.ownersWhile(object, custom)...)
	}
	return chain
}

func lastOr(chain []finding.Ref, fallback finding.Ref) finding.Ref {
	if len(chain) == 0 {
		return fallback
	}
	return chain[len(chain)-1]
}

// PodsOf lists a workload's pods, of every revision. A pod is its own.
func (v *View) PodsOf(workload finding.Ref) []*corev1.Pod {
	var pods []*corev1.Pod
	switch {
	case Custom(workload):
		pods = Shared(v, customPodsKey(workload.Namespace), func(v *View) map[refKey][]*corev1.Pod {
			return v.podsByCustomOwner(workload.Namespace)
		})[refKeyOf(workload)]
	case Pods.Is(workload):
		if pod, ok := Pods.Get(v, workload.Namespace, workload.Name); ok {
			pods = append(pods, pod)
		}
	case Deployments.Is(workload):
		sets := ReplicaSets.OwnedBy(v, workload)
		for _, set := range sets {
			pods = append(pods, Pods.OwnedBy(v, RefOf(set))...)
		}
		if len(sets) > 0 {
			break
		}
		for _, pod := range Pods.In(v, workload.Namespace) {
			if strings.HasPrefix(pod.Name, workload.Name) && v.BuiltinOwner(pod) == workload {
				pods = append(pods, pod)
			}
		}
	case CronJobs.Is(workload):
		for _, job := range Jobs.OwnedBy(v, workload) {
			pods = append(pods, Pods.OwnedBy(v, RefOf(job))...)
		}
	default:
		pods = Pods.OwnedBy(v, workload)
	}
	return slices.Clip(pods)
}

type customPodsKey string

// podsByCustomOwner goes by the owners at hand: to ask for those of every pod would be a sweep.
func (v *View) podsByCustomOwner(namespace string) map[refKey][]*corev1.Pod {
	pods := Pods.In(v, namespace)
	if namespace == "" {
		pods = Pods.All(v)
	}
	index := map[refKey][]*corev1.Pod{}
	for _, pod := range pods {
		for _, owner := range v.workloadChain(pod, Custom) {
			if key := refKeyOf(owner); Custom(owner) {
				index[key] = append(index[key], pod)
			}
		}
	}
	return index
}

// Siblings lists the pods that do the same job as this one, itself included: those of its workload.
// A custom resource may run several programs, so there they must share a controller and images.
func (v *View) Siblings(pod *corev1.Pod) []*corev1.Pod {
	builtin := v.BuiltinOwner(pod)
	controller, _ := Controller(pod)
	if !Custom(controller) {
		return v.PodsOf(builtin)
	}
	return slices.DeleteFunc(slices.Clone(Pods.OwnedBy(v, controller)), func(other *corev1.Pod) bool {
		return !slices.EqualFunc(pod.Spec.Containers, other.Spec.Containers, func(a, b corev1.Container) bool {
			return a.Name == b.Name && a.Image == b.Image
		})
	})
}
