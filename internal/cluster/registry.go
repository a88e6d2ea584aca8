package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/podmend/podmend/internal/finding"
)

// APIResource says how a cluster serves a kind.
type APIResource struct {
	Group      string   `json:"group,omitempty"`
	Kind       string   `json:"kind"`
	Plural     string   `json:"plural"`
	ShortNames []string `json:"shortNames,omitempty"`
	Namespaced bool     `json:"namespaced"`
	// Versions are those that are served, the preferred one first. There is at least one.
	Versions []string `json:"versions"`
	// Unlisted says that the kind cannot be listed, as a review cannot. Unwatchable says that it is not stored, as metrics are not.
	Unlisted    bool `json:"unlisted,omitempty"`
	Unwatchable bool `json:"unwatchable,omitempty"`
	// HasStatus says that the kind has a status subresource.
	HasStatus bool `json:"hasStatus,omitempty"`
}

// String gives the name that kubectl takes, such as "certificates.cert-manager.io".
func (r APIResource) String() string {
	return schema.GroupResource{Group: r.Group, Resource: r.Plural}.String()
}

// Ref names an object of the kind.
func (r APIResource) Ref(namespace, name string) finding.Ref {
	if !r.Namespaced {
		namespace = ""
	}
	return refTo(r.At("").GroupVersion().String(), r.Kind, namespace, name)
}

// Builtin reports whether the kind is one of Kubernetes' own.
func (r APIResource) Builtin() bool { return builtinGroup(r.Group) }

func builtinGroup(group string) bool { return scheme.Scheme.IsGroupRegistered(group) }

// Answers reports whether kubectl would take a word for this kind: its plural, kind or short name, perhaps followed by its group.
func (r APIResource) Answers(word string) bool {
	name, group, grouped := strings.Cut(strings.ToLower(word), ".")
	return (!grouped || group == r.Group) && (name == r.Plural || name == strings.ToLower(r.Kind) || slices.Contains(r.ShortNames, name))
}

// GroupKind is the key of the kind in a Registry.
func (r APIResource) GroupKind() schema.GroupKind {
	return schema.GroupKind{Group: r.Group, Kind: r.Kind}
}

// At addresses the kind at a version, or at the preferred one if that is not served.
func (r APIResource) At(version string) schema.GroupVersionResource {
	if !slices.Contains(r.Versions, version) {
		version = r.Versions[0]
	}
	return schema.GroupVersionResource{Group: r.Group, Version: version, Resource: r.Plural}
}

// Registry holds the kinds of one cluster, as far as discovery or the saved files have told them. It never changes.
type Registry struct {
	kinds  map[schema.GroupKind]APIResource
	sorted []APIResource
}

// registryKey names an empty table whose version follows the Registry, so that reads of it can be tracked.
var registryKey = tableKey{kind: "(registry)"}

// For finds the kind of ref. A watched kind is known before discovery, and always at the version of its Go type.
func (r Registry) For(ref finding.Ref) (APIResource, bool) {
	if Custom(ref) {
		resource, ok := r.kinds[schema.GroupKind{Group: groupOf(ref.APIVersion), Kind: ref.Kind}]
		return resource, ok
	}
	kind, ok := KindNamed(ref.Kind)
	if !ok {
		return APIResource{}, false
	}
	resource := APIResource{
		Group: kind.Resource.Group, Kind: kind.Name, Plural: kind.Resource.Resource,
		Namespaced: kind.Namespaced, Versions: []string{kind.Resource.Version},
	}
	resource.ShortNames = r.kinds[resource.GroupKind()].ShortNames
	return resource, true
}

// All lists the kinds, Kubernetes' own first, and then by group and name.
func (r Registry) All() []APIResource { return r.sorted }

// Named lists the kinds that answer to a word, in the order of All.
func (r Registry) Named(word string) []APIResource {
	var named []APIResource
	for _, resource := range r.sorted {
		if resource.Answers(word) {
			named = append(named, resource)
		}
	}
	return named
}

// with adds or replaces kinds. None is dropped, since a discovery that fails in part proves nothing gone.
func (r Registry) with(resources []APIResource) Registry {
	kinds := make(map[schema.GroupKind]APIResource, len(r.kinds)+len(resources))
	maps.Copy(kinds, r.kinds)
	for _, resource := range resources {
		if len(resource.Versions) > 0 {
			kinds[resource.GroupKind()] = resource
		}
	}
	var builtin, custom []APIResource
	for _, resource := range slices.SortedFunc(maps.Values(kinds), func(a, b APIResource) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind))
	}) {
		if resource.Builtin() {
			builtin = append(builtin, resource)
		} else {
			custom = append(custom, resource)
		}
	}
	return Registry{kinds, append(builtin, custom...)}
}

// KindCalled finds the one kind that answers to a word.
func (v *View) KindCalled(word string) (APIResource, error) {
	v.note(read{scope: tableScope, table: registryKey})
	kinds := v.Registry.Named(word)
	for _, kind := range watched { // saved files do not describe these
		resource, _ := v.Registry.For(kind.Ref("", ""))
		if resource.ShortNames = shortNames[resource.String()]; len(kinds) == 0 && resource.Answers(word) {
			return resource, nil
		}
	}
	switch {
	case len(kinds) == 0:
		v.Sweep() // it may be yet to be discovered
		return APIResource{}, fmt.Errorf("no kind %s is known in this cluster", word)
	case len(kinds) > 1 && !kinds[0].Builtin():
		return APIResource{}, fmt.Errorf("%s may be %s or %s", word, kinds[0], kinds[1])
	}
	return kinds[0], nil
}
