package custom

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/vendors"
)

// longestKept bounds a text, such as a manifest that a controller keeps in its status.
const longestKept = 4096

// Trim gives the part of a resource's spec and status that a diagnosis reads. That part is judged as the whole is.
func Trim(object *unstructured.Unstructured, health Health) (spec, status any) {
	entry := entryOf(object)
	paths := slices.Concat(entry.Keep, entry.Makes, vendors.Status().ConnectionSecretFields)
	if read(object.GetKind()).is(secretMaker) {
		paths = append(paths, vendors.Status().SecretFields...)
	}
	for _, link := range entry.Needs {
		paths = append(paths, link.Path)
	}
	for _, rule := range entry.Rules {
		if paths = append(paths, rule.Field); rule.And != nil {
			paths = append(paths, rule.And.Field)
		}
	}
	for _, test := range entry.Elsewhere {
		paths = append(paths, test.Field)
	}
	spec = trimSpec("spec", object.Object["spec"], paths, 0)
	return spec, trimStatus("status", object.Object["status"], paths, health.State.Ailing())
}

func trimSpec(path string, value any, paths []string, depth int) any {
	if slices.Contains(paths, path) {
		return value
	}
	if list, ok := value.([]any); ok {
		var kept []any
		for _, item := range list {
			if item = trimSpec(path, item, paths, depth); item != nil {
				kept = append(kept, item)
			}
		}
		return orNil(kept, len(kept))
	}
	var kept map[string]any
	for name, inner := range fieldsOf(value) {
		switch {
		case isReference(name), depth == 0 && read(name).is(pauseField):
		case depth < deepestReference && !read(name).is(opaque) && !strings.Contains(path, ".schema") || leadsTo(path+"."+name, paths):
			inner = trimSpec(path+"."+name, inner, paths, depth+1)
		default:
			inner = nil
		}
		if inner != nil {
			if kept == nil {
				kept = map[string]any{}
			}
			kept[name] = inner
		}
	}
	return orNil(kept, len(kept))
}

func orNil(value any, size int) any {
	if size == 0 {
		return nil
	}
	return value
}

func leadsTo(path string, paths []string) bool {
	return slices.ContainsFunc(paths, func(kept string) bool { return kept == path || strings.HasPrefix(kept, path+".") })
}

// trimStatus drops the past, and from a resource that is well also its long lists, such as all that it has deployed.
func trimStatus(path string, value any, paths []string, ailing bool) any {
	const longList = 8
	switch value := value.(type) {
	case string:
		return strings.ToValidUTF8(value[:min(len(value), longestKept)], "")
	case []any:
		if len(value) > longList && !ailing && !strings.HasSuffix(path, ".conditions") && !leadsTo(path, paths) {
			return []any{}
		}
		kept := make([]any, len(value))
		for i, item := range value {
			kept[i] = trimStatus(path, item, paths, ailing)
		}
		return kept
	case map[string]any:
		kept := make(map[string]any, len(value))
		for name, inner := range value {
			if _, scalar := inner.(string); scalar || !read(name).is(pastField) || leadsTo(path+"."+name, paths) {
				kept[name] = trimStatus(path+"."+name, inner, paths, ailing)
			} else {
				kept[name] = nil
			}
		}
		return kept
	}
	return value
}
