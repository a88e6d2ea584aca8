package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("runtime-failed-first", "The silent kubelet's last words were about its container runtime.", runtimeFailedFirst)
	register("node-troubled", "The node is not ready, or reports a problem. Sets condition, status, message, and evicted if it has evicted pods.", nodeTroubled)
}

// troubling says whether a condition reports a problem. Kubernetes' own and node-problem-detector's
// do when True; agents that name theirs for health, as EKS does, when False. Others are not judged.
func troubling(condition corev1.NodeCondition) bool {
	kind := string(condition.Type)
	hasAny := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(kind, word) })
	}
	switch {
	case condition.Type == corev1.NodeReady:
		return condition.Status != corev1.ConditionTrue
	case hasAny("Deprecated", "Scheduled", "SysctlChanged"):
		return false
	case hasAny("Pressure", "Unavailable", "Problem", "Deadlock", "Readonly", "ReadOnly", "Frequent", "Corrupt", "Unhealthy", "Failure", "Error", "NotReady", "Shutdown"):
		return condition.Status == corev1.ConditionTrue
	case strings.HasSuffix(kind, "Ready"), strings.HasSuffix(kind, "Healthy"):
		return condition.Status == corev1.ConditionFalse
	}
	return false
}

func nodeTroubled(q Query, node *corev1.Node) Result {
	troubles := filter(node.Status.Conditions, troubling)
	if node.DeletionTimestamp != nil {
		return no()
	}
	if len(troubles) == 0 {
		return q.heartbeatMissed(node)
	}
	worst := troubles[max(slices.IndexFunc(troubles, func(c corev1.NodeCondition) bool { return c.Type == corev1.NodeReady }), 0)]
	joining := worst.Status != corev1.ConditionUnknown && (worst.Type == corev1.NodeNetworkUnavailable || networkNotReady.MatchString(worst.Message))
	if joining && !q.View.Elapsed(node.CreationTimestamp.Time, time.Minute) {
		return no(q.status(node, "it is still joining the cluster"))
	}
	seen := q.status(node, "%s is %s: %s", worst.Type, worst.Status, cmp.Or(worst.Message, worst.Reason))
	seen.Time = worst.LastTransitionTime.Time
	result := yes(seen).with("condition", string(worst.Type)).with("status", string(worst.Status)).with("message", shorten(cmp.Or(worst.Message, worst.Reason), 300)).
		since(worst.LastTransitionTime.Time).showing(cluster.NodeStatus(node))
	if worst.Type != corev1.NodeReady {
		return result.showing(string(worst.Type))
	}
	result.Victims = cluster.Shared(q.View, strandedKey(node.Name), func(view *cluster.View) []finding.Affected { return stranded(view, node) })
	return result.rated(finding.Critical)
}

type newestHeartbeat struct{}

// heartbeatMissed finds a silent kubelet that the controller manager has not yet marked. Only saved
// clusters hold the nodes' Leases, which change too often to watch.
func (q Query) heartbeatMissed(node *corev1.Node) Result {
	lease, ok := cluster.Leases.Get(q.View, corev1.NamespaceNodeLease, node.Name)
	if !ok || lease.Spec.RenewTime == nil {
		return no()
	}
	newest := cluster.Shared(q.View, newestHeartbeat{}, func(view *cluster.View) time.Time { return newestRenewal(view, corev1.NamespaceNodeLease) })
	silence := newest.Sub(lease.Spec.RenewTime.Time)
	if silence < 40*time.Second {
		return no()
	}
	return yes(q.spec(lease, "its Lease is %s older than other nodes'", span(silence))).with("condition", string(corev1.NodeReady)).
		with("status", string(corev1.ConditionUnknown)).since(lease.Spec.RenewTime.Time).only(finding.Likely).rated(finding.Critical)
}

type strandedKey string

// stranded lists the pods that a dead node last reported as well. The others show a symptom of their own.
func stranded(view *cluster.View, node *corev1.Node) []finding.Affected {
	var victims []finding.Affected
	for _, pod := range filter(view.PodsOn(node.Name), cluster.Ready) {
		via := cluster.RefOf(node)
		if workload := view.Workload(pod); workload.Kind != cluster.Pods.Name {
			victims, via = append(victims, finding.Affected{Ref: workload, Via: via.Short()}), workload
		}
		victims = append(victims, finding.Affected{Ref: cluster.RefOf(pod), Via: via.Short(), State: "on the node"})
	}
	return victims
}

func runtimeFailedFirst(q Query, node *corev1.Node) Result {
	ready := cluster.NodeCondition(node, corev1.NodeReady)
	event := first(q.View.EventsOf(node), func(event *corev1.Event) bool {
		return event.Type == corev1.EventTypeWarning && runtimeSocket.MatchString(event.Message)
	})
	if recovered := q.latestEvent(node, "NodeReady", "Starting"); event != nil && recovered != nil && !cluster.LastSeen(recovered).Before(cluster.LastSeen(event)) {
		event = nil
	}
	if event == nil || ready == nil || cluster.LastSeen(event).Add(2*time.Minute).Before(ready.LastTransitionTime.Time) {
		return q.noEvent(node, "it said nothing of its runtime")
	}
	return yes(q.event(event)).only(finding.Likely)
}

var runtimeSocket = regexp.MustCompile(`(?:containerd|crio|dockerd?)\.sock|container runtime is down`)
