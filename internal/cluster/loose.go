package cluster

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// Unstructured copies an object into plain maps, with the apiVersion and kind that typed objects may lack.
func Unstructured(object Object) (*unstructured.Unstructured, error) {
	if loose, ok := object.(*unstructured.Unstructured); ok {
		return loose.DeepCopy(), nil
	}
	// A copy, since encoding a quantity caches its text and objects are shared.
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object.DeepCopyObject())
	if err != nil {
		return nil, err
	}
	loose := &unstructured.Unstructured{Object: fields}
	if kind, ok := KindNamed(RefOf(object).Kind); ok {
		loose.SetAPIVersion(kind.APIVersion())
		loose.SetKind(kind.Name)
	}
	return loose, nil
}
