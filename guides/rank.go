package guides

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
)

var (
	severities  = []finding.Severity{finding.Critical, finding.Warning, finding.Info}
	confidences = []finding.Confidence{finding.Confirmed, finding.Likely, finding.Possible}
)

func compareIn[T comparable](order []T, a, b T) int {
	return cmp.Compare(slices.Index(order, a), slices.Index(order, b))
}

func weakest(a, b finding.Confidence) finding.Confidence {
	if compareIn(confidences, b, a) > 0 {
		return b
	}
	return a
}

func compareBools(a, b bool) int { return compareIn([]bool{false, true}, a, b) }

// severityOfGroup goes by the harm done now: a fault that leaves anything down, crashing or failing its
// requests is critical, unless it is rated lower and reaches nothing beyond the object where it was found.
func severityOfGroup(view *cluster.View, group []*outcome) finding.Severity {
	worst := finding.Info
	harmed := func(v *visit) bool {
		return v.learned.Severity == finding.Critical || v.learned.Severity == "" && isDown(view, v.object)
	}
	for _, o := range group {
		judged := o.trail
		if o.severity != "" {
			judged = o.trail[:len(o.trail)-1]
		}
		if o.severity != finding.Info && slices.ContainsFunc(judged, harmed) {
			return finding.Critical
		}
		if severity := cmp.Or(o.severity, finding.Warning); compareIn(severities, severity, worst) < 0 {
			worst = severity
		}
	}
	return worst
}

func isDown(view *cluster.View, object cluster.Object) bool {
	if pod, ok := object.(*corev1.Pod); ok {
		return health.Down(view, pod)
	}
	replicas, counted := cluster.ReplicasOf(object)
	return counted && replicas.Wanted > 0 && !slices.ContainsFunc(view.PodsOf(view.Workload(object)), cluster.Ready)
}

// rank puts the most urgent finding first: by harm, then by how well it is understood, how far it
// reaches and how lately it began.
func (l *Library) rank(findings []finding.Finding) {
	reach := func(f *finding.Finding) (n int) {
		for i := range f.Affected {
			if !cluster.Pods.Is(f.Affected[i].Ref) {
				n++
			}
		}
		return n
	}
	slices.SortFunc(findings, func(a, b finding.Finding) int {
		if order := cmp.Or(
			compareIn(severities, a.Severity, b.Severity),
			compareBools(a.Confidence == finding.Possible, b.Confidence == finding.Possible),
			compareBools(l.causes[a.Cause].Fallback, l.causes[b.Cause].Fallback),
		); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(reach(&b), reach(&a)), compareIn(confidences, a.Confidence, b.Confidence),
			b.Since.Compare(a.Since), cmp.Compare(a.ID, b.ID))
	})
}
