package cluster

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestAPackerLosesNothingAndSavesRoom(t *testing.T) {
	packer := Packer{Extent: Entire}
	var first, last *Resource
	for n := range manyOfAKind + 200 {
		object := &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "example.com/v1", "kind": "Widget",
			"metadata": map[string]any{"name": fmt.Sprint("w", n), "namespace": "shop", "labels": map[string]any{"app": fmt.Sprint(n)}},
			"spec":     map[string]any{"size": int64(n), "text": strings.Repeat("é", n%101/100*80_000)},
			"status":   map[string]any{"phase": "Ready", "message": "the widget is up to date with its store"},
		}}
		if last = packer.Pack(object); n == 0 {
			first = last
		}
		if !reflect.DeepEqual(last.Unpack(), object) {
			t.Fatalf("object %d comes back as %.300v", n, last.Unpack())
		}
	}
	if len(last.packed) > len(first.packed)*2/3 {
		t.Errorf("the first takes %d bytes, and the last %d", len(first.packed), len(last.packed))
	}
}
