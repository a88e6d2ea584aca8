// Package specdiff lists the fields in which two pod templates, or two pods, differ.
package specdiff

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kubejson "k8s.io/apimachinery/pkg/util/json"

	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/finding"
)

var (
	// revisionNoise matches what controllers stamp on every revision.
	revisionNoise = regexp.MustCompile(`labels\.(pod-template-hash|controller-revision-hash|pod-template-generation)$`)
	// replicaNoise matches what differs between any two replicas.
	replicaNoise = regexp.MustCompile(revisionNoise.String() + `|\[(kube-api-access|default-token)-|^hostname$|pod-name$|pod-index$|` +
		`^annotations\.(cni\.projectcalico\.org|k8s\.v1\.cni\.cncf\.io)/|claimName$`)
)

// Hide takes the secrets out of a pod's fields, in place.
type Hide func(fields map[string]any)

// Templates compares two revisions of a pod template. Hide takes the secrets out of the values that it gives.
func Templates(old, next *corev1.PodTemplateSpec, hide Hide) []finding.Difference {
	return compare(tree(&old.ObjectMeta, &old.Spec), tree(&next.ObjectMeta, &next.Spec), revisionNoise, hide)
}

// Pods compares a failing pod with a healthy replica.
func Pods(healthy, failing *corev1.Pod, hide Hide) []finding.Difference {
	a, b := tree(&healthy.ObjectMeta, &healthy.Spec), tree(&failing.ObjectMeta, &failing.Spec)
	if owner := metav1.GetControllerOfNoCopy(failing); owner != nil && owner.Kind == "DaemonSet" {
		// Its controller pins each pod to a node through affinity.
		delete(a, "affinity")
		delete(b, "affinity")
	}
	return compare(a, b, replicaNoise, hide)
}

func tree(meta *metav1.ObjectMeta, spec *corev1.PodSpec) map[string]any {
	// Neither conversion can fail: both types are plain API structs.
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(spec)
	marks, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(&metav1.ObjectMeta{Labels: meta.Labels, Annotations: meta.Annotations})
	fields["labels"], fields["annotations"] = marks["labels"], marks["annotations"]
	return fields
}

func compare(old, next map[string]any, noise *regexp.Regexp, hide Hide) []finding.Difference {
	var differences []finding.Difference
	changes := fieldpath.Compare(old, next) // first, so that a secret that changed still shows as a change
	hide(old)
	hide(next)
	for _, change := range changes {
		if path := change.Path.Short(); decoded(change.Old) != decoded(change.New) && !noise.MatchString(path) {
			was, is := Text(change.Path.Get(old)), Text(change.Path.Get(next))
			differences = append(differences, finding.Difference{Path: path, Old: was, New: is})
		}
	}
	return differences
}

func decoded(raw json.RawMessage) string {
	var value any
	_ = kubejson.Unmarshal(raw, &value) // an absent side gives nil
	return Text(value)
}

// Text words a decoded value for one side of a difference.
func Text(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return cmp.Or(value, `""`)
	case map[string]any:
		// A whole container or variable is known by its image or value.
		for _, key := range []string{"image", "value"} {
			if telling, ok := value[key].(string); ok {
				return telling
			}
		}
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false) // or && in a command reads \u0026\u0026
	_ = encoder.Encode(value)    // it came from JSON
	return strings.TrimSpace(encoded.String())
}
