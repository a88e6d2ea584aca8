package cluster

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/finding"
)

// GroupPath is where an API server serves a group.
func GroupPath(version schema.GroupVersion) string {
	if version.Group == "" {
		return path.Join("/api", version.Version)
	}
	return path.Join("/apis", version.Group, version.Version)
}

// ResourceOf finds the resource that serves ref's kind, for a client that has no Registry. Only for
// a kind that is not watched does it get a path of the server.
func ResourceOf(ref finding.Ref, get func(path string) ([]byte, error)) (schema.GroupVersionResource, error) {
	if kind, ok := KindNamed(ref.Kind); ok && ref.APIVersion == "" {
		return kind.Resource, nil
	}
	kind, err := LookUpKind(ref, get)
	if err != nil {
		return schema.GroupVersionResource{}, err
	}
	return kind.At(""), nil
}

// LookUpKind asks the server about the one group and version that ref names.
func LookUpKind(ref finding.Ref, get func(path string) ([]byte, error)) (APIResource, error) {
	version := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupVersion()
	var served metav1.APIResourceList
	body, err := get(GroupPath(version))
	if err == nil {
		err = json.Unmarshal(body, &served)
	}
	if err != nil {
		return APIResource{}, fmt.Errorf("looking up kind %s: %w", ref.Kind, err)
	}
	for _, resource := range served.APIResources {
		if resource.Kind == ref.Kind && !strings.Contains(resource.Name, "/") {
			return ServedAt(version, resource), nil
		}
	}
	return APIResource{}, fmt.Errorf("the server has no kind %s in %s", ref.Kind, version)
}

// ServedAt restates an entry of discovery.
func ServedAt(version schema.GroupVersion, resource metav1.APIResource) APIResource {
	lacks := func(verb string) bool { return len(resource.Verbs) > 0 && !slices.Contains(resource.Verbs, verb) }
	return APIResource{
		Group: version.Group, Kind: resource.Kind, Plural: resource.Name, ShortNames: resource.ShortNames,
		Namespaced: resource.Namespaced, Versions: []string{version.Version},
		Unlisted: lacks("list"), Unwatchable: lacks("watch"),
	}
}
