package changes

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/spelling"
)

// Named finds the objects that KIND/NAME means, in any namespace of the view. One that is gone is still known by its entries.
func Named(view *cluster.View, text string, entries []finding.ChangeEntry) ([]finding.Ref, error) {
	word, name, _ := strings.Cut(text, "/")
	if word == "" || name == "" || strings.Contains(name, "/") {
		return nil, fmt.Errorf("name an object as KIND/NAME, such as deploy/checkout, and its namespace with -n; not %q", text)
	}
	kind, candidates, err := objectsCalled(view, word)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.Object.Kind == kind {
			candidates = append(candidates, entry.Object)
		}
	}
	var found []finding.Ref
	var names []string
	for _, ref := range candidates {
		if names = append(names, ref.Name); ref.Name == name && !slices.Contains(found, ref) {
			found = append(found, ref)
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	if watched, ok := cluster.KindNamed(kind); ok && view.Mode != cluster.Saved && !view.Coverage(watched, view.Namespace).Complete() {
		return nil, fmt.Errorf("cannot look for %s: %s", text, view.Coverage(watched, view.Namespace))
	}
	missing := fmt.Sprintf("there is no %s %s", kind, name)
	if view.Namespace != "" {
		missing += " in namespace " + view.Namespace
	}
	if near := spelling.Guess(name, names); near != "" {
		return nil, fmt.Errorf("%s; did you mean %s?", missing, near)
	}
	return nil, errors.New(missing)
}

func objectsCalled(view *cluster.View, word string) (kindName string, refs []finding.Ref, err error) {
	if strings.EqualFold(word, ReleaseKind) {
		for _, namespace := range slices.Concat(view.NamespacesOf(cluster.Secrets.Kind), view.NamespacesOf(cluster.ConfigMaps.Kind)) {
			for _, name := range slices.Sorted(maps.Keys(view.Releases(namespace))) {
				refs = append(refs, ReleaseRef(namespace, name))
			}
		}
		return ReleaseKind, refs, nil
	}
	resource, err := view.KindCalled(word)
	if err != nil {
		return "", nil, err
	}
	kind, watched := cluster.KindFor(resource.GroupKind())
	if !watched {
		return "", nil, fmt.Errorf("the timeline does not follow %s; name a workload, pod, ConfigMap, Secret, Service, Ingress, "+
			"NetworkPolicy, node or release", resource)
	}
	for _, namespace := range view.NamespacesOf(kind) {
		for _, object := range view.Objects(kind, namespace) {
			refs = append(refs, cluster.RefOf(object))
		}
	}
	return kind.Name, refs, nil
}
