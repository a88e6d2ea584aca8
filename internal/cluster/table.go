package cluster

import (
	"maps"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/finding"
)

// A tableKey has no version, so a reference at one version finds the object stored at another.
// A watched kind goes by its name alone.
type tableKey struct {
	kind, group string
	custom      bool
}

func keyOf(ref finding.Ref) tableKey {
	if !Custom(ref) {
		return tableKey{kind: ref.Kind}
	}
	return tableKey{kind: ref.Kind, group: groupOf(ref.APIVersion), custom: true}
}

// A refKey is equal for all references to one object.
type refKey struct {
	table  tableKey
	object objectKey
}

func refKeyOf(ref finding.Ref) refKey { return refKey{keyOf(ref), objectKey{ref.Namespace, ref.Name}} }

// A table holds one kind. Tables and buckets never change once published, so a new View shares
// with the old one every bucket that no update touched.
type table struct {
	version  uint64
	buckets  map[string]*bucket // by namespace
	byNode   map[string]*bucket // pods only
	coverage map[string]Coverage
	derived  derivedValues
}

type bucket struct {
	version uint64
	items   []Object // sorted by namespace and name
	derived derivedValues
}

var (
	emptyTable = &table{}
	// emptyBucket stands for every kind, so it cannot cache values of one kind's type.
	emptyBucket = &bucket{derived: derivedValues{uncached: true}}
)

func init() { emptyTable.derived.uncached = true }

type derivedKey int

const (
	typedKey derivedKey = iota
	ownerKey
	involvedKey
	requestedKey
	namespacesKey
	notableSlot
	derivedKeys
)

// derivedValues are indexes built on first use.
type derivedValues struct {
	uncached bool
	slots    [derivedKeys]struct {
		once  sync.Once
		value any
	}
}

func derive[T any](values *derivedValues, key derivedKey, build func() T) T {
	if values.uncached {
		return build()
	}
	slot := &values.slots[key]
	slot.once.Do(func() { slot.value = build() })
	value, _ := slot.value.(T)
	return value
}

func (t *table) namespaces() []string {
	return derive(&t.derived, namespacesKey, func() []string { return slices.Sorted(maps.Keys(t.buckets)) })
}

func bucketIn(buckets map[string]*bucket, name string) *bucket {
	if b, ok := buckets[name]; ok {
		return b
	}
	return emptyBucket
}

type objectKey struct{ namespace, name string }

func (k objectKey) compare(other objectKey) int {
	if order := strings.Compare(k.namespace, other.namespace); order != 0 {
		return order
	}
	return strings.Compare(k.name, other.name)
}

func search(items []Object, key objectKey) (int, bool) {
	return slices.BinarySearchFunc(items, key, func(item Object, key objectKey) int {
		return objectKey{item.GetNamespace(), item.GetName()}.compare(key)
	})
}

func (t *table) get(key objectKey) Object {
	items := bucketIn(t.buckets, key.namespace).items
	if at, found := search(items, key); found {
		return items[at]
	}
	return nil
}

// changes maps a key to its new object, or to nil for a deletion.
type changes map[objectKey]Object

// groupedChanges holds the changes of each bucket.
type groupedChanges map[string]changes

func (g groupedChanges) add(group string, key objectKey, object Object) {
	if g[group] == nil {
		g[group] = changes{}
	}
	g[group][key] = object
}

func (t *table) with(changed changes, coverage map[string]Coverage, version uint64) *table {
	byNamespace, byNode := groupedChanges{}, groupedChanges{}
	for key, object := range changed {
		byNamespace.add(key.namespace, key, object)
		if old, ok := t.get(key).(*corev1.Pod); ok && old.Spec.NodeName != "" {
			byNode.add(old.Spec.NodeName, key, nil)
		}
		if pod, ok := object.(*corev1.Pod); ok && pod.Spec.NodeName != "" {
			byNode.add(pod.Spec.NodeName, key, pod)
		}
	}
	next := &table{
		version:  version,
		buckets:  byNamespace.applyTo(t.buckets, version),
		byNode:   byNode.applyTo(t.byNode, version),
		coverage: t.coverage,
	}
	if len(coverage) > 0 {
		next.coverage = map[string]Coverage{}
		maps.Copy(next.coverage, t.coverage)
		maps.Copy(next.coverage, coverage)
	}
	return next
}

func (g groupedChanges) applyTo(buckets map[string]*bucket, version uint64) map[string]*bucket {
	if len(g) == 0 {
		return buckets
	}
	next := maps.Clone(buckets) // which hashes nothing anew
	if next == nil {
		next = make(map[string]*bucket, len(g))
	}
	for group, changed := range g {
		if items := changed.mergeInto(bucketIn(buckets, group).items); len(items) > 0 {
			next[group] = &bucket{version: version, items: items}
		} else {
			delete(next, group)
		}
	}
	return next
}

func (c changes) mergeInto(old []Object) []Object {
	merged := make([]Object, 0, len(old)+len(c))
	for _, key := range slices.SortedFunc(maps.Keys(c), objectKey.compare) {
		at, found := search(old, key)
		merged = append(merged, old[:at]...)
		if found {
			at++
		}
		old = old[at:]
		if object := c[key]; object != nil {
			merged = append(merged, object)
		}
	}
	return append(merged, old...)
}
