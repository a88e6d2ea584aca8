package cluster

import (
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
)

// View is a cluster at one moment. It never changes, so any goroutine may read it without locks,
// except that a tracked View (see Track) serves one goroutine.
type View struct {
	Identity
	Connection Connection
	Registry   Registry
	Unread     Unread

	version uint64
	now     time.Time
	tables  map[tableKey]*table
	fetched map[Need]*Fetched
	shared  *sync.Map
	lasting *sync.Map
	reads   *Reads
	reveals bool
	// overdue makes every span count as elapsed.
	overdue bool
	logs    LogPolicy
	host    *host.Host
	// These sum up hundreds of tables, and are read at every pass or frame.
	loading     bool
	customKinds []schema.GroupKind
	judged      []finding.Ref
	customGaps  []finding.Unseen
	asked       []string
}

// Revealing gives the same View, for the one screen on which the operator has asked to see secrets.
func (v *View) Revealing() *View {
	revealing := *v
	revealing.reveals = true
	return &revealing
}

// Reveals reports whether what is made from the View may show secrets.
func (v *View) Reveals() bool { return v.reveals }

// Asked reports whether a runbook or the operator has asked for a kind.
func (v *View) Asked(kind APIResource) bool { return slices.ContainsFunc(v.asked, kind.Answers) }

// Now is the cluster's clock: the present, or the moment of capture.
func (v *View) Now() time.Time { return v.now }

// Elapsed reports whether span has passed since start. Use it in place of arithmetic on Now, so
// that a walk is repeated when time alone changes the answer.
func (v *View) Elapsed(start time.Time, span time.Duration) bool {
	due := start.Add(span)
	if v.now.Before(due) && !v.overdue {
		v.reads.expireAt(due)
		return false
	}
	return true
}

// Overdue gives the same View as if all that it shows had lasted for long. It is nil unless ages are unknown in this one.
func (v *View) Overdue() *View {
	if !v.ClockInferred || v.overdue {
		return nil
	}
	overdue := *v
	overdue.overdue, overdue.shared = true, &sync.Map{}
	return &overdue
}

// Newer reports whether objects have changed since an earlier View of the same Store.
func (v *View) Newer(earlier *View) bool { return v.version > earlier.version }

// Version changes whenever an object of the kind, or its coverage, does.
func (v *View) Version(kind *Kind) uint64 { return v.rawTable(tableKey{kind: kind.Name}).version }

// VersionIn changes whenever an object of the kind in that namespace does.
func (v *View) VersionIn(kind *Kind, namespace string) uint64 {
	return bucketIn(v.rawTable(tableKey{kind: kind.Name}).buckets, namespace).version
}

// Get finds any object, or gives nil.
func (v *View) Get(ref finding.Ref) Object {
	key := objectKey{ref.Namespace, ref.Name}
	v.note(read{scope: objectScope, table: keyOf(ref), object: key})
	return v.rawTable(keyOf(ref)).get(key)
}

// NamespacesOf lists, sorted, the namespaces that hold objects of a kind.
func (v *View) NamespacesOf(kind *Kind) []string {
	return v.table(tableKey{kind: kind.Name}).namespaces()
}

// Count counts the objects of a kind in all namespaces.
func (v *View) Count(kind *Kind) int {
	count := 0
	for _, b := range v.table(tableKey{kind: kind.Name}).buckets {
		count += len(b.items)
	}
	return count
}

// Objects lists one namespace's objects of a kind, sorted by name.
func (v *View) Objects(kind *Kind, namespace string) []Object {
	return v.bucket(tableKey{kind: kind.Name}, namespace).items
}

func (v *View) onServer() bool { return v.Mode == Live || v.Mode == Simulated }

// PodsOn lists the pods bound to a node, sorted by namespace and name.
func (v *View) PodsOn(node string) []*corev1.Pod { return typedItems[*corev1.Pod](v.nodeBucket(node)) }

// Requested sums the requests of a node's unfinished pods, and counts them under "pods".
// It is whole only when pods are covered in all namespaces.
func (v *View) Requested(node string) corev1.ResourceList {
	b := v.nodeBucket(node)
	return derive(&b.derived, requestedKey, func() corev1.ResourceList {
		total := corev1.ResourceList{}
		for _, pod := range typedItems[*corev1.Pod](b) {
			if Finished(pod) {
				continue
			}
			for name, amount := range Requests(pod) {
				sum := total[name]
				sum.Add(amount)
				total[name] = sum
			}
		}
		return total
	})
}

// Requests gives what the scheduler sets aside for a pod, one "pods" slot included. During a resize
// that is the larger of the old and the new amount, unless the kubelet has found the new one infeasible.
func Requests(pod *corev1.Pod) corev1.ResourceList {
	options := resourcehelper.PodResourcesOptions{UseStatusResources: true, InPlacePodLevelResourcesVerticalScalingEnabled: true}
	requests := resourcehelper.PodRequests(pod, options)
	slot := requests[corev1.ResourcePods]
	slot.Set(1)
	requests[corev1.ResourcePods] = slot
	return requests
}

func (v *View) rawTable(key tableKey) *table {
	if t, ok := v.tables[key]; ok {
		return t
	}
	return emptyTable
}

func (v *View) table(key tableKey) *table {
	v.note(read{scope: tableScope, table: key})
	return v.rawTable(key)
}

func (v *View) bucket(key tableKey, namespace string) *bucket {
	v.note(read{scope: namespaceScope, table: key, object: objectKey{namespace: namespace}})
	return bucketIn(v.rawTable(key).buckets, namespace)
}

func (v *View) nodeBucket(node string) *bucket {
	key := tableKey{kind: Pods.Name}
	v.note(read{scope: nodeScope, table: key, object: objectKey{name: node}})
	return bucketIn(v.rawTable(key).byNode, node)
}
