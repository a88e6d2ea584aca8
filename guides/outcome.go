package guides

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// outcome is one cause that a walk found.
type outcome struct {
	key     string // of the cause or its variant
	subject finding.Ref
	// per tells this fault from another of the same cause and subject.
	per string
	// alike is equal for the outcomes of a cause that may fold together.
	alike string
	// trail leads from the object with the symptom to the one where the cause was found.
	trail      []*visit
	confidence finding.Confidence
	// severity is empty if the harm is to decide it.
	severity finding.Severity
	origin   finding.Origin
}

func (o *outcome) last() *visit { return o.trail[len(o.trail)-1] }

// container names the container in which the cause was found, if it was found in one.
func (o *outcome) container() string {
	if len(o.last().learned.Containers) == 0 {
		return ""
	}
	return o.last().learned.Facts["container"]
}

// conclude ends the trail so far in a branch's cause.
func (w *walker) conclude(way *branch) *outcome {
	c := w.library.causes[way.Cause]
	found := &outcome{key: way.Cause, confidence: cmp.Or(way.Confidence, c.Confidence, finding.Confirmed)}
	for _, v := range w.trail {
		found.trail = append(found.trail, v.clone())
		found.confidence = weakest(found.confidence, v.confidence()) // a chain is as sure as its weakest link
	}
	if w.narrator.overrode() {
		found.confidence = finding.Possible
	}
	site := found.last()
	// A signature's remedy is told with whatever cause it leads to.
	if remedy := "$remedy"; site.learned.Facts["remedy"] != "" && !slices.Contains(c.Next, remedy) {
		site.next = append(slices.Clip(site.next), remedy)
	}
	found.subject = w.subjectOf(c, site)
	if found.subject == w.view.Workload(site.object) || c.Per != "" {
		if per, known := expandValue(cmp.Or(c.Per, c.Details["container"]), site.learned.Facts); known {
			found.per = per
		}
	}
	found.alike, _ = expandValue(c.Alike, site.learned.Facts)
	found.severity = cmp.Or(site.learned.Severity, c.Severity)
	if w.isNormalLife(found) {
		found.severity = finding.Info
	}
	return found
}

func (w *walker) subjectOf(c cause, v *visit) finding.Ref {
	pod, isPod := v.object.(*corev1.Pod)
	switch {
	case c.Subject == subjectObject:
		return v.ref
	case c.Subject == subjectNode && isPod && pod.Spec.NodeName != "":
		return cluster.Nodes.Ref("", pod.Spec.NodeName)
	case c.Subject == subjectSuspect && len(v.learned.Suspects) > 0:
		return v.learned.Suspects[0]
	}
	return w.view.Workload(v.object)
}

// isNormalLife reports whether an outcome is no cause for alarm: nothing is proven against a symptom
// that may yet pass, or the symptom is in a namespace that is being taken apart.
func (w *walker) isNormalLife(o *outcome) bool {
	if o.confidence != finding.Confirmed && o.last().learned.Provisional {
		return true
	}
	// What has been deleted and will not go is the reason why such a namespace is stuck.
	sufferer := o.trail[0].object
	if sufferer.GetNamespace() == "" || sufferer.GetDeletionTimestamp() != nil {
		return false
	}
	namespace, known := cluster.Namespaces.Get(w.view, "", sufferer.GetNamespace())
	return known && namespace.DeletionTimestamp != nil
}
