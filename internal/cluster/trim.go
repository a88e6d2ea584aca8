package cluster

import (
	corev1 "k8s.io/api/core/v1"
)

// Trim drops from an object what a Store never holds: bookkeeping that no diagnosis reads, a
// ConfigMap's data, and whatever could tell a Secret's values. Of its managedFields only a digest stays.
func Trim(object Object) {
	object.SetManagedFields(digestWrites(object))
	if annotations := object.GetAnnotations(); annotations[corev1.LastAppliedConfigAnnotation] != "" {
		delete(annotations, corev1.LastAppliedConfigAnnotation)
		object.SetAnnotations(annotations)
	}
	switch typed := object.(type) {
	case *corev1.Node:
		typed.Status.Images = nil
	case *corev1.ConfigMap:
		typed.Data, typed.BinaryData = nil, nil
	case *corev1.Secret:
		keys := map[string][]byte{}
		for key := range typed.Data {
			keys[key] = []byte{}
		}
		for key := range typed.StringData {
			keys[key] = []byte{}
		}
		typed.Annotations, typed.Data, typed.StringData = nil, nil, nil
		if len(keys) > 0 {
			typed.Data = keys
		}
	}
}
