package cluster

import (
	"maps"
	"slices"
	"time"
)

// Reads records what a computation read from a View, to tell later whether its result still holds.
// It serves one goroutine, and Views of one Store.
type Reads struct {
	seen    map[read]bool
	tables  []tableReads
	needs   map[Need]*Fetched
	peeks   map[Need]*Fetched
	expires time.Time
	partial bool
}

// tableReads are the reads of one table. They need no second look while it is at the version checked.
type tableReads struct {
	key     tableKey
	checked uint64
	stamps  []stamped
}

type stamped struct {
	read
	was stamp
}

type scope uint8

const (
	objectScope scope = iota
	namespaceScope
	nodeScope
	tableScope
	coverageScope
)

type read struct {
	scope  scope
	table  tableKey
	object objectKey
}

// A stamp is equal between two Views exactly when the read gives the same in both.
type stamp struct {
	version uint64
	object  Object
	state   CoverageState
}

// Track gives a View of the same moment that records what is read from it.
func (v *View) Track() (*View, *Reads) {
	reads := &Reads{seen: map[read]bool{}}
	return v.Resume(reads), reads
}

// Resume is Track with a record that holds in v, and goes on from there.
func (v *View) Resume(reads *Reads) *View {
	tracked := *v
	tracked.reads = reads
	return &tracked
}

// Untracked gives a View of the same moment that records nothing.
func (v *View) Untracked() *View { return v.Resume(nil) }

func (v *View) stampOf(r read) stamp {
	t := v.rawTable(r.table)
	result := stamp{state: t.coverageOf(r.object.namespace).State}
	switch r.scope {
	case objectScope:
		result.object = t.get(r.object)
	case namespaceScope:
		result.version = bucketIn(t.buckets, r.object.namespace).version
	case nodeScope:
		result.version = bucketIn(t.byNode, r.object.name).version
	case tableScope:
		result.version = t.version
	case coverageScope:
	}
	return result
}

func (v *View) note(r read) {
	if v.reads == nil {
		return
	}
	if v.reads.seen[r] {
		return
	}
	v.reads.seen[r] = true
	at := slices.IndexFunc(v.reads.tables, func(t tableReads) bool { return t.key == r.table })
	if at < 0 {
		at, v.reads.tables = len(v.reads.tables), append(v.reads.tables, tableReads{key: r.table, checked: v.rawTable(r.table).version})
	}
	result := v.stampOf(r)
	v.reads.tables[at].stamps = append(v.reads.tables[at].stamps, stamped{r, result})
	if result.state == Loading && result.object == nil {
		v.reads.partial = true
	}
}

// Holds reports whether everything that was read is the same in v, and no deadline has passed.
func (r *Reads) Holds(v *View) bool {
	if !r.expires.IsZero() && !v.now.Before(r.expires) {
		return false
	}
	for i := range r.tables {
		t := &r.tables[i]
		version := v.rawTable(t.key).version
		if version != t.checked && slices.ContainsFunc(t.stamps, func(s stamped) bool { return v.stampOf(s.read) != s.was }) {
			return false
		}
		t.checked = version
	}
	return v.stillAnswers(r.needs) && v.stillAnswers(r.peeks)
}

func (v *View) stillAnswers(answers map[Need]*Fetched) bool {
	for need, was := range answers {
		if v.fetched[need] != was {
			return false
		}
	}
	return true
}

// Partial reports whether something that was read is still on its way, so no verdict may rest on it.
func (r *Reads) Partial() bool { return r.partial }

// Empty reports whether nothing was read, so that the result holds for good.
func (r *Reads) Empty() bool {
	return len(r.tables) == 0 && len(r.needs)+len(r.peeks) == 0 && r.expires.IsZero()
}

// Needs lists what was asked for, supplied or not.
func (r *Reads) Needs() []Need {
	if len(r.needs) == 0 {
		return nil
	}
	return slices.Collect(maps.Keys(r.needs))
}

func (r *Reads) expireAt(due time.Time) {
	if r != nil && !due.IsZero() && (r.expires.IsZero() || due.Before(r.expires)) {
		r.expires = due
	}
}

func (r *Reads) need(need Need, fetched *Fetched) {
	if r == nil {
		return
	}
	if r.needs == nil {
		r.needs = map[Need]*Fetched{}
	}
	r.needs[need] = fetched
	r.partial = r.partial || fetched == nil
}

func (r *Reads) peek(need Need, fetched *Fetched) {
	if r == nil {
		return
	}
	if r.peeks == nil {
		r.peeks = map[Need]*Fetched{}
	}
	r.peeks[need] = fetched
}

// absorb takes over another record. Many reads of one kind count as one read of all of it, which
// keeps a record small when its computation looked at every node.
func (v *View) absorb(other *Reads) {
	if v.reads == nil {
		return
	}
	const many = 32
	for what := range other.seen {
		if len(other.seen) > many && what.scope != coverageScope {
			what = read{scope: tableScope, table: what.table}
		}
		v.note(what)
	}
	for need, fetched := range other.needs {
		v.reads.need(need, fetched)
	}
	for need, fetched := range other.peeks {
		v.reads.peek(need, fetched)
	}
	v.reads.expireAt(other.expires)
	v.reads.partial = v.reads.partial || other.partial
}

// Shared computes a value once for each View and key, however many walks ask for it.
// The key's type keeps one caller's keys apart from another's.
func Shared[K comparable, T any](v *View, key K, compute func(*View) T) T {
	type entry struct {
		value T
		reads *Reads
	}
	cached, _ := v.shared.Load(key)
	found, ok := cached.(entry)
	if !ok {
		tracked, reads := v.Track()
		found.value = compute(tracked)
		var compact *View
		compact, found.reads = v.Track()
		compact.absorb(reads)
		v.shared.Store(key, found)
	}
	v.absorb(found.reads)
	return found.value
}

// Lasting gives the one value of type T that all Views of a Store share. It must be safe for concurrent use.
func Lasting[T any](v *View, create func() *T) *T {
	key := (*T)(nil)
	value, ok := v.lasting.Load(key)
	if !ok {
		value, _ = v.lasting.LoadOrStore(key, create())
	}
	return value.(*T)
}
