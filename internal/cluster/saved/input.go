package saved

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
)

// input gathers what the files hold.
type input struct {
	objects  map[finding.Ref]cluster.Object
	logs     map[logKey]logFile
	lists    map[list]bool
	manifest *manifest
	host     *host.Capture
	newest   time.Time

	// found counts objects and lists; files and bytes count towards the limits.
	found, files int
	bytes        int64

	bundle       bool
	unlessBundle []error
}

// A list is a typed list that was read, of one namespace if that is known.
type list struct {
	of        metav1.TypeMeta
	namespace string
}

func newInput() *input {
	return &input{objects: map[finding.Ref]cluster.Object{}, logs: map[logKey]logFile{}, lists: map[list]bool{}}
}

func (in *input) noteList(of metav1.TypeMeta, namespace string) { in.lists[list{of, namespace}] = true }

func (in *input) add(object cluster.Object) {
	in.found++
	ref := cluster.RefOf(object)
	if kind, ok := cluster.KindNamed(ref.Kind); ok && ref.APIVersion == "" && kind.Namespaced && ref.Namespace == "" {
		ref.Namespace = metav1.NamespaceDefault
		object.SetNamespace(ref.Namespace)
	}
	if seen := lastObserved(object); seen.After(in.newest) {
		in.newest = seen
	}
	switch kept := object.(type) { // there is no server to ask for these later
	case *corev1.ConfigMap:
	case *unstructured.Unstructured:
		if !cluster.Custom(ref) { // the Store packs the others, and first reads who wrote to them when
			cluster.Trim(object)
		}
	case *corev1.Node:
		images := kept.Status.Images
		cluster.Trim(kept)
		kept.Status.Images = images
	default:
		cluster.Trim(object)
	}
	if group, _, grouped := strings.Cut(ref.APIVersion, "/"); grouped {
		ref.APIVersion = group + "/" // one object, at whichever versions it was saved
	}
	if held, ok := in.objects[ref]; !ok || !newer(held, object) {
		in.objects[ref] = object
	}
}

// newer reports whether a is a later state of an object than b. A manifest, which has neither a
// version nor a time, is older than anything that a cluster gave.
func newer(a, b cluster.Object) bool {
	version := func(object cluster.Object) uint64 {
		number, _ := strconv.ParseUint(object.GetResourceVersion(), 10, 64)
		return number
	}
	return cmp.Or(cmp.Compare(version(a), version(b)), lastObserved(a).Compare(lastObserved(b))) > 0
}

func (in *input) source(name string, options Options) (*Source, error) {
	if !in.bundle && len(in.unlessBundle) > 0 {
		return nil, in.unlessBundle[0]
	}
	if in.host != nil {
		return in.hostSource(name, options)
	}
	if in.found == 0 {
		return nil, fmt.Errorf("%s: %w. Save some with:\n  %s", name, errNoObjects, saveCommand)
	}
	in.restateEndpoints()
	if known := in.namespaces(); options.Namespace != "" && !slices.Contains(known, options.Namespace) {
		return nil, fmt.Errorf("%s: %w", name, cluster.NoSuchNamespace(options.Namespace, known))
	}

	recorded := cmp.Or(in.manifest, &manifest{})
	identity := cluster.Identity{Context: recorded.Context, Server: name, Mode: cluster.Saved, Namespace: options.Namespace}
	if options.Namespace == "" {
		identity.Namespace, identity.NamespaceWhy = recorded.Namespace, recorded.NamespaceWhy
	}
	identity.ClockInferred = options.Now.IsZero() && recorded.Time.IsZero() && !in.keepsTime()
	s := &Source{store: cluster.NewStore(identity), configMaps: map[finding.Ref]cluster.Object{}, logs: in.logs, gaps: recorded.Gaps}
	now := cmp.Or(options.Now, recorded.Time, in.newest, time.Now())
	s.store.SetClock(func() time.Time { return now })
	s.store.Register(in.kinds()...)

	for ref, object := range in.objects {
		if !inScope(ref, options.Namespace) {
			continue
		}
		if configMap, ok := object.(*corev1.ConfigMap); ok {
			if in.manifest == nil || slices.Contains(in.manifest.ConfigMapData, ref.Namespace+"/"+ref.Name) {
				s.configMaps[ref] = configMap
			}
			object = &corev1.ConfigMap{ObjectMeta: *configMap.ObjectMeta.DeepCopy()}
			cluster.Trim(object)
		}
		s.store.Put(object)
	}
	for _, covered := range in.coverage() {
		kind, ok := cluster.KindNamed(covered.Kind)
		if ok && kind.Namespaced && kind != cluster.Leases.Kind && covered.Namespace == "" {
			covered.Namespace = options.Namespace
		}
		if ok && inScope(kind.Ref(covered.Namespace, ""), options.Namespace) {
			s.store.Cover(kind, covered.Namespace, covered.coverage())
		}
	}
	in.coverCustom(s.store)
	return s, nil
}

