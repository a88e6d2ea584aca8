package saved

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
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

// input gathers what the files hold. While they are being read, only results that the pipeline takes in may touch what it has gathered.
type input struct {
	pipeline
	objects  map[finding.Ref]entry
	interner cluster.Interner
	logs     map[logKey]logFile
	lists    map[list]bool
	gaps     []gap
	manifest *manifest
	host     *host.Capture
	newest   time.Time
	// found counts objects and lists.
	found int

	// folders are those that have been read, by their time, which narrows the search for one.
	folders map[time.Time][]fs.FileInfo
	// These count towards the limits.
	files           int
	bytes, unpacked int64
	progress        func(bytes int64)
}

// A list is a typed list that was read, of one namespace if that is known.
type list struct {
	of        metav1.TypeMeta
	namespace string
}

func newInput(options Options) *input {
	in := &input{
		objects: map[finding.Ref]entry{}, logs: map[logKey]logFile{}, lists: map[list]bool{},
		folders: map[time.Time][]fs.FileInfo{}, progress: options.Progress,
	}
	if in.progress == nil {
		in.progress = func(int64) {}
	}
	return in
}

// An entry is an object as it is held, with what tells it from another state of itself.
type entry struct {
	object  cluster.Object
	version uint64
	seen    time.Time
}

// entryOf trims an object as the live source does, but keeps what there is no server to ask for later.
func entryOf(object cluster.Object) entry {
	ref, held := cluster.RefOf(object), entry{object: object, seen: lastObserved(object)}
	held.version, _ = strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	if kind, ok := cluster.KindNamed(ref.Kind); ok && ref.APIVersion == "" && kind.Namespaced && ref.Namespace == "" {
		object.SetNamespace(metav1.NamespaceDefault)
	}
	switch kept := object.(type) {
	case *corev1.ConfigMap:
	case *unstructured.Unstructured:
		if cluster.Custom(ref) {
			held.object = cluster.Pack(kept, cluster.Entire)
		} else {
			cluster.Trim(object)
		}
	case *corev1.Node:
		images := kept.Status.Images
		cluster.Trim(kept)
		kept.Status.Images = images
	default:
		cluster.Trim(object)
	}
	return held
}

// add keeps the later of two states. A manifest, which has neither a version nor a time, is older than anything that a cluster gave.
func (in *input) add(next entry) {
	in.found++
	if next.seen.After(in.newest) {
		in.newest = next.seen
	}
	ref := cluster.RefOf(next.object)
	if group, _, grouped := strings.Cut(ref.APIVersion, "/"); grouped {
		ref.APIVersion = group + "/" // one object, at whichever versions it was saved
	}
	if held, ok := in.objects[ref]; !ok || cmp.Or(cmp.Compare(held.version, next.version), held.seen.Compare(next.seen)) <= 0 {
		in.interner.Share(next.object)
		in.objects[ref] = next
	}
}

// all gives each object that is held.
func (in *input) all(yield func(finding.Ref, cluster.Object) bool) {
	for ref, held := range in.objects {
		if !yield(ref, held.object) {
			return
		}
	}
}

func (in *input) source(name string, options Options) (*Source, error) {
	if in.host != nil {
		return in.hostSource(name, options)
	}
	if at := slices.IndexFunc(in.gaps, func(g gap) bool { return !errors.Is(g.err, errNoObjects) }); in.found == 0 && at >= 0 {
		return nil, fmt.Errorf("%s: %w", in.gaps[at].file, in.gaps[at].err)
	}
	if in.found == 0 {
		return nil, fmt.Errorf("%s: %w. Save some with:\n  %s", name, errNoObjects, saveCommand)
	}
	in.restateEndpoints()
	in.placeLogs()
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
	s.store.SetUnread(in.unread(name))
	s.store.Register(in.kinds()...)

	for ref, object := range in.all {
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
	for ref, object := range in.all {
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
	var older []*cluster.Resource
	for ref, object := range in.all {
		if cluster.EndpointSlices.Is(ref) {
			return
		}
		isEndpoints := ref.Kind == endpointsType.Kind && ref.APIVersion == endpointsType.APIVersion
		if resource, ok := object.(*cluster.Resource); ok && isEndpoints {
			older = append(older, resource)
		}
	}
	for _, resource := range older {
		var typed endpoints
		if runtime.DefaultUnstructuredConverter.FromUnstructured(resource.Unpack().Object, &typed) != nil {
			return // so the list below proves nothing
		}
		in.add(entryOf(typed.slice()))
	}
	for _, older := range slices.Collect(maps.Keys(in.lists)) {
		if older.of == endpointsType {
			in.lists[list{metav1.TypeMeta{Kind: cluster.EndpointSlices.Name}, older.namespace}] = true
		}
	}
}
