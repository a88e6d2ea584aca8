package cluster

import (
	"encoding/json"
	"fmt"
	"path"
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

// ResourceOf finds the resource that serves ref's kind. Only for a kind that is not watched does it get a path of the server.
func ResourceOf(ref finding.Ref, get func(path string) ([]byte, error)) (schema.GroupVersionResource, error) {
	if kind, ok := KindNamed(ref.Kind); ok && ref.APIVersion == "" {
		return kind.Resource, nil
	}
	version := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupVersion()
	var served metav1.APIResourceList
	body, err := get(GroupPath(version))
	if err == nil {
		err = json.Unmarshal(body, &served)
	}
	if err != nil {
		return schema.GroupVersionResource{}, fmt.Errorf("looking up kind %s: %w", ref.Kind, err)
	}
	for _, resource := range served.APIResources {
		if resource.Kind == ref.Kind && !strings.Contains(resource.Name, "/") {
			return version.WithResource(resource.Name), nil
		}
	}
	return schema.GroupVersionResource{}, fmt.Errorf("the server has no kind %s in %s", ref.Kind, version)
}
