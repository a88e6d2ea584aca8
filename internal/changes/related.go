package changes

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
)

// Related lists some objects and what they use, each once.
func Related(view *cluster.View, objects []finding.Ref) []finding.Ref {
	var related []finding.Ref
	listed := map[finding.Ref]bool{}
	var add func(finding.Ref)
	add = func(ref finding.Ref) {
		if listed[ref] {
			return
		}
		listed[ref], related = true, append(related, ref)
		object := view.Get(ref)
		if object == nil {
			return
		}
		add(view.BuiltinOwner(object))
		if pod, ok := object.(*corev1.Pod); ok && pod.Spec.NodeName != "" {
			add(cluster.Nodes.Ref("", pod.Spec.NodeName))
		}
		for _, settings := range settingsOf(object) {
			add(settings)
		}
		if release, ok := view.ReleaseOf(object); ok {
			add(ReleaseRef(release.Namespace, release.Name))
		}
	}
	for _, ref := range objects {
		add(ref)
	}
	return related
}

// settingsOf lists the ConfigMaps and Secrets that a pod or a workload reads.
func settingsOf(object cluster.Object) (settings []finding.Ref) {
	spec := &corev1.PodSpec{}
	if pod, ok := object.(*corev1.Pod); ok {
		spec = &pod.Spec
	} else if template := cluster.Template(object); template != nil {
		spec = &template.Spec
	}
	for _, use := range podspec.Uses(spec) {
		settings = append(settings, use.Kind.Ref(object.GetNamespace(), use.Name))
	}
	return settings
}

// LastChanged gives when a workload was made, its template written or its settings edited, whichever came last.
// It reads no events and compares no templates, so it can be asked of every workload.
func LastChanged(view *cluster.View, workload finding.Ref) time.Time {
	object := view.Get(workload)
	if object == nil {
		return time.Time{}
	}
	last := object.GetCreationTimestamp().Time
	see := func(moment time.Time) {
		if moment.After(last) {
			last = moment
		}
	}
	for _, entry := range object.GetManagedFields() {
		if entry.Time != nil {
			see(entry.Time.Time)
		}
	}
	if cluster.Deployments.Is(workload) {
		for _, set := range cluster.ReplicaSets.OwnedBy(view, workload) {
			see(set.CreationTimestamp.Time)
		}
	} else {
		for _, revision := range cluster.Revisions.OwnedBy(view, workload) {
			see(revision.CreationTimestamp.Time)
		}
	}
	for _, ref := range settingsOf(object) {
		if settings := view.Get(ref); settings != nil && cluster.WrittenSince(settings, last) {
			if edits := Edits(settings); len(edits) > 0 {
				see(edits[0].Time)
			}
		}
	}
	return last
}
