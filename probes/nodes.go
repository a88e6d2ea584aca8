package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("node-misconfigured", "The node's address, pod range, version or kube-proxy is wrong.", nodeMisconfigured)
	register("runtime-failed-first", "The silent kubelet's last words were about its container runtime.", runtimeFailedFirst)
	register("node-troubled", "The node is not ready, or reports a problem. Sets condition, status, message, and evicted if it has evicted pods.", nodeTroubled)
	register("node-address-shared", "Another node has the same InternalIP. Sets address, other.", nodeAddressShared)
	register("version-skewed", "The kubelet is newer than the control plane, or too far behind it. Sets kubelet, server.", versionSkewed)
	register("kube-proxy-absent", "Other nodes run kube-proxy, and this one does not.", kubeProxyAbsent)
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

func nodeMisconfigured(q Query, node *corev1.Node) Result {
	for _, ask := range []func(Query, *corev1.Node) Result{nodeAddressShared, kubeProxyAbsent, versionSkewed} {
		if result := ask(q, node); result.Answer == Yes {
			return yes(result.Evidence...)
		}
	}
	return podRangeCoversNodes(q, node)
}

func internalAddress(node *corev1.Node) string {
	return first(node.Status.Addresses, func(address corev1.NodeAddress) bool { return address.Type == corev1.NodeInternalIP }).Address
}

type addressBook struct{}

func nodeAddressShared(q Query, node *corev1.Node) Result {
	book := cluster.Shared(q.View, addressBook{}, func(view *cluster.View) map[string][]string {
		book := map[string][]string{}
		// A cloud may hand a dead node's address to its successor.
		for _, node := range filter(cluster.Nodes.All(view), kubeletAlive) {
			book[internalAddress(node)] = append(book[internalAddress(node)], node.Name)
		}
		return book
	})
	address := internalAddress(node)
	holders := book[address]
	if address == "" || len(holders) < 2 || !slices.Contains(holders, node.Name) {
		return no()
	}
	return yes(q.listing(cluster.Nodes.Kind, "", "%s all report the InternalIP %s", few(holders), address)).with("address", address).with("holders", few(holders))
}

func kubeletAlive(node *corev1.Node) bool {
	ready := cluster.NodeCondition(node, corev1.NodeReady)
	return ready != nil && ready.Status != corev1.ConditionUnknown
}

type serverVersion struct{}

// controlPlaneVersion is that of the newest API server pod, else of the newest control-plane kubelet.
func controlPlaneVersion(view *cluster.View) *version.Version {
	var texts []string
	for _, pod := range cluster.Pods.In(view, "kube-system") {
		if pod.Labels["component"] == "kube-apiserver" && len(pod.Spec.Containers) > 0 {
			image, _, _ := strings.Cut(pod.Spec.Containers[0].Image, "@")
			texts = append(texts, image[strings.LastIndex(image, ":")+1:])
		}
	}
	if len(texts) == 0 {
		for _, node := range filter(cluster.Nodes.All(view), isControlPlane) {
			texts = append(texts, node.Status.NodeInfo.KubeletVersion)
		}
	}
	var newest *version.Version
	for _, text := range texts {
		if parsed, err := version.ParseGeneric(text); err == nil && (newest == nil || parsed.GreaterThan(newest)) {
			newest = parsed
		}
	}
	return newest
}

func versionSkewed(q Query, node *corev1.Node) Result {
	server := cluster.Shared(q.View, serverVersion{}, controlPlaneVersion)
	if server == nil {
		return no()
	}
	kubelet, err := version.ParseGeneric(node.Status.NodeInfo.KubeletVersion)
	if err != nil {
		return no()
	}
	behind, allowed := int(server.Minor())-int(kubelet.Minor()), 3
	if kubelet.Minor() < 25 {
		allowed = 2
	}
	return answer(behind < 0 || behind > allowed, q.listing(cluster.Nodes.Kind, "", "its kubelet is %s, the control plane %s", kubelet, server)).
		with("kubelet", kubelet.String()).with("server", server.String())
}

func kubeProxyAbsent(q Query, node *corev1.Node) Result {
	set, ok := cluster.DaemonSets.Get(q.View, "kube-system", "kube-proxy")
	if !ok || set.Status.DesiredNumberScheduled == 0 || !cluster.NodeReady(node) || !q.View.Elapsed(node.CreationTimestamp.Time, 2*time.Minute) ||
		!q.View.Coverage(cluster.Pods.Kind, set.Namespace).Complete() {
		return no()
	}
	served := cluster.Shared(q.View, componentKey("kube-proxy nodes"), func(view *cluster.View) map[string]bool {
		served := map[string]bool{}
		for _, pod := range view.PodsOf(cluster.RefOf(set)) {
			served[nodeMeantFor(pod)] = true
		}
		return served
	})
	// During a rollout each node is without one for a moment; other systems bring their own.
	if system := node.Labels[corev1.LabelOSStable]; len(served) == 0 || served[node.Name] || system != "" && system != "linux" ||
		node.Labels["eks.amazonaws.com/compute-type"] != "" || node.Labels["type"] == "virtual-kubelet" ||
		set.Status.UpdatedNumberScheduled < set.Status.CurrentNumberScheduled || set.Status.CurrentNumberScheduled < set.Status.DesiredNumberScheduled {
		return no()
	}
	return yes(q.listing(cluster.Pods.Kind, set.Namespace, "kube-proxy runs on %s, but not on %s", count(len(served), "node"), node.Name)).only(finding.Likely)
}
