package fleet

import (
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
)

// Beside 30,000 pods stand 500 custom kinds in 50 groups, with 50,000 objects. One kind in 100 is large, and those hold
// four fifths of the objects; one in five has the rest; the others have none. One object in 1,000 fails.
const podsPerKind, objectsPerKind, kindsPerGroup, objectsPerFault = 60, 100, 10, 1000

// Kinds counts the custom kinds.
func (f Fleet) Kinds() int {
	if f.Plain {
		return 0
	}
	return f.Pods / podsPerKind
}

// Resources counts the custom objects.
func (f Fleet) Resources() int { return f.Kinds() * objectsPerKind }

// FailingResources counts those that fail.
func (f Fleet) FailingResources() int { return f.Resources() / objectsPerFault }

// Kind gives the nth custom kind.
func Kind(n int) (schema.GroupVersionResource, string) {
	name := fmt.Sprint("Widget", n)
	group := fmt.Sprintf("vendor%d.example.com", n/kindsPerGroup)
	return schema.GroupVersionResource{Group: group, Version: "v1", Resource: strings.ToLower(name) + "s"}, name
}

// kindOf gives the kind of the nth custom object.
func (f Fleet) kindOf(n int) int {
	if n%5 != 0 {
		return n / 5 % max(f.Kinds()/100, 1) * 100
	}
	return n/5%(f.Kinds()/5)*5 + 1
}

// InhabitedKinds lists the kinds that have objects.
func (f Fleet) InhabitedKinds() (kinds []int) {
	for kind := range f.Kinds() {
		if kind%100 == 0 || kind%5 == 1 {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

type fields = map[string]any

// Resource makes the nth custom object, of about 1.5 KB with its managedFields.
func (f Fleet) Resource(n int) *unstructured.Unstructured {
	resource, kind := Kind(f.kindOf(n))
	condition := func(kind, status, reason, message string) fields {
		since := f.started().UTC().Format(time.RFC3339)
		return fields{"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": since}
	}
	ready := condition("Ready", "True", "Available", "the widget is up to date")
	if n%objectsPerFault == objectsPerFault-1 {
		ready = condition("Ready", "False", "ReconcileError", "cannot reach the store")
	}
	return &unstructured.Unstructured{Object: fields{
		"apiVersion": resource.GroupVersion().String(), "kind": kind,
		"metadata": fields{
			"name": fmt.Sprint("widget-", n), "namespace": namespaceOf(n / 7 % f.Apps()),
			"labels": fields{"app.kubernetes.io/name": fmt.Sprint("app-", n%f.Apps()), "app.kubernetes.io/managed-by": "Helm"},
		},
		"spec": fields{
			"storeRef": fields{"name": "main"}, "refreshInterval": "1h", "description": strings.Repeat("what it is for ", 8),
			"settings": fields{"region": "eu-west-1", "size": int64(3), "tags": []any{"shop", "production"}},
		},
		"status": fields{
			"conditions": []any{ready, condition("Synced", "True", "ReconcileSuccess", "")},
			"address":    fmt.Sprintf("widget-%d.eu-west-1.example.com", n),
		},
	}}
}

// LoadCustom adds the custom kinds and their objects to a server that Load has filled.
func (f Fleet) LoadCustom(ctx context.Context, client dynamic.Interface) error {
	definitions := client.Resource(schema.GroupVersionResource{
		Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions",
	})
	for n := range f.Kinds() {
		resource, kind := Kind(n)
		anything := fields{"openAPIV3Schema": fields{"type": "object", "x-kubernetes-preserve-unknown-fields": true}}
		if _, err := definitions.Create(ctx, &unstructured.Unstructured{Object: fields{
			"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
			"metadata": fields{"name": resource.GroupResource().String()},
			"spec": fields{
				"group": resource.Group, "scope": "Namespaced", "names": fields{"kind": kind, "plural": resource.Resource},
				"versions": []any{fields{"name": "v1", "served": true, "storage": true, "schema": anything}},
			},
		}}, create); err != nil {
			return err
		}
	}
	// The garbage collector of a real cluster has listed each kind, and so filled its cache, long before.
	for n := range f.Kinds() {
		resource, _ := Kind(n)
		if err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
			_, err := client.Resource(resource).List(ctx, list)
			return err == nil, nil
		}); err != nil {
			return fmt.Errorf("%s is not served: %w", resource.GroupResource(), err)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for n := range f.Resources() {
		group.Go(func() error {
			resource, _ := Kind(f.kindOf(n))
			object := f.Resource(n)
			_, err := client.Resource(resource).Namespace(object.GetNamespace()).Create(ctx, object, create)
			return err
		})
	}
	return group.Wait()
}
