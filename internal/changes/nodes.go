package changes

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

const (
	cordoned, notReady, ready, rebooted = "was cordoned", "went NotReady", "became Ready again", "rebooted"
	kubeletStarted                      = "its kubelet was restarted"
	// joining is how long a new node's first steps are part of its joining.
	joining = 2 * time.Minute
	// reportLag is how far apart an event and a field may date the same change of a node.
	reportLag = 45 * time.Second
)

// nodeEvents words the events that tell of a change, by their reason.
var nodeEvents = map[string]string{
	"NodeNotSchedulable": cordoned, "NodeSchedulable": "was uncordoned", "NodeNotReady": notReady, "NodeReady": ready, "Rebooted": rebooted,
}

// node adds what a node's fields tell of its present state, and what its events add about the past.
func (t *timeline) node(object cluster.Object) {
	node := object.(*corev1.Node)
	var entries []finding.ChangeEntry
	near := func(summary string, moment time.Time) bool {
		return slices.ContainsFunc(entries, func(e finding.ChangeEntry) bool {
			return e.Summary == summary && e.Time.Sub(moment).Abs() < reportLag
		})
	}
	add := func(moment time.Time, summary, by string) {
		if !moment.IsZero() && !near(summary, moment) {
			entries = append(entries, finding.ChangeEntry{
				Time: moment, Object: cluster.RefOf(node), Type: finding.NodeChanged, Summary: summary, By: by,
			})
		}
	}
	joined := node.CreationTimestamp.Time
	add(joined, "joined the cluster", "")
	specChanges(node, add)
	if condition := cluster.NodeCondition(node, corev1.NodeReady); condition != nil {
		if since := condition.LastTransitionTime.Time; condition.Status != corev1.ConditionTrue && since.After(joined.Add(controllerLag)) {
			add(since, notReady, "")
		} else if since.After(joined.Add(joining)) {
			add(since, ready, "")
		}
	}
	for _, event := range slices.Backward(t.view.EventsOf(node)) {
		summary := nodeEvents[event.Reason]
		if event.Message == "Starting kubelet." {
			summary = kubeletStarted
		}
		for _, moment := range occurrences(event) {
			first := summary == kubeletStarted && !moment.After(joined.Add(controllerLag)) ||
				summary == ready && moment.Before(joined.Add(joining)) && !near(notReady, moment)
			if summary != "" && !first {
				add(moment, summary, "")
			}
		}
	}
	for _, entry := range entries {
		if entry.Summary != kubeletStarted || !near(rebooted, entry.Time) {
			t.add(entry)
		}
	}
}

// specChanges tells of the cordon and the taints that a node has now.
func specChanges(node *corev1.Node, add func(moment time.Time, summary, by string)) {
	var undated []string
	var tainter cluster.Write
	for _, write := range cluster.WritesOf(node) {
		if write.Holds("spec.unschedulable") && node.Spec.Unschedulable {
			add(write.Time, cordoned, write.Manager)
		}
		// When Kubernetes sets a taint of its own it takes over the whole list, and its date says nothing of the others.
		if write.Holds("spec.taints") && tainter.Time.IsZero() && !slices.Contains(habits().TaintKeepers, write.Manager) {
			tainter = write
		}
	}
	for _, taint := range node.Spec.Taints {
		switch own := strings.HasPrefix(taint.Key, "node.kubernetes.io/"); {
		case taint.TimeAdded == nil && !own:
			undated = append(undated, taint.ToString())
		case taint.TimeAdded == nil, taint.Key == corev1.TaintNodeNotReady, taint.Key == corev1.TaintNodeUnreachable:
		case taint.Key == corev1.TaintNodeUnschedulable:
			add(taint.TimeAdded.Time, cordoned, "")
		default:
			add(taint.TimeAdded.Time, "was tainted "+taint.ToString(), "")
		}
	}
	if len(undated) > 0 && tainter.Time.After(node.CreationTimestamp.Time) {
		add(tainter.Time, "its taints were written, and include "+strings.Join(undated, ", "), tainter.Manager)
	}
}