// keepsTime reports whether the input holds objects that change all the time, so that the newest time in it is near the capture.
func (in *input) keepsTime() bool {
	for ref := range in.objects {
		if cluster.Nodes.Is(ref) || cluster.Events.Is(ref) || cluster.Leases.Is(ref) {
			return true
		}
	}
	return false
}

// namespaces lists those that the input shows to exist.
func (in *input) namespaces() []string {
	known := map[string]bool{}
	for ref := range in.objects {
		if known[ref.Namespace] = true; cluster.Namespaces.Is(ref) {
			known[ref.Name] = true
		}
	}
	for list := range in.lists {
		known[list.namespace] = true
	}
	if in.manifest != nil {
		known[in.manifest.Namespace] = true
	}
	delete(known, "")
	return slices.Sorted(maps.Keys(known))
}

// inScope reports whether podmend -n would read this from a live cluster.
func inScope(ref finding.Ref, wanted string) bool {
	return wanted == "" || ref.Namespace == "" || ref.Namespace == wanted || cluster.Leases.Is(ref)
}

// coverage gives what a snapshot recorded, or else what the typed lists prove.
func (in *input) coverage() []coverageRecord {
	if in.manifest != nil {
		return in.manifest.Coverage
	}
	inhabited := in.inhabited()
	var records []coverageRecord
	for list := range in.lists {
		kind, ok := kindOfList(list.of)
		if !ok {
			continue
		}
		namespaces := inhabited
		if !kind.Namespaced || list.namespace != "" {
			namespaces = []string{kind.Ref(list.namespace, "").Namespace}
		}
		for _, namespace := range namespaces {
			records = append(records, coverageRecord{kind.Name, namespace, coverageState{State: cluster.Complete.String()}})
		}
	}
	return records
}

// inhabited lists the namespaces that hold pods or workloads, which are those that a typed list is taken to cover.
func (in *input) inhabited() []string {
	inhabited := map[string]bool{}
	for ref, object := range in.objects {
		if _, isPod := object.(*corev1.Pod); isPod || cluster.Template(object) != nil {
			inhabited[ref.Namespace] = true
		}
	}
	return slices.Collect(maps.Keys(inhabited))
}

// kindOfList finds the watched kind of a list whose items could be read.
func kindOfList(of metav1.TypeMeta) (*cluster.Kind, bool) {
	if older, ok := olderVersions[of]; ok {
		return older.kind, true
	}
	kind, ok := cluster.KindNamed(of.Kind)
	return kind, ok && (of.APIVersion == kind.APIVersion() || of.APIVersion == "")
}

// restateEndpoints makes EndpointSlices of the older Endpoints, for an input that has none.
func (in *input) restateEndpoints() {
	var older []*unstructured.Unstructured
	for ref, object := range in.objects {
		if cluster.EndpointSlices.Is(ref) {
			return
		}
		isEndpoints := ref.Kind == endpointsType.Kind && ref.APIVersion == endpointsType.APIVersion
		if untyped, ok := object.(*unstructured.Unstructured); ok && isEndpoints {
			older = append(older, untyped)
		}
	}
	for _, untyped := range older {
		var typed endpoints
		if runtime.DefaultUnstructuredConverter.FromUnstructured(untyped.Object, &typed) != nil {
			return // so the list below proves nothing
		}
		in.add(typed.slice())
	}
	for _, list := range slices.Collect(maps.Keys(in.lists)) {
		if list.of == endpointsType {
			in.noteList(metav1.TypeMeta{Kind: cluster.EndpointSlices.Name}, list.namespace)
		}
	}
}
