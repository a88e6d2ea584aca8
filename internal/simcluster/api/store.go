// Package api is the practice cluster's API server: a store of objects, and an http.RoundTripper over it.
package api

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/podmend/podmend/internal/cluster"
)

// remembered is how many changes a watch can fall behind before it must list again.
const remembered = 4096

// Store holds the objects. Lock it around every use. A stored object is replaced, never changed,
// and so are the lists, which stay valid while a caller writes.
type Store struct {
	sync.Mutex
	// Now is the cluster's clock, in whole seconds as the API shows it.
	Now time.Time
	// Admit may change or refuse an object that is about to be created.
	Admit func(cluster.Object) error

	objects map[*cluster.Kind][]cluster.Object // sorted by namespace and name
	version int
	writes  int
	changes []change // the latest, ending at version
	changed chan struct{}
}

type change struct {
	how    watch.EventType
	kind   *cluster.Kind
	object cluster.Object
}

// NewStore makes an empty Store.
func NewStore(admit func(cluster.Object) error) *Store {
	return &Store{Admit: admit, objects: map[*cluster.Kind][]cluster.Object{}, version: 1, changed: make(chan struct{})}
}

// Time is Now as objects hold it.
func (s *Store) Time() metav1.Time { return metav1.NewTime(s.Now) }

// Writes counts the changes to everything but events, which no controller reads.
func (s *Store) Writes() int { return s.writes }

// Objects lists a kind in one namespace, or in all for "".
func (s *Store) Objects(kind *cluster.Kind, namespace string) []cluster.Object {
	if namespace == "" {
		return s.objects[kind]
	}
	from, _ := s.position(kind, namespace, "")
	to, _ := s.position(kind, namespace+"\x00", "")
	return s.objects[kind][from:to]
}

// Find gives one object, or nil.
func (s *Store) Find(kind *cluster.Kind, namespace, name string) cluster.Object {
	if !kind.Namespaced {
		namespace = ""
	}
	if at, found := s.position(kind, namespace, name); found {
		return s.objects[kind][at]
	}
	return nil
}

func (s *Store) position(kind *cluster.Kind, namespace, name string) (int, bool) {
	return slices.BinarySearchFunc(s.objects[kind], name, func(object cluster.Object, name string) int {
		return cmp.Or(cmp.Compare(object.GetNamespace(), namespace), cmp.Compare(object.GetName(), name))
	})
}

// List is Objects with their Go type.
func List[T cluster.Object](s *Store, kind cluster.Typed[T], namespace string) []T {
	objects := s.Objects(kind.Kind, namespace)
	typed := make([]T, len(objects))
	for i, object := range objects {
		typed[i], _ = object.(T)
	}
	return typed
}

// Get is Find with the object's Go type.
func Get[T cluster.Object](s *Store, kind cluster.Typed[T], namespace, name string) (T, bool) {
	object, found := s.Find(kind.Kind, namespace, name).(T)
	return object, found
}

// Change edits the stored state of an object, status included, and gives the result. It is how
// controllers write: nothing is validated, and an edit that changes nothing writes nothing.
func Change[T cluster.Object](s *Store, object T, edit func(T)) T {
	current, found := s.Find(kindOf(object), object.GetNamespace(), object.GetName()).(T)
	if !found {
		return object
	}
	next := clone(current)
	edit(next)
	// The first comparison is far quicker, and nearly always enough.
	if reflect.DeepEqual(current, next) || equality.Semantic.DeepEqual(current, next) {
		return current
	}
	countGeneration(current, next)
	s.put(next)
	return next
}

func kindOf(object cluster.Object) *cluster.Kind {
	name := cluster.RefOf(object).Kind
	return served[slices.IndexFunc(served, func(kind *cluster.Kind) bool { return kind.Name == name })]
}

func (s *Store) put(object cluster.Object) {
	kind := kindOf(object)
	at, found := s.position(kind, object.GetNamespace(), object.GetName())
	objects := slices.Clone(s.objects[kind])
	if found {
		objects[at] = object
		s.announce(watch.Modified, kind, object)
	} else {
		objects = slices.Insert(objects, at, object)
		s.announce(watch.Added, kind, object)
	}
	s.objects[kind] = objects
}

// Remove takes an object out at once, whatever holds it.
func (s *Store) Remove(object cluster.Object) {
	kind := kindOf(object)
	if at, found := s.position(kind, object.GetNamespace(), object.GetName()); found {
		s.objects[kind] = slices.Delete(slices.Clone(s.objects[kind]), at, at+1)
		s.announce(watch.Deleted, kind, clone(object))
	}
}

func (s *Store) announce(how watch.EventType, kind *cluster.Kind, object cluster.Object) {
	s.version++
	if kind != cluster.Events.Kind {
		s.writes++
	}
	object.SetResourceVersion(strconv.Itoa(s.version))
	if len(s.changes) == 2*remembered {
		s.changes = slices.Clone(s.changes[remembered:])
	}
	s.changes = append(s.changes, change{how, kind, object})
	close(s.changed)
	s.changed = make(chan struct{})
}

// since gives the changes after a version, or false if they are forgotten.
func (s *Store) since(version int) ([]change, bool) {
	missed := s.version - version
	if missed < 0 || missed > len(s.changes) {
		return nil, false
	}
	return s.changes[len(s.changes)-missed:], true
}

func clone[T cluster.Object](object T) T {
	copied, _ := object.DeepCopyObject().(T)
	return copied
}
