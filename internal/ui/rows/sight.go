package rows

import (
	"maps"
	"slices"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
)

// Sight tells which updates could change the screen, so that a large cluster's others can wait for the frame of the next diagnosis.
// The zero value takes all to. It is safe for concurrent use.
type Sight struct{ pods atomic.Pointer[[]*Pod] }

// Dashboard says that the dashboard is on show, with these pods.
func (s *Sight) Dashboard(pods []*Pod) { s.pods.Store(&pods) }

// Anything says that another screen is.
func (s *Sight) Anything() { s.pods.Store(nil) }

// Matters reports whether an update could change a row that is in sight, or bring another into it.
func (s *Sight) Matters(before, after cluster.Object) bool {
	shown := s.pods.Load()
	old, wasPod := before.(*corev1.Pod)
	pod, isPod := after.(*corev1.Pod)
	_, wasNode := before.(*corev1.Node)
	_, isNode := after.(*corev1.Node)
	if shown == nil || wasNode || isNode || wasPod != isPod {
		return true
	}
	return isPod && (moves(old, pod) ||
		slices.ContainsFunc(*shown, func(row *Pod) bool { return row.Name == pod.Name && row.Namespace == pod.Namespace }))
}

// moves reports whether a pod's row may sort or be filtered otherwise.
func moves(old, pod *corev1.Pod) bool {
	oldHealth, _ := judge(old)
	health, _ := judge(pod)
	return health != oldHealth || old.Spec.NodeName != pod.Spec.NodeName || !maps.Equal(old.Labels, pod.Labels) ||
		cluster.ColumnsOf(old).Status != cluster.ColumnsOf(pod).Status
}
