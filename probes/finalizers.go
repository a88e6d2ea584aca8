package probes

import (
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
)

func init() {
	register("finalizer-holds", "A finalizer keeps the object. Suspects what it waits for.", finalizerHolds).
		tells("in-use", "It is a claim that a pod still uses").
		tells("waiting", "It waits for pods that are within their grace period").
		tells("stuck", "Its controller has not let go").
		sets("finalizer", "the finalizer").sets("user", "the pod that still uses a claim")
	register("deletion-overdue", "An object other than a pod or namespace has outlived its deletion.", deletionOverdue).
		sets("overdue", "how long ago it was deleted")
	register("namespace-terminating", "The namespace's deletion is stuck. Suspects what holds it.", namespaceTerminating).
		sets("message", "what its conditions say")
}

func deletionOverdue(q Query, object cluster.Object) Result {
	deleted := object.GetDeletionTimestamp()
	if deleted == nil || len(object.GetFinalizers()) == 0 {
		return no()
	}
	switch object.(type) {
	case *corev1.Pod, *corev1.Namespace:
		return no()
	}
	allowed := 30 * time.Second
	if all(object.GetFinalizers(), builtinFinalizer) { // Kubernetes is at work, and may wait for pods or a cloud
		allowed = 2 * time.Minute
	}
	if !q.View.Elapsed(deleted.Time, allowed) {
		return no()
	}
	result := yes(q.spec(object, "it was deleted"))
	if q.View.Lasted(deleted.Time, allowed) { // which files with no date do not tell
		late := span(q.View.Now().Sub(deleted.Time))
		result = yes(q.spec(object, "it was deleted %s ago", late)).with("overdue", late)
	}
	result = result.since(deleted.Time).showing("Terminating")
	if resource, ok := object.(*cluster.Resource); ok && !resource.Builtin() {
		return q.cleanUpOverdue(result, resource)
	}
	return result
}

// cleanUpOverdue allows for a controller that is still at work: to delete a cloud's database or drain a node takes many minutes.
func (q Query) cleanUpOverdue(overdue Result, resource *cluster.Resource) Result {
	object := resource.Unpack()
	object.SetDeletionTimestamp(nil)
	says := custom.Judge(object)
	controller := q.controllerOf(resource)
	running := !controller.IsZero() && slices.ContainsFunc(q.View.PodsOf(controller), cluster.Ready)
	allowed := settlingTime
	switch {
	case says.State == custom.Failing:
		return overdue.and(q.status(resource, "%s: %s", says.Says, says.Message))
	case !running && (!controller.IsZero() || q.controllerAbsent(resource)):
		return overdue
	case running || says.State == custom.Working:
		allowed, overdue = usualPatience, overdue.only(finding.Likely)
	}
	if !q.View.Elapsed(resource.DeletionTimestamp.Time, allowed) {
		return no(q.status(resource, "its controller may still be cleaning up"))
	}
	return overdue
}

func builtinFinalizer(name string) bool {
	return name == metav1.FinalizerDeleteDependents || name == metav1.FinalizerOrphanDependents ||
		strings.Contains(name, "kubernetes.io/")
}

func finalizerHolds(q Query, object cluster.Object) Result {
	finalizers := object.GetFinalizers()
	if len(finalizers) == 0 {
		return no(q.spec(object, "it has no finalizer"))
	}
	holding := finalizers[max(slices.IndexFunc(finalizers, func(name string) bool { return !builtinFinalizer(name) }), 0)]
	result := yes(q.spec(object, "finalizers: %s", strings.Join(finalizers, ", "))).as("stuck").with("finalizer", holding)
	var awaited []*corev1.Pod
	if claim, ok := object.(*corev1.PersistentVolumeClaim); ok {
		if awaited = q.usersOf(claim); len(awaited) > 0 {
			result = result.as("in-use").with("user", awaited[0].Name).
				and(q.status(claim, "it is still used by %s", phrase.Few(namesOf(awaited))))
		}
	} else if holding == metav1.FinalizerDeleteDependents {
		awaited = q.View.PodsOf(cluster.RefOf(object))
	}
	if len(awaited) > 0 && builtinFinalizer(holding) && all(awaited, q.stopping) {
		return result.as("waiting")
	}
	stuck := filter(awaited, func(pod *corev1.Pod) bool { return q.View.Get(cluster.RefOf(pod)) != object && q.overdue(pod) })
	return result.suspecting(refsOf(stuck)...)
}

// stopping reports whether a pod has been deleted, and is not yet late.
func (q Query) stopping(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil && !q.overdue(pod) }

func namespaceTerminating(q Query, namespace *corev1.Namespace) Result {
	deleted := namespace.DeletionTimestamp
	if deleted == nil || !q.View.Elapsed(deleted.Time, 30*time.Second) {
		return no()
	}
	result, stuck := yes().since(deleted.Time).showing("Terminating"), q.View.Elapsed(deleted.Time, 5*time.Minute)
	for _, condition := range slices.Backward(namespace.Status.Conditions) {
		if condition.Status != corev1.ConditionTrue {
			continue
		}
		result = result.and(q.status(namespace, "%s", condition.Message)).with("message", q.quote(condition.Message, 200))
		switch condition.Type {
		case corev1.NamespaceDeletionDiscoveryFailure:
			stuck, result = true, result.suspecting(refsOf(filter(cluster.APIServices.All(q.View), apiDown))...)
		case corev1.NamespaceFinalizersRemaining:
			stuck = stuck || !all(finalizersIn(condition.Message), builtinFinalizer)
		case corev1.NamespaceDeletionContentFailure: // it is also reported for pods that take their time
			stuck = stuck || !strings.Contains(condition.Message, "unexpected items still remain")
		}
	}
	if !stuck || slices.ContainsFunc(cluster.Pods.In(q.View, namespace.Name), q.stopping) {
		return no()
	}
	var held []cluster.Object
	for _, kind := range q.View.CustomKinds() {
		for _, resource := range q.View.ResourcesIn(kind, namespace.Name) {
			held = append(held, resource)
		}
	}
	for _, kind := range cluster.Kinds() {
		if kind.Namespaced && kind != cluster.Events.Kind {
			held = append(held, q.View.Objects(kind, namespace.Name)...)
		}
	}
	return result.and(q.status(namespace, "it has been terminating for %s", span(q.View.Now().Sub(deleted.Time)))).
		suspecting(refsOf(filter(held, func(object cluster.Object) bool { return object.GetDeletionTimestamp() != nil }))...)
}

var remainingFinalizer = regexp.MustCompile(`(\S+) in \d+ resource instances`)

// finalizersIn reads the finalizers that a namespace's condition counts.
func finalizersIn(message string) (names []string) {
	for _, groups := range remainingFinalizer.FindAllStringSubmatch(message, -1) {
		names = append(names, groups[1])
	}
	return names
}
