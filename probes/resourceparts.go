package probes

import (
	"cmp"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
)

func init() {
	register("resource-parts", "The resource tells of no fault of its own, and what it owns, deploys or names is unwell. Suspects that.",
		resourceParts)
}

func resourceParts(q Query, resource *cluster.Resource) Result {
	object, secondhand := resource.Unpack(), resource.Health.Secondhand()
	var parts []cluster.Object
	if !custom.ActsElsewhere(object) {
		stated := custom.NamedIn(q.Facts["message"])
		if secondhand {
			stated = append(stated, custom.Deployed(object)...)
			parts = q.releaseParts(q.releaseFor(resource))
		}
		for _, reference := range q.View.Resolve(resource, stated) {
			// A message may name an object because that could not be changed, which its own health does not explain.
			if named := q.View.Get(reference.Ref); named != nil && (secondhand || ailingResource(named) != nil) {
				parts = append(parts, q.ailingIn(named)...)
			}
		}
	}
	if secondhand {
		parts = append(parts, q.ailingOwnedBy(resource)...)
	} else {
		parts = append(parts, q.ailingSteps(resource)...)
	}
	if len(parts) == 0 {
		return no(q.status(resource, "nothing that it runs explains it"))
	}
	return q.suspectingParts(resource, parts).only(finding.Likely)
}

// suspectingParts names resources before what they run, and one pod of each workload, since only a few suspects are looked into.
func (q Query) suspectingParts(whole cluster.Object, parts []cluster.Object) Result {
	rank := func(part cluster.Object) int {
		switch part := part.(type) {
		case *cluster.Resource:
			return int(custom.Failing - part.Health.State)
		case *corev1.Pod:
			if health.Failing(q.View, part) {
				return 3
			}
			return 5
		}
		return 4
	}
	slices.SortStableFunc(parts, func(a, b cluster.Object) int { return cmp.Compare(rank(a), rank(b)) })
	var suspects []finding.Ref
	var names []string
	seen := map[finding.Ref]bool{}
	for _, part := range parts {
		group := cluster.RefOf(part)
		if owner, owned := cluster.Controller(part); owned && cluster.Pods.Is(group) {
			group = owner
		}
		if !seen[group] {
			seen[group], suspects, names = true, append(suspects, cluster.RefOf(part)), append(names, cluster.RefOf(part).Short())
		}
	}
	return yes(q.status(whole, "not well: %s", phrase.Few(names))).suspecting(suspects...)
}

// ailingIn lists what ails of an object and its pods.
func (q Query) ailingIn(object cluster.Object) (ailing []cluster.Object) {
	if ails(object) {
		ailing = append(ailing, object)
	}
	if cluster.Template(object) != nil {
		for _, pod := range filter(q.View.PodsOf(cluster.RefOf(object)), health.Ailing) {
			ailing = append(ailing, pod)
		}
	}
	return ailing
}

// ails reports whether an object is worth looking into. Its own guide decides whether anything is wrong.
func ails(object cluster.Object) bool {
	switch object := object.(type) {
	case *cluster.Resource:
		return object.Health.State.Ailing()
	case *corev1.Pod:
		return health.Ailing(object) || object.Status.Phase == corev1.PodFailed
	case *batchv1.Job:
		return cluster.JobFailure(object) != nil
	case *corev1.PersistentVolumeClaim:
		return object.Status.Phase == corev1.ClaimPending
	case *corev1.Service:
		return object.Spec.Type == corev1.ServiceTypeLoadBalancer && len(object.Status.LoadBalancer.Ingress) == 0
	}
	replicas, counted := cluster.ReplicasOf(object)
	return counted && replicas.Current < replicas.Wanted // its pods speak for it if it has them
}

// ailingSteps lists a resource's own attempts, which say more than it does of whatever it reports.
func (q Query) ailingSteps(whole *cluster.Resource) (steps []cluster.Object) {
	if whole.Vendor().Group == "" {
		return nil
	}
	for _, step := range q.View.Notable(whole.Namespace) {
		if owner, _ := cluster.Controller(step); owner.Name == whole.Name && owner.Kind == whole.Kind && ails(step) && step.Vendor().Step {
			steps = append(steps, step)
		}
	}
	return steps
}

type ownedKey string

// ailingOwnedBy lists what ails below a resource. Of the resources there it gives only the nearest, through which a chain goes on.
func (q Query) ailingOwnedBy(owner *cluster.Resource) []cluster.Object {
	view := q.View
	if owner.Namespace == "" {
		// Every pod of the cluster would be an input of the walk. It looks again every few seconds instead.
		view.Coverage(cluster.Pods.Kind, view.Namespace)
		view.Sweep()
		view.Elapsed(view.Now(), 10*time.Second)
		view = view.Untracked()
	}
	return cluster.Shared(view, ownedKey(owner.Namespace), func(view *cluster.View) map[*cluster.Resource][]cluster.Object {
		index := map[*cluster.Resource][]cluster.Object{}
		for _, object := range ailingOwnable(view, owner.Namespace) {
			for _, ancestor := range view.Ancestors(object) {
				if resource := ailingResource(ancestor); resource != nil {
					index[resource] = append(index[resource], object)
					break
				}
			}
		}
		return index
	})[owner]
}

// partKinds are the built-in kinds, beside pods, whose trouble can be that of the operator or release that made them.
var partKinds = []*cluster.Kind{
	cluster.Deployments.Kind, cluster.StatefulSets.Kind, cluster.DaemonSets.Kind, cluster.Jobs.Kind,
	cluster.Claims.Kind, cluster.Services.Kind,
}

// ailingOwnable lists what ails of the objects that an operator may have made in a namespace, or in all of them for "".
func ailingOwnable(view *cluster.View, namespace string) (objects []cluster.Object) {
	resources := view.Notable(namespace)
	if namespace == "" {
		resources = view.AllNotable()
	}
	for _, resource := range resources {
		if ails(resource) {
			objects = append(objects, resource)
		}
	}
	for _, kind := range append([]*cluster.Kind{cluster.Pods.Kind}, partKinds...) {
		namespaces := []string{namespace}
		if namespace == "" {
			namespaces = view.NamespacesOf(kind)
		}
		for _, namespace := range namespaces {
			objects = append(objects, filter(view.Objects(kind, namespace), ails)...)
		}
	}
	return objects
}
