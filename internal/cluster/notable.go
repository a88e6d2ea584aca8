package cluster

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// notableKey names a table that holds, for each namespace, the Resources of all kinds that ail or make a Secret.
// A walk that looks for those reads one table and not hundreds. Its coverage is that of the first sweep as a whole.
var notableKey = tableKey{kind: "(notable)"}

func (r *Resource) notable() bool {
	return r.Health.State.Ailing() || r.Health.Behind || len(r.Secrets) > 0
}

// Notable lists the Resources of every kind that ail or make a Secret: those of one namespace, or for "" those that have none.
func (v *View) Notable(namespace string) []*Resource {
	return typedItems[*Resource](v.bucket(notableKey, namespace))
}

// AllNotable is Notable for the whole cluster.
func (v *View) AllNotable() []*Resource { return allOf[*Resource](v.table(notableKey)) }

// withNotable brings the table of notable Resources up to date in the namespaces where some have changed.
func withNotable(tables map[tableKey]*table, kinds []schema.GroupKind, namespaces map[string]bool, version uint64) *table {
	old := cmp.Or(tables[notableKey], emptyTable)
	found := map[string][]Object{}
	for _, kind := range kinds {
		t := tables[customKey(kind)]
		for namespace := range namespaces {
			if b, ok := t.buckets[namespace]; ok {
				found[namespace] = append(found[namespace], notableIn(b)...)
			}
		}
	}
	next, changed := &table{version: version, buckets: map[string]*bucket{}, coverage: old.coverage}, false
	maps.Copy(next.buckets, old.buckets)
	for namespace := range namespaces {
		if slices.Equal(found[namespace], bucketIn(old.buckets, namespace).items) {
			continue
		}
		changed = true
		if next.buckets[namespace] = (&bucket{version: version, items: found[namespace]}); len(found[namespace]) == 0 {
			delete(next.buckets, namespace)
		}
	}
	if !changed {
		return old
	}
	return next
}

func notableIn(b *bucket) []Object {
	return derive(&b.derived, notableSlot, func() (notable []Object) {
		for _, item := range b.items {
			if resource, ok := item.(*Resource); ok && resource.notable() {
				notable = append(notable, item)
			}
		}
		return notable
	})
}
