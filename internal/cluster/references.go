package cluster

import (
	"cmp"
	"strings"

	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
)

// Reference is a field of a custom resource with the object that it names, which may not exist.
type Reference struct {
	finding.Ref
	// Field is its dotted path.
	Field string
	// Needed says that the resource is known not to work without the object.
	Needed bool
}

// References lists the objects that a resource's spec refers to, as far as their kinds can be told.
func (v *View) References(from *Resource) []Reference {
	return v.Resolve(from, custom.References(from.Unpack()))
}

// Resolve works out which objects a resource means. A reference to a kind that the cluster is not known to have is left out.
func (v *View) Resolve(from *Resource, stated []custom.Reference) (references []Reference) {
	v.note(read{scope: tableScope, table: registryKey})
	for _, reference := range stated {
		if ref, known := v.meant(from, reference); known && refKeyOf(ref) != refKeyOf(RefOf(from)) {
			references = append(references, Reference{ref, reference.Field, reference.Needed})
		}
	}
	return references
}

// meant prefers the group that is stated, then the resource's own, Kubernetes', and one of the same vendor.
func (v *View) meant(from *Resource, reference custom.Reference) (finding.Ref, bool) {
	namespace := cmp.Or(reference.Namespace, from.Namespace)
	var own, related []APIResource
	for _, kind := range v.Registry.All() {
		switch {
		case reference.Guessed && kind.Group == from.Group() && kind.Kind != reference.Kind:
			// A clusterRef may mean a PostgresCluster, and a primaryClusterRef a Cluster, if there is one of that name.
			alike := strings.HasSuffix(kind.Kind, reference.Kind) || strings.HasSuffix(reference.Kind, kind.Kind)
			if alike && v.Get(kind.Ref(namespace, reference.Name)) != nil {
				related = append(related, kind)
			}
		case kind.Kind != reference.Kind || reference.Group != "" && kind.Group != reference.Group:
		case kind.Group == from.Group():
			own = append(own, kind)
		case !reference.Guessed || domainOf(kind.Group) == domainOf(from.Group()):
			related = append(related, kind)
		}
	}
	for _, held := range []*Kind{Secrets.Kind, ConfigMaps.Kind} { // such as passwordSecretRef
		if reference.Guessed && len(related) == 0 && strings.HasSuffix(reference.Kind, held.Name) {
			reference.Kind = held.Name
		}
	}
	watched, isWatched := KindNamed(reference.Kind)
	isWatched = isWatched && (reference.Group == "" || reference.Group == watched.Resource.Group)
	var ref finding.Ref
	switch {
	case len(own) > 0:
		return own[0].Ref(namespace, reference.Name), namespace != "" || !own[0].Namespaced
	case isWatched:
		return watched.Ref(namespace, reference.Name), namespace != "" || !watched.Namespaced
	}
	for _, kind := range related {
		if candidate := kind.Ref(namespace, reference.Name); len(related) == 1 || v.Get(candidate) != nil {
			ref = candidate
		}
	}
	return ref, !ref.IsZero()
}

// domainOf gives the last two labels of a group, which all of a vendor's groups share.
func domainOf(group string) string {
	labels := strings.Split(group, ".")
	return strings.Join(labels[max(len(labels)-2, 0):], ".")
}
