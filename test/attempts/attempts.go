// Package attempts holds a wrong and a right repair of each built-in lab, as a student would make them by hand.
package attempts

import (
	_ "embed"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/labs"
)

//go:embed attempts.yaml
var text string

// Attempts are the tries at one lab. Right also mends what Wrong has left behind.
type Attempts struct {
	Wrong, Right []Edit
	// Inputs are what must be typed for podmend's own first fix.
	Inputs map[string]string
	// Where podmend has no fix that mends it, Command is what to run on a machine, or ByEdit says to make the Right edits.
	Command string
	ByEdit  bool
}

// Edit is a strategic merge patch of Target, or its creation or deletion.
type Edit struct {
	// Target is Kind/name in the lab's namespace, or namespace/Kind/name.
	Target string
	// APIVersion is needed for a custom kind.
	APIVersion string
	// Object, Pod and Container patch the whole, its pod spec, and the container that is named like it.
	Object, Pod, Container map[string]any
	Delete                 bool
}

// For gives the attempts at a lab whose pods run this image.
func For(t testing.TB, lab *labs.Lab, image string) Attempts {
	t.Helper()
	var all map[string]Attempts
	if err := yaml.UnmarshalStrict([]byte(strings.ReplaceAll(text, "$LAB_IMAGE", image)), &all); err != nil {
		t.Fatal(err)
	}
	if len(all[lab.ID].Wrong) == 0 {
		t.Fatalf("attempts.yaml has nothing for lab %s", lab.ID)
	}
	return all[lab.ID]
}

// In gives the edit as an object of a lab's fault.yaml.
func (e Edit) In(lab *labs.Lab) *unstructured.Unstructured {
	parts := strings.Split(e.Target, "/")
	if len(parts) == 2 {
		parts = append([]string{lab.Namespace()}, parts...)
	}
	ref := finding.Ref{APIVersion: e.APIVersion, Kind: parts[1], Namespace: parts[0], Name: parts[2]}
	if kind, watched := cluster.KindNamed(parts[1]); watched {
		ref = kind.Ref(parts[0], parts[2])
		ref.APIVersion = kind.APIVersion()
	}
	object := &unstructured.Unstructured{Object: e.Object}
	object.SetAPIVersion(ref.APIVersion)
	object.SetKind(ref.Kind)
	object.SetNamespace(ref.Namespace)
	object.SetName(ref.Name)
	if e.Container != nil {
		e.Container["name"] = ref.Name
		e.Pod = map[string]any{"containers": []any{e.Container}}
	}
	if e.Pod != nil {
		object.Object["spec"] = map[string]any{"template": map[string]any{"spec": e.Pod}}
	}
	if e.Delete {
		object.Object["$patch"] = "delete"
	}
	return object
}
