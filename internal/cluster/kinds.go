// Package cluster is an indexed, immutable view of a cluster with its clock.
//
// A Source feeds a Store, and the Store publishes Views. Objects in a View are shared: never change one.
package cluster

import (
	"reflect"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/finding"
)

// Object is any Kubernetes object: typed for the built-in kinds below, else unstructured or a Resource.
type Object interface {
	metav1.Object
	runtime.Object
}

// Kind describes a kind that podmend watches.
type Kind struct {
	Name       string
	Resource   schema.GroupVersionResource
	Namespaced bool
	// New makes an empty object of the Go type in which a Store holds this kind.
	New func() Object
}

// Typed is a Kind whose objects are read from a View as T.
type Typed[T Object] struct{ *Kind }

const namespaced, global = true, false

// The watched kinds. ConfigMaps and Secrets are held without their data.
var (
	Pods            = watch[corev1.Pod]("v1", "Pod", "pods", namespaced)
	Nodes           = watch[corev1.Node]("v1", "Node", "nodes", global)
	Events          = watch[corev1.Event]("v1", "Event", "events", namespaced)
	Namespaces      = watch[corev1.Namespace]("v1", "Namespace", "namespaces", global)
	Services        = watch[corev1.Service]("v1", "Service", "services", namespaced)
	ConfigMaps      = watch[corev1.ConfigMap]("v1", "ConfigMap", "configmaps", namespaced)
	Secrets         = watch[corev1.Secret]("v1", "Secret", "secrets", namespaced)
	ServiceAccounts = watch[corev1.ServiceAccount]("v1", "ServiceAccount", "serviceaccounts", namespaced)
	Claims          = watch[corev1.PersistentVolumeClaim]("v1", "PersistentVolumeClaim", "persistentvolumeclaims", namespaced)
	Volumes         = watch[corev1.PersistentVolume]("v1", "PersistentVolume", "persistentvolumes", global)
	Quotas          = watch[corev1.ResourceQuota]("v1", "ResourceQuota", "resourcequotas", namespaced)
	LimitRanges     = watch[corev1.LimitRange]("v1", "LimitRange", "limitranges", namespaced)

	Deployments  = watch[appsv1.Deployment]("apps/v1", "Deployment", "deployments", namespaced)
	ReplicaSets  = watch[appsv1.ReplicaSet]("apps/v1", "ReplicaSet", "replicasets", namespaced)
	DaemonSets   = watch[appsv1.DaemonSet]("apps/v1", "DaemonSet", "daemonsets", namespaced)
	StatefulSets = watch[appsv1.StatefulSet]("apps/v1", "StatefulSet", "statefulsets", namespaced)
	Revisions    = watch[appsv1.ControllerRevision]("apps/v1", "ControllerRevision", "controllerrevisions", namespaced)
	Jobs         = watch[batchv1.Job]("batch/v1", "Job", "jobs", namespaced)
	CronJobs     = watch[batchv1.CronJob]("batch/v1", "CronJob", "cronjobs", namespaced)

	EndpointSlices  = watch[discoveryv1.EndpointSlice]("discovery.k8s.io/v1", "EndpointSlice", "endpointslices", namespaced)
	Ingresses       = watch[networkingv1.Ingress]("networking.k8s.io/v1", "Ingress", "ingresses", namespaced)
	IngressClasses  = watch[networkingv1.IngressClass]("networking.k8s.io/v1", "IngressClass", "ingressclasses", global)
	NetworkPolicies = watch[networkingv1.NetworkPolicy]("networking.k8s.io/v1", "NetworkPolicy", "networkpolicies", namespaced)
	StorageClasses  = watch[storagev1.StorageClass]("storage.k8s.io/v1", "StorageClass", "storageclasses", global)
	CSIDrivers      = watch[storagev1.CSIDriver]("storage.k8s.io/v1", "CSIDriver", "csidrivers", global)
	Budgets         = watch[policyv1.PodDisruptionBudget]("policy/v1", "PodDisruptionBudget", "poddisruptionbudgets", namespaced)
	Autoscalers     = watch[autoscalingv2.HorizontalPodAutoscaler]("autoscaling/v2",
		"HorizontalPodAutoscaler", "horizontalpodautoscalers", namespaced)
	PriorityClasses = watch[schedulingv1.PriorityClass]("scheduling.k8s.io/v1", "PriorityClass", "priorityclasses", global)
	Leases          = watch[coordinationv1.Lease]("coordination.k8s.io/v1", "Lease", "leases", namespaced)

	MutatingWebhooks = watch[admissionv1.MutatingWebhookConfiguration]("admissionregistration.k8s.io/v1",
		"MutatingWebhookConfiguration", "mutatingwebhookconfigurations", global)
	ValidatingWebhooks = watch[admissionv1.ValidatingWebhookConfiguration]("admissionregistration.k8s.io/v1",
		"ValidatingWebhookConfiguration", "validatingwebhookconfigurations", global)

	APIServices      = watch[unstructured.Unstructured]("apiregistration.k8s.io/v1", "APIService", "apiservices", global)
	AddressPools     = watch[unstructured.Unstructured]("metallb.io/v1beta1", "IPAddressPool", "ipaddresspools", namespaced)
	CalicoPools      = watch[unstructured.Unstructured]("crd.projectcalico.org/v1", "IPPool", "ippools", global)
	HelmCharts       = watch[unstructured.Unstructured]("helm.cattle.io/v1", "HelmChart", "helmcharts", namespaced)
	HelmChartConfigs = watch[unstructured.Unstructured]("helm.cattle.io/v1", "HelmChartConfig", "helmchartconfigs", namespaced)
)

