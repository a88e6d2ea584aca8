package probes

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/fieldpath/specdiff"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
)

// LatestChange compares a workload's failing revision with its last healthy one. It gives nil when
// the change cannot be to blame: the failing pod predates it, what ran before it was not healthy, a pod
// that has it is healthy now, it ran well for long before since, or an edit of its settings clears it.
func LatestChange(view *cluster.View, workload finding.Ref, failing *corev1.Pod, since time.Time) *finding.Change {
	current, earlier, ok := health.LastHealthy(view, workload)
	if !ok || failing != nil && !current.Made(failing) || health.Works(view, workload, current) {
		return nil
	}
	stalled := health.Works(view, workload, earlier)
	const suspectFor = 24 * time.Hour
	if !stalled && since.After(current.Created.Add(suspectFor)) {
		return nil
	}
	fields := specdiff.Templates(earlier.Template, current.Template, redact.For(view).Fields)
	if len(fields) == 0 || failing != nil && changes.Absolves(view, failing, current, earlier, fields) {
		return nil
	}
	return &finding.Change{From: earlier.Number, To: current.Number, Time: current.Created, Fields: fields}
}
