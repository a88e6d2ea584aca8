package custom

import (
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/vendors"
)

// Generations gives the generation of the spec that the controller last saw, if it tells.
func Generations(object *unstructured.Unstructured) (observed int64, told bool) {
	status := fieldsOf(object.Object["status"])
	observed, told = status.number("observedGeneration")
	// Many controllers write a condition's generation once and never again, so alone it counts only for those known to keep it up.
	for _, holder := range append(status.at("parents"), map[string]any(status)) {
		for _, item := range each(fieldsOf(holder)["conditions"]) {
			if seen, ok := fieldsOf(item).number("observedGeneration"); ok && (told || entryOf(object).Reports) {
				observed, told = max(observed, seen), true
			}
		}
	}
	return observed, told
}

func behind(object *unstructured.Unstructured, entry *vendors.Resource) bool {
	observed, told := Generations(object)
	lag := object.GetGeneration() - observed
	if !told || entry.Mute || lag <= 0 || object.GetGeneration() == 0 {
		return false
	}
	// Where the status is no subresource, to write it makes a new generation.
	writes := WritesOf(object)
	return lag > 1 || observed <= 0 || writes.Spec.IsZero() || !writes.Status.IsZero()
}

// Writes tells when a resource was last written to, as far as its managedFields record it.
type Writes struct {
	Spec, Status time.Time
	// Reporter is the field manager that last wrote the status.
	Reporter string
}

// WritesOf reads a resource's managedFields.
func WritesOf(object *unstructured.Unstructured) (writes Writes) {
	for _, item := range fields(object.Object).at("metadata.managedFields") {
		entry := fieldsOf(item)
		switch at := timeOf(entry["time"]); {
		case entry["subresource"] != "status":
			writes.Spec = latest(writes.Spec, at)
		case at.After(writes.Status):
			writes.Status, writes.Reporter = at, textOf(entry["manager"])
		}
	}
	return writes
}

// LastObserved is the newest time at which a resource's conditions say that something happened.
func LastObserved(object *unstructured.Unstructured) (newest time.Time) {
	status := fieldsOf(object.Object["status"])
	holders := []any{map[string]any(status)}
	for _, value := range status {
		holders = append(holders, each(value)...)
	}
	for _, holder := range holders {
		for _, c := range conditionsOf(fieldsOf(holder)) {
			newest = latest(newest, c.Since)
		}
	}
	return newest
}

// lastSign dates a state that carries no time by the latest moment at which it can have begun.
func lastSign(object *unstructured.Unstructured) time.Time {
	writes := WritesOf(object)
	if sign := latest(writes.Spec, writes.Status); !sign.IsZero() {
		return sign
	}
	// With no record of writes, only a resource that was never changed, and that dates nothing else, is as old as its state.
	sign := LastObserved(object)
	for name, value := range fieldsOf(object.Object["status"]) {
		if strings.HasPrefix(name, "last") || strings.HasPrefix(name, "start") {
			sign = latest(sign, timeOf(value))
		}
	}
	if object.GetGeneration() > 1 {
		return time.Time{}
	}
	return latest(sign, object.GetCreationTimestamp().UTC())
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
