package cluster

import (
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/finding"
)

// Store gathers updates and publishes them as Views. It is safe for concurrent use.
type Store struct {
	changed chan struct{}

	mu       sync.Mutex
	clock    func() time.Time
	current  View
	pending  map[tableKey]changes
	coverage map[tableKey]map[string]Coverage
	// staged are the pending updates that Unshown has not looked at.
	staged []refKey
	// ownsFetched is set while no View shares the map of answers, so that many can be added for the price of one copy.
	ownsFetched bool
}

// NewStore makes an empty Store on the wall clock. Until a Source says otherwise, nothing is captured.
func NewStore(identity Identity) *Store {
	return &Store{
		changed:  make(chan struct{}, 1),
		clock:    time.Now,
		current:  View{Identity: identity, lasting: &sync.Map{}},
		pending:  map[tableKey]changes{},
		coverage: map[tableKey]map[string]Coverage{},
	}
}

// Changed receives after any update. It serves one reader, and updates coalesce.
func (s *Store) Changed() <-chan struct{} { return s.changed }

func (s *Store) update(change func()) {
	s.mu.Lock()
	change()
	s.mu.Unlock()
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// Put adds or replaces objects, which the caller must not change afterwards.
// One of a kind that is not watched is held as a Resource.
func (s *Store) Put(objects ...Object) {
	objects = slices.Clone(objects)
	for i, object := range objects {
		objects[i] = packed(object)
	}
	s.update(func() {
		for _, object := range objects {
			ref := RefOf(object)
			if object.GetNamespace() != ref.Namespace {
				object.SetNamespace(ref.Namespace) // manifests put namespaces on kinds that have none
			}
			s.stage(ref, object)
		}
	})
}

func packed(object Object) Object {
	if untyped, ok := object.(*unstructured.Unstructured); ok && Custom(RefOf(object)) {
		return Pack(untyped, Entire)
	}
	return object
}

// Delete removes an object.
func (s *Store) Delete(ref finding.Ref) { s.update(func() { s.stage(ref, nil) }) }

func (s *Store) stage(ref finding.Ref, object Object) {
	key := refKeyOf(ref)
	if s.pending[key.table] == nil {
		s.pending[key.table] = changes{}
	}
	s.pending[key.table][key.object], s.staged = object, append(s.staged, key)
}

// Cover records how much of a kind is known in a namespace, or in all of them for "".
func (s *Store) Cover(kind *Kind, namespace string, coverage Coverage) {
	s.cover(tableKey{kind: kind.Name}, namespace, coverage)
}

func (s *Store) cover(key tableKey, namespace string, coverage Coverage) {
	s.update(func() {
		if s.coverage[key] == nil {
			s.coverage[key] = map[string]Coverage{}
		}
		s.coverage[key][namespace] = coverage
	})
}

// SetClock replaces the clock that stamps each View.
func (s *Store) SetClock(clock func() time.Time) { s.update(func() { s.clock = clock }) }

// SetConnection records the health of the link to the API server.
func (s *Store) SetConnection(connection Connection) {
	s.update(func() { s.current.Connection = connection })
}

// SetNamespace records that only one namespace is watched, and why if the user did not ask for it.
func (s *Store) SetNamespace(namespace, why string) {
	s.update(func() { s.current.Namespace, s.current.NamespaceWhy = namespace, why })
}

// Register adds kinds to the Registry.
func (s *Store) Register(resources ...APIResource) {
	s.update(func() {
		s.current.Registry = s.current.Registry.with(resources)
		s.pending[registryKey] = changes{}
	})
}

// Supply stores the answer to a Need, and the object that it brings.
func (s *Store) Supply(need Need, fetched Fetched) {
	fetched.Object = packed(fetched.Object)
	s.update(func() {
		earlier := s.current.fetched[need]
		if earlier != nil && fetched.State == Failed {
			fetched.Object = earlier.Object // or a passing failure would cut an owner chain, and rename its findings
		}
		if !s.ownsFetched {
			next := make(map[Need]*Fetched, len(s.current.fetched)+1)
			maps.Copy(next, s.current.fetched)
			s.current.fetched, s.ownsFetched = next, true
		}
		s.current.fetched[need] = &fetched
		if fetched.Object != nil && !s.swept(RefOf(fetched.Object)) {
			s.stage(RefOf(fetched.Object), fetched.Object)
		}
		s.release(earlier)
	})
}

// Forget drops the fetched answers that are no longer wanted.
func (s *Store) Forget(unwanted func(Need) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.current.fetched
	s.current.fetched = maps.Clone(before)
	for need, answer := range before {
		if unwanted(need) {
			delete(s.current.fetched, need)
			s.release(answer)
		}
	}
}

// release deletes the object of an answer that was dropped, unless another answer holds it too.
func (s *Store) release(dropped *Fetched) {
	if dropped == nil || dropped.Object == nil {
		return
	}
	ref := RefOf(dropped.Object)
	for _, answer := range s.current.fetched {
		if answer.Object != nil && answer.Object.GetName() == ref.Name && refKeyOf(RefOf(answer.Object)) == refKeyOf(ref) {
			return
		}
	}
	if !s.swept(ref) {
		s.stage(ref, nil)
	}
}

// swept reports whether a list keeps the objects of ref's kind current, so that a single answer has no say in them.
func (s *Store) swept(ref finding.Ref) bool {
	pending := table{coverage: s.coverage[keyOf(ref)]}
	return s.current.rawTable(keyOf(ref)).coverageOf(ref.Namespace).Complete() || pending.coverageOf(ref.Namespace).Complete()
}

// Ask has the Source read these kinds, and hold their objects whole. Each is a name that kubectl takes. Call it before the Source runs.
func (s *Store) Ask(kinds ...string) {
	s.update(func() {
		s.current.asked = slices.Concat(s.current.asked, kinds)
		s.pending[registryKey] = changes{}
	})
}

// Unshown reports whether an update since a View, and since the last call, is one that matters. Before or after is nil for an object
// that came or went. It publishes nothing, which makes it cheap, and serves one caller. Updates that were published for another all count.
func (s *Store) Unshown(shown *View, matters func(before, after Object) bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	staged := s.staged
	s.staged = nil
	return s.current.Newer(shown) || slices.ContainsFunc(staged, func(key refKey) bool {
		before, after := s.current.rawTable(key.table).get(key.object), s.pending[key.table][key.object]
		return (before != nil || after != nil) && matters(before, after)
	})
}

// View publishes every update so far, stamped with the present time.
func (s *Store) View() *View {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pending)+len(s.coverage) > 0 {
		s.publish()
	}
	view := s.current
	s.ownsFetched = false
	view.now = s.clock()
	view.shared = &sync.Map{}
	return &view
}

func (s *Store) publish() {
	s.current.version++
	tables := make(map[tableKey]*table, len(s.current.tables))
	maps.Copy(tables, s.current.tables)
	for key := range s.coverage {
		if s.pending[key] == nil {
			s.pending[key] = changes{}
		}
	}
	customIn := map[string]bool{}
	for key, changed := range s.pending {
		for object := range changed {
			if key.custom {
				customIn[object.namespace] = true
			}
		}
		tables[key] = s.current.rawTable(key).with(changed, s.coverage[key], s.current.version)
	}
	if len(customIn) > 0 {
		s.current.customKinds = customKindsIn(tables)
		tables[notableKey] = withNotable(tables, s.current.customKinds, customIn, s.current.version)
	}
	s.current.tables = tables
	if _, registered := s.pending[registryKey]; registered || len(s.coverage)+len(customIn) > 0 {
		s.current.loading, s.current.judged, s.current.customGaps = anyLoading(tables), s.current.kindsToJudge(), s.current.unseenCustom()
	}
	s.staged = nil
	clear(s.pending)
	clear(s.coverage)
}
