// Package rows turns a cluster view into the sorted rows of the UI's lists, and filters them.
// It redoes only what changed, so that a list of 150,000 pods costs little more than a short one.
package rows

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
)

// Health sorts and colours a row, worst first.
type Health uint8

// The states of health.
const (
	Failing Health = iota
	// Changing is on its way up or down, which is not yet a fault.
	Changing
	Healthy
	Finished
	healths
)

// Pod is one row of a pod list.
type Pod struct {
	*corev1.Pod
	Columns cluster.PodColumns
	Health  Health
	// Seen is when the row was made from this state of the pod.
	Seen time.Time
	text Text
	// widths are kept here, so that regrouping the rows need not fetch each pod from memory.
	widths PodWidths
	// overdue is when a Changing pod starts to count as Failing.
	overdue time.Time
}

// Ref names the pod.
func (p *Pod) Ref() finding.Ref { return cluster.Pods.Ref(p.Namespace, p.Name) }

// Text is what a filter reads.
func (p *Pod) Text() *Text { return &p.text }

// NewPod makes a pod's row.
func NewPod(pod *corev1.Pod, now time.Time) *Pod {
	row := &Pod{Pod: pod, Columns: columnsOf(pod), Seen: now}
	row.text = NewText(pod.Namespace, pod.Name, pod.Labels, row.Columns.Status, pod.Spec.NodeName)
	row.widths = PodWidths{len(pod.Namespace), len(pod.Name), len(row.Columns.Status), len(pod.Spec.NodeName)}
	row.Health, row.overdue = judge(pod)
	if row.Health == Changing && !now.Before(row.overdue) {
		row.Health = Failing
	}
	return row
}

// columnsOf gives kubectl's columns, except where those read "1/1 Running" for a pod that is not ready. A lost node's
// containers keep their last status, and a readiness gate holds back a pod whose containers are all ready.
func columnsOf(pod *corev1.Pod) cluster.PodColumns {
	columns, ready := cluster.ColumnsOf(pod), cluster.PodCondition(pod, corev1.PodReady)
	switch {
	case ready == nil || ready.Status == corev1.ConditionTrue || columns.Status != "Running" || columns.Ready < columns.Total:
	case ready.Reason == "ReadinessGatesNotReady":
		columns.Status = "NotReady"
	default:
		columns.Ready, columns.Status = 0, "NodeNotReady"
	}
	return columns
}

func judge(pod *corev1.Pod) (judged Health, overdue time.Time) {
	switch failsAt, unwell := health.FailsAt(pod); {
	case unwell && failsAt.IsZero():
		return Failing, failsAt
	case unwell:
		return Changing, failsAt
	case health.StageOf(pod) == health.Succeeded:
		return Finished, time.Time{}
	}
	return Healthy, time.Time{}
}

// Pods is a list of pods, failing ones first.
type Pods struct {
	Rows []*Pod
	// Failing and Changing count the rows of that health.
	Failing, Changing int
	Widths            PodWidths
}

// PodWidths are the lengths of the longest values in a list, so that columns hold still as it scrolls.
type PodWidths struct{ Namespace, Name, Status, Node int }

func (w PodWidths) max(other PodWidths) PodWidths {
	return PodWidths{max(w.Namespace, other.Namespace), max(w.Name, other.Name), max(w.Status, other.Status), max(w.Node, other.Node)}
}

// PodsOf lists a few pods, such as a node's.
func PodsOf(pods []*corev1.Pod, now time.Time) Pods {
	return merge([]*podGroup{newPodGroup(pods, nil, now)})
}

// podGroup holds the rows of one namespace.
type podGroup struct {
	version  uint64
	rows     []*Pod // in the order of the pods
	byHealth [healths][]*Pod
	widths   PodWidths
	expires  time.Time
}

// newPodGroup keeps each old row whose pod has not changed. Both lists are sorted by name.
func newPodGroup(pods []*corev1.Pod, old []*Pod, now time.Time) *podGroup {
	group := &podGroup{rows: make([]*Pod, len(pods))}
	group.byHealth[Healthy] = make([]*Pod, 0, len(pods))
	for i, pod := range pods {
		for len(old) > 0 && old[0].Pod != pod && cmp.Less(old[0].Name, pod.Name) {
			old = old[1:]
		}
		var row *Pod
		if len(old) > 0 && old[0].Pod == pod && (old[0].Health != Changing || now.Before(old[0].overdue)) {
			row, old = old[0], old[1:]
		} else {
			row = NewPod(pod, now)
		}
		group.rows[i] = row
		group.byHealth[row.Health] = append(group.byHealth[row.Health], row)
		group.widths = group.widths.max(row.widths)
		if row.Health == Changing && (group.expires.IsZero() || row.overdue.Before(group.expires)) {
			group.expires = row.overdue
		}
	}
	return group
}

func (g *podGroup) holds(version uint64, now time.Time) bool {
	return g.version == version && (g.expires.IsZero() || now.Before(g.expires))
}

func merge(groups []*podGroup) Pods {
	var pods Pods
	total := 0
	for _, group := range groups {
		total += len(group.rows)
		pods.Failing += len(group.byHealth[Failing])
		pods.Changing += len(group.byHealth[Changing])
		pods.Widths = pods.Widths.max(group.widths)
	}
	pods.Rows = make([]*Pod, 0, total)
	for health := range healths {
		for _, group := range groups {
			pods.Rows = append(pods.Rows, group.byHealth[health]...)
		}
	}
	return pods
}
