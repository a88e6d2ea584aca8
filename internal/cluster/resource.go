package cluster

import (
	"encoding/json"
	"maps"
	"slices"
	"time"
	"unique"

	"github.com/klauspost/compress/zstd"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/vendors"
)

// Resource is an object of a kind that is not watched, as a Store holds it: judged once, with all but its identity
// packed as JSON, which takes a tenth of the room of maps. Its labels and annotations are packed too, so read them from Unpack.
type Resource struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Health custom.Health
	// Secrets names those that it should make.
	Secrets []string
	packed  []byte
	// expander is set if packed is compressed.
	expander *zstd.Decoder
}

// Extent says how much of a Resource is kept.
type Extent bool

// The extents.
const (
	StatusAndReferences Extent = false
	Entire              Extent = true
)

// Pack makes a Resource of an object.
func Pack(object *unstructured.Unstructured, extent Extent) *Resource {
	r := &Resource{
		TypeMeta: metav1.TypeMeta{APIVersion: shared(object.GetAPIVersion()), Kind: shared(object.GetKind())},
		ObjectMeta: metav1.ObjectMeta{
			Name: object.GetName(), Namespace: shared(object.GetNamespace()), UID: object.GetUID(), Generation: object.GetGeneration(),
			ResourceVersion: object.GetResourceVersion(), CreationTimestamp: object.GetCreationTimestamp(),
			DeletionTimestamp: object.GetDeletionTimestamp(), Finalizers: object.GetFinalizers(),
			OwnerReferences: object.GetOwnerReferences(),
		},
		Health: custom.Health{State: custom.Unclear},
	}
	if !builtinGroup(groupOf(r.APIVersion)) {
		r.Health, r.Secrets = custom.Judge(object), custom.SecretsMade(object)
		r.Health.Says = shared(r.Health.Says)
	}
	rest := maps.Clone(object.Object)
	if extent == StatusAndReferences {
		spec, status := custom.Trim(object, r.Health)
		rest = map[string]any{"metadata": rest["metadata"], "spec": spec, "status": status}
	}
	rest["metadata"] = restOfMetadata(rest["metadata"], extent)
	maps.DeleteFunc(rest, func(_ string, value any) bool { return value == nil })
	r.packed, _ = json.Marshal(rest) // it was decoded from JSON
	return r
}

func shared(text string) string { return unique.Make(text).Value() }

// restOfMetadata gives the labels, the annotations, and who wrote when.
func restOfMetadata(value any, extent Extent) map[string]any {
	const longestAnnotation = 256
	metadata, _ := value.(map[string]any)
	without := func(value any, dropped func(key string, value any) bool) map[string]any {
		fields, _ := value.(map[string]any)
		fields = maps.Clone(fields)
		maps.DeleteFunc(fields, dropped)
		return fields
	}
	rest := without(metadata, func(key string, _ any) bool { return key != "labels" })
	if annotations := without(metadata["annotations"], func(key string, value any) bool {
		text, _ := value.(string)
		return key == corev1.LastAppliedConfigAnnotation || extent != Entire && len(text) > longestAnnotation
	}); len(annotations) > 0 {
		rest["annotations"] = annotations
	}
	if writes, _ := metadata["managedFields"].([]any); len(writes) > 0 {
		kept := make([]any, len(writes))
		for i, write := range writes {
			kept[i] = without(write, func(key string, _ any) bool { return key != "manager" && key != "time" && key != "subresource" })
		}
		rest["managedFields"] = kept
	}
	return rest
}

// Unpack gives all that was kept of the object, as maps that are the caller's own.
func (r *Resource) Unpack() *unstructured.Unstructured {
	object := &unstructured.Unstructured{Object: map[string]any{}}
	text := r.packed
	if r.expander != nil {
		text, _ = r.expander.DecodeAll(r.packed, nil)
	}
	_ = utiljson.Unmarshal(text, &object.Object) // Pack wrote it
	object.SetAPIVersion(r.APIVersion)
	object.SetKind(r.Kind)
	object.SetName(r.Name)
	object.SetNamespace(r.Namespace)
	object.SetUID(r.UID)
	object.SetGeneration(r.Generation)
	object.SetResourceVersion(r.ResourceVersion)
	object.SetCreationTimestamp(r.CreationTimestamp)
	object.SetDeletionTimestamp(r.DeletionTimestamp)
	object.SetFinalizers(r.Finalizers)
	object.SetOwnerReferences(r.OwnerReferences)
	return object
}

// SpecOf unpacks a Resource's spec. It reports false if that does not have the shape of T.
func SpecOf[T any](r *Resource) (spec T, ok bool) {
	fields, _ := r.Unpack().Object["spec"].(map[string]any)
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &spec)
	return spec, err == nil
}

// GetLabels unpacks the labels.
func (r *Resource) GetLabels() map[string]string { return r.Unpack().GetLabels() }

// GetAnnotations unpacks the annotations.
func (r *Resource) GetAnnotations() map[string]string { return r.Unpack().GetAnnotations() }

// DeepCopyObject copies the Resource.
func (r *Resource) DeepCopyObject() runtime.Object {
	clone := *r
	clone.ObjectMeta, clone.Secrets = *r.DeepCopy(), slices.Clone(r.Secrets)
	return &clone
}

// Group is the API group of its kind.
func (r *Resource) Group() string { return groupOf(r.APIVersion) }

// Builtin reports whether it is of one of Kubernetes' own kinds, whose status is not judged.
func (r *Resource) Builtin() bool { return builtinGroup(r.Group()) }

// Vendor gives what is known of its kind.
func (r *Resource) Vendor() *vendors.Resource { return vendors.ResourceOf(r.Group(), r.Kind) }

// Lasted reports whether a state that began at since is known to have lasted for span. An Overdue View knows no more than any other.
func (v *View) Lasted(since time.Time, span time.Duration) bool {
	return !since.IsZero() && v.Elapsed(since, span) && !v.now.Before(since.Add(span))
}
