package cluster

import (
	"github.com/podmend/podmend/internal/finding"
)

// Shelf is the objects of one kind, watched or not, for a reader that keeps up with their changes.
type Shelf struct {
	// Version changes whenever one of them does.
	Version uint64
	table   *table
}

// Shelf gives the objects of the kind that ref is of. What is read from it is not tracked.
func (v *View) Shelf(ref finding.Ref) Shelf {
	t := v.rawTable(keyOf(ref))
	return Shelf{t.version, t}
}

// Namespaces lists, sorted, those that hold any.
func (s Shelf) Namespaces() []string { return s.table.namespaces() }

// In lists those of one namespace, sorted by name, with a version that changes whenever one of them does.
func (s Shelf) In(namespace string) ([]Object, uint64) {
	b := bucketIn(s.table.buckets, namespace)
	return b.items, b.version
}
