package cluster

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// Unstructured copies an object into plain maps, with the apiVersion and kind that typed objects may lack.
func Unstructured(object Object) (*unstructured.Unstructured, error) {
	if untyped, ok := object.(*unstructured.Unstructured); ok {
		return untyped.DeepCopy(), nil
	}
	if resource, ok := object.(*Resource); ok {
		return resource.Unpack(), nil
	}
	// A copy, since encoding a quantity caches its text and objects are shared.
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object.DeepCopyObject())
	if err != nil {
		return nil, err
	}
	untyped := &unstructured.Unstructured{Object: fields}
	if kind, ok := KindNamed(RefOf(object).Kind); ok {
		untyped.SetAPIVersion(kind.APIVersion())
		untyped.SetKind(kind.Name)
	}
	return untyped, nil
}
