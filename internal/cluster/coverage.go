package cluster

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/podmend/podmend/internal/finding"
)

// CoverageState says whether something was read. Only Complete proves that a thing is missing.
type CoverageState int

// The states of coverage.
const (
	NotCaptured CoverageState = iota
	Loading
	Complete
	Forbidden
	Failed
)

func (k CoverageState) String() string {
	return [...]string{"not captured", "loading", "complete", "forbidden", "unavailable"}[k]
}

// Coverage is how much of a kind is known. A kind that the server does not serve is Complete and empty.
type Coverage struct {
	State CoverageState
	// Why adds the server's words to a state of Failed.
	Why string
}

// String gives the reason for a gap, such as "forbidden".
func (c Coverage) String() string { return cmp.Or(c.Why, c.State.String()) }

// Complete reports whether every object was read.
func (c Coverage) Complete() bool { return c.State == Complete }

// Coverage tells how much of a kind is known in a namespace, or in all of them for "".
func (v *View) Coverage(kind *Kind, namespace string) Coverage {
	if !kind.Namespaced {
		namespace = ""
	}
	key := tableKey{kind: kind.Name}
	v.note(read{scope: coverageScope, table: key, object: objectKey{namespace: namespace}})
	return v.rawTable(key).coverageOf(namespace)
}

// Coverages gives all that is recorded of a kind's coverage, sorted by namespace.
func (v *View) Coverages(kind *Kind) iter.Seq2[string, Coverage] {
	recorded := v.table(tableKey{kind: kind.Name}).coverage
	return func(yield func(string, Coverage) bool) {
		for _, namespace := range slices.Sorted(maps.Keys(recorded)) {
			if !yield(namespace, recorded[namespace]) {
				return
			}
		}
	}
}

func (t *table) coverageOf(namespace string) Coverage {
	if coverage, ok := t.coverage[namespace]; ok {
		return coverage
	}
	return t.coverage[""]
}

// Missing reports whether a complete list proves that the object does not exist.
func (v *View) Missing(kind *Kind, namespace, name string) bool {
	return v.Absent(kind.Ref(namespace, name))
}

// Loading reports whether any list is still on its way.
func (v *View) Loading() bool { return v.loading }

func anyLoading(tables map[tableKey]*table) bool {
	for _, t := range tables {
		for _, coverage := range t.coverage {
			if coverage.State == Loading {
				return true
			}
		}
	}
	return false
}

// Unread is what was not read of a saved cluster's files.
type Unread struct {
	Files       []finding.Unseen
	MayHoldPods bool
}

// SetUnread records which files were not read.
func (s *Store) SetUnread(unread Unread) { s.update(func() { s.current.Unread = unread }) }

// Unseen lists the files and kinds that could not be read where podmend looked.
func (v *View) Unseen() []finding.Unseen {
	if v.OfHost() {
		return v.host.Unseen
	}
	unseen := slices.Clone(v.Unread.Files)
	for _, kind := range watched {
		if gap, ok := v.gapIn(kind); ok {
			unseen = append(unseen, finding.Unseen{What: kind.Resource.Resource, Why: gap.String()})
		}
	}
	return append(unseen, v.customGaps...)
}

func (v *View) gapIn(kind *Kind) (Coverage, bool) {
	t := v.rawTable(tableKey{kind: kind.Name})
	if len(t.coverage) == 0 {
		return Coverage{}, len(t.buckets) == 0 // saved files can hold objects without a list
	}
	if _, everywhere := t.coverage[""]; everywhere || v.Namespace != "" {
		if coverage := t.coverageOf(v.Namespace); coverage.State != NotCaptured {
			return coverage, !coverage.Complete()
		}
	}
	// A kind that is watched only in the namespaces where it matters.
	for _, coverage := range v.Coverages(kind) {
		if !coverage.Complete() {
			return coverage, true
		}
	}
	return Coverage{}, false
}
