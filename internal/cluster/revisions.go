package cluster

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/podmend/podmend/internal/finding"
)

// Revision is one pod template that a workload has had.
type Revision struct {
	Number int64
	// Earlier are the numbers that it had before it was returned to, oldest first, where that is recorded.
	Earlier []int64
	// Ref is the ReplicaSet or ControllerRevision that records it.
	Ref      finding.Ref
	Created  time.Time
	Template *corev1.PodTemplateSpec
}

// Made reports whether a pod was made from this revision.
func (r Revision) Made(pod *corev1.Pod) bool {
	if ReplicaSets.Is(r.Ref) {
		owner, _ := Controller(pod)
		return owner == r.Ref
	}
	// A StatefulSet labels its pods with the revision's name, a DaemonSet with only its hash.
	hash := pod.Labels[appsv1.ControllerRevisionHashLabelKey]
	return hash != "" && (hash == r.Ref.Name || strings.HasSuffix(r.Ref.Name, "-"+hash))
}

// History lists the revisions of a Deployment, DaemonSet or StatefulSet, newest first.
func (v *View) History(workload finding.Ref) []Revision {
	var history []Revision
	if Deployments.Is(workload) {
		for _, set := range ReplicaSets.OwnedBy(v, workload) {
			number, _ := strconv.ParseInt(set.Annotations["deployment.kubernetes.io/revision"], 10, 64)
			revision := Revision{Number: number, Ref: RefOf(set), Created: set.CreationTimestamp.Time, Template: &set.Spec.Template}
			for text := range strings.SplitSeq(set.Annotations["deployment.kubernetes.io/revision-history"], ",") {
				if text != "" {
					earlier, _ := strconv.ParseInt(text, 10, 64)
					revision.Earlier = append(revision.Earlier, earlier)
				}
			}
			history = append(history, revision)
		}
	} else {
		for _, revision := range Revisions.OwnedBy(v, workload) {
			var patch struct {
				Spec struct{ Template corev1.PodTemplateSpec }
			}
			if json.Unmarshal(revision.Data.Raw, &patch) == nil {
				history = append(history, Revision{
					Number: revision.Revision, Ref: RefOf(revision), Created: revision.CreationTimestamp.Time,
					Template: &patch.Spec.Template,
				})
			}
		}
	}
	slices.SortFunc(history, func(a, b Revision) int {
		return cmp.Or(cmp.Compare(b.Number, a.Number), b.Created.Compare(a.Created))
	})
	return history
}

// RevisionOf finds the revision of a workload that has this template.
func (v *View) RevisionOf(workload finding.Ref, template *corev1.PodTemplateSpec) (Revision, bool) {
	for _, revision := range v.History(workload) {
		recorded := *revision.Template
		recorded.Labels = maps.Clone(recorded.Labels)
		delete(recorded.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
		if equality.Semantic.DeepEqual(recorded, *template) {
			return revision, true
		}
	}
	return Revision{}, false
}
