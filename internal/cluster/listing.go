package cluster

import (
	"cmp"
	"context"
	"slices"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A Lister is a Source that can print any kind as kubectl get does. What it lists stays out of the Store.
type Lister interface {
	// List publishes a kind's objects in a namespace, or in all for "", and again after each change, until ctx ends.
	List(ctx context.Context, kind APIResource, namespace string, publish func(Listing))
}

// MostListed bounds the rows of a Listing from a server.
const MostListed = 100_000

// A Listing is the objects of one kind as a table. It never changes once published.
type Listing struct {
	Columns []metav1.TableColumnDefinition
	// Rows are sorted by namespace and name. Unless Coverage is complete, they are the first to arrive or the last that were seen.
	Rows     []*ListedObject
	Coverage Coverage
	// Truncated says that there are more than MostListed.
	Truncated bool
}

// ListedObject is one row of a Listing. It has no annotations, since those of a Secret can hold its values.
type ListedObject struct {
	Namespace, Name string
	Created         time.Time
	Deleting        bool
	Labels          map[string]string
	Owners          []metav1.OwnerReference
	// Cells has one text for each column, not yet redacted.
	Cells []string
}

// Listed makes a row.
func Listed(object metav1.Object, cells []string) *ListedObject {
	return &ListedObject{
		Namespace: object.GetNamespace(), Name: object.GetName(), Created: object.GetCreationTimestamp().Time,
		Deleting: object.GetDeletionTimestamp() != nil, Labels: object.GetLabels(), Owners: object.GetOwnerReferences(), Cells: cells,
	}
}

// Compare orders rows by namespace and name.
func (o *ListedObject) Compare(other *ListedObject) int {
	return cmp.Or(cmp.Compare(o.Namespace, other.Namespace), cmp.Compare(o.Name, other.Name))
}

// The columns that every kind has.
var (
	NameColumn = metav1.TableColumnDefinition{Name: "Name", Type: "string", Format: "name"}
	AgeColumn  = metav1.TableColumnDefinition{Name: "Age", Type: "date"}
)

// shortNames are those that discovery would tell of Kubernetes' own kinds.
var shortNames = map[string][]string{
	"pods": {"po"}, "nodes": {"no"}, "events": {"ev"}, "namespaces": {"ns"}, "services": {"svc"}, "configmaps": {"cm"},
	"serviceaccounts": {"sa"}, "persistentvolumeclaims": {"pvc"}, "persistentvolumes": {"pv"}, "resourcequotas": {"quota"},
	"limitranges": {"limits"}, "endpoints": {"ep"}, "replicationcontrollers": {"rc"},
	"deployments.apps": {"deploy"}, "replicasets.apps": {"rs"}, "daemonsets.apps": {"ds"}, "statefulsets.apps": {"sts"},
	"cronjobs.batch": {"cj"}, "ingresses.networking.k8s.io": {"ing"}, "networkpolicies.networking.k8s.io": {"netpol"},
	"storageclasses.storage.k8s.io": {"sc"}, "poddisruptionbudgets.policy": {"pdb"}, "horizontalpodautoscalers.autoscaling": {"hpa"},
	"priorityclasses.scheduling.k8s.io": {"pc"}, "customresourcedefinitions.apiextensions.k8s.io": {"crd", "crds"},
}

// commonKinds are not watched, but every cluster has them. Files that lack them should say so, and not know no such kind.
var commonKinds = []APIResource{
	{Kind: "Endpoints", Plural: "endpoints", Namespaced: true, Versions: []string{"v1"}},
	{Group: rbacv1.GroupName, Kind: "Role", Plural: "roles", Namespaced: true, Versions: []string{"v1"}},
	{Group: rbacv1.GroupName, Kind: "RoleBinding", Plural: "rolebindings", Namespaced: true, Versions: []string{"v1"}},
	{Group: rbacv1.GroupName, Kind: "ClusterRole", Plural: "clusterroles", Versions: []string{"v1"}},
	{Group: rbacv1.GroupName, Kind: "ClusterRoleBinding", Plural: "clusterrolebindings", Versions: []string{"v1"}},
	{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition", Plural: "customresourcedefinitions", Versions: []string{"v1"}},
}

// Listable gives the kinds that can be listed, the watched ones first. Those are known without discovery, which files lack.
func (v *View) Listable() []APIResource {
	var kinds []APIResource
	for _, kind := range watched {
		resource, _ := v.Registry.For(kind.Ref("", ""))
		discovered, served := v.Registry.kinds[resource.GroupKind()]
		if served {
			kinds = append(kinds, discovered)
		} else if resource.Builtin() || v.Count(kind) > 0 {
			kinds = append(kinds, resource)
		}
	}
	for _, resource := range v.Registry.All() {
		if _, isWatched := KindFor(resource.GroupKind()); !isWatched && !resource.Unlisted {
			kinds = append(kinds, resource)
		}
	}
	for _, resource := range commonKinds {
		if _, served := v.Registry.kinds[resource.GroupKind()]; !served {
			kinds = append(kinds, resource)
		}
	}
	for i, resource := range kinds {
		if len(resource.ShortNames) == 0 {
			kinds[i].ShortNames = shortNames[resource.String()]
		}
	}
	return kinds
}

// Held gives what the View holds of any kind in a namespace, or in all for "", sorted by namespace and name.
func (v *View) Held(kind APIResource, namespace string) ([]Object, Coverage) {
	t := v.table(keyOf(kind.Ref("", "")))
	namespaces := []string{namespace}
	if namespace == "" {
		namespaces = t.namespaces()
	}
	var objects []Object
	for _, name := range namespaces {
		objects = append(objects, bucketIn(t.buckets, name).items...)
	}
	return slices.Clip(objects), t.coverageOf(namespace)
}