var (
	watched     []*Kind
	kindsByName = map[string]*Kind{}
	kindsByType = map[reflect.Type]*Kind{}
)

func watch[S any, T interface {
	*S
	Object
}](apiVersion, name, resource string, inNamespace bool) Typed[T] {
	kind := &Kind{
		Name:       name,
		Resource:   schema.FromAPIVersionAndKind(apiVersion, name).GroupVersion().WithResource(resource),
		Namespaced: inNamespace,
		New:        func() Object { return T(new(S)) },
	}
	watched = append(watched, kind)
	kindsByName[name] = kind
	kindsByType[reflect.TypeFor[T]()] = kind
	return Typed[T]{kind}
}

// Kinds lists the watched kinds, pods first.
func Kinds() []*Kind { return watched }

// KindNamed finds a watched kind by its name, such as "Pod".
func KindNamed(name string) (*Kind, bool) {
	kind, ok := kindsByName[name]
	return kind, ok
}

// KindFor finds the watched kind with this name and group; other groups reuse names such as Service.
func KindFor(gk schema.GroupKind) (*Kind, bool) {
	kind, ok := kindsByName[gk.Kind]
	if !ok || kind.Resource.Group != gk.Group {
		return nil, false
	}
	return kind, true
}

// APIVersion gives the kind's group and version as objects spell them.
func (k *Kind) APIVersion() string { return k.Resource.GroupVersion().String() }

// Is reports whether ref names an object of this kind, and not of a namesake in another group.
func (k *Kind) Is(ref finding.Ref) bool {
	return ref.Kind == k.Name && (ref.APIVersion == "" || groupOf(ref.APIVersion) == k.Resource.Group)
}

// Custom reports whether ref is of a kind that podmend does not watch, as most custom resources are.
func Custom(ref finding.Ref) bool {
	if ref.APIVersion == "" {
		return false
	}
	kind, named := kindsByName[ref.Kind]
	return !named || !kind.Is(ref)
}

func groupOf(apiVersion string) string {
	if group, _, grouped := strings.Cut(apiVersion, "/"); grouped {
		return group
	}
	return ""
}

// Ref names an object of this kind.
func (k *Kind) Ref(namespace, name string) finding.Ref {
	if !k.Namespaced {
		namespace = ""
	}
	return finding.Ref{Kind: k.Name, Namespace: namespace, Name: name}
}

// RefOf names an object.
func RefOf(object Object) finding.Ref {
	if untyped, ok := object.(*unstructured.Unstructured); ok {
		return refTo(untyped.GetAPIVersion(), untyped.GetKind(), untyped.GetNamespace(), untyped.GetName())
	}
	if resource, ok := object.(*Resource); ok {
		return finding.Ref{APIVersion: resource.APIVersion, Kind: resource.Kind, Namespace: resource.Namespace, Name: resource.Name}
	}
	if kind, ok := kindsByType[reflect.TypeOf(object)]; ok {
		return kind.Ref(object.GetNamespace(), object.GetName())
	}
	apiVersion, kind := object.GetObjectKind().GroupVersionKind().ToAPIVersionAndKind()
	return finding.Ref{APIVersion: apiVersion, Kind: kind, Namespace: object.GetNamespace(), Name: object.GetName()}
}

func refTo(apiVersion, kind, namespace, name string) finding.Ref {
	ref := finding.Ref{APIVersion: apiVersion, Kind: kind, Namespace: namespace, Name: name}
	if known, ok := kindsByName[kind]; ok && known.Is(ref) {
		return known.Ref(namespace, name)
	}
	return ref
}

// In lists one namespace's objects, sorted by name. Kinds outside namespaces are in "".
func (k Typed[T]) In(v *View, namespace string) []T {
	return typedItems[T](v.bucket(tableKey{kind: k.Name}, namespace))
}

// All lists the objects of every namespace, sorted by namespace and name.
func (k Typed[T]) All(v *View) []T {
	return allOf[T](v.table(tableKey{kind: k.Name}))
}

func allOf[T Object](t *table) []T {
	return derive(&t.derived, typedKey, func() []T {
		var all []T
		for _, namespace := range t.namespaces() {
			all = append(all, typedItems[T](t.buckets[namespace])...)
		}
		return all
	})
}

// Get finds one object.
func (k Typed[T]) Get(v *View, namespace, name string) (T, bool) {
	object, ok := v.Get(k.Ref(namespace, name)).(T)
	return object, ok
}

// OwnedBy lists the objects of this kind whose controller is owner, sorted by name.
func (k Typed[T]) OwnedBy(v *View, owner finding.Ref) []T {
	b := v.bucket(tableKey{kind: k.Name}, owner.Namespace)
	return derive(&b.derived, ownerKey, func() map[refKey][]T {
		index := map[refKey][]T{}
		for _, item := range typedItems[T](b) {
			if controller, ok := Controller(item); ok {
				key := refKeyOf(controller)
				index[key] = append(index[key], item)
			}
		}
		return index
	})[refKeyOf(owner)]
}

func typedItems[T Object](b *bucket) []T {
	return derive(&b.derived, typedKey, func() []T {
		items := make([]T, 0, len(b.items))
		for _, item := range b.items {
			if typed, ok := item.(T); ok {
				items = append(items, typed)
			}
		}
		return items
	})
}
