package fixes

import (
	"bytes"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// toJSON encodes API types and decoded JSON, neither of which can fail.
func toJSON(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes())
}

func toYAML(value any) string {
	text, _ := yaml.JSONToYAML(toJSON(value))
	return string(text)
}

// loose gives a typed value in the form that an unstructured object holds.
func loose(value any) any {
	var decoded any
	_ = kubejson.Unmarshal(toJSON(value), &decoded)
	return decoded
}

// typed is the reverse of loose.
func typed[T any](value any) (T, error) {
	var result T
	err := json.Unmarshal(toJSON(value), &result)
	return result, err
}

func decodeObject(raw []byte) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	if err := kubejson.Unmarshal(raw, &object.Object); err != nil {
		return nil, fmt.Errorf("not a Kubernetes object: %w", err)
	}
	if object.GetAPIVersion() == "" || object.GetKind() == "" || object.GetName() == "" {
		return nil, fmt.Errorf("an object needs apiVersion, kind and metadata.name")
	}
	return object, nil
}

// manifest gives an object without what the server maintains.
func manifest(object *unstructured.Unstructured) *unstructured.Unstructured {
	bare := object.DeepCopy()
	delete(bare.Object, "status")
	for _, key := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"} {
		unstructured.RemoveNestedField(bare.Object, "metadata", key)
	}
	return bare
}

func asMap(value any) map[string]any {
	fields, _ := value.(map[string]any)
	return fields
}
