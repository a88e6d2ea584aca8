package probes

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("node-misconfigured", "The node's address, pod range, version or kube-proxy is wrong.", nodeMisconfigured)
	register("node-address-shared", "Another node has the same InternalIP.", nodeAddressShared).
		sets("address", "that address").sets("holders", "the nodes that have it").sets("other", "another of them")
	register("version-skewed", "The kubelet is newer than the control plane, or too far behind it.", versionSkewed).
		sets("kubelet", "the kubelet's version").sets("server", "the control plane's")
	register("kube-proxy-absent", "Other nodes run kube-proxy, and this one does not.", kubeProxyAbsent)
}

func nodeMisconfigured(q Query, node *corev1.Node) Result {
	for _, ask := range []func(Query, *corev1.Node) Result{nodeAddressShared, kubeProxyAbsent, versionSkewed} {
		if result := ask(q, node); result.Answer == Yes {
			return yes().aside(result.Evidence[0])
		}
	}
	return answer(podRangeCoversNodes(q, node).Answer == Yes)
}

// internalAddress gives a node's InternalIP, or "" if it has none or a dump has masked it.
func internalAddress(node *corev1.Node) string {
	own := first(node.Status.Addresses, func(address corev1.NodeAddress) bool { return address.Type == corev1.NodeInternalIP })
	if _, err := netip.ParseAddr(own.Address); err != nil {
		return ""
	}
	return own.Address
}

type addressBook struct{}

func nodeAddressShared(q Query, node *corev1.Node) Result {
	book := cluster.Shared(q.View, addressBook{}, func(view *cluster.View) map[string][]string {
		book := map[string][]string{}
		// A cloud may hand a dead node's address to its successor.
		for _, node := range filter(cluster.Nodes.All(view), kubeletAlive) {
			if isVirtual(node) { // it reports the address of the pod that plays it
				continue
			}
			book[internalAddress(node)] = append(book[internalAddress(node)], node.Name)
		}
		return book
	})
	address := internalAddress(node)
	holders := book[address]
	if address == "" || len(holders) < 2 || !slices.Contains(holders, node.Name) {
		return no()
	}
	other := first(holders, func(name string) bool { return name != node.Name })
	return yes(q.listing(cluster.Nodes.Kind, "", "%s all report the InternalIP %s", phrase.Few(holders), address)).
		with("address", address).with("holders", phrase.Few(holders)).with("other", other)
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
			texts = append(texts, tagOf(pod.Spec.Containers[0].Image))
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

func tagOf(image string) string {
	image, _, _ = strings.Cut(image, "@")
	return image[strings.LastIndex(image, ":")+1:]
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
	seen := q.listing(cluster.Nodes.Kind, "", "its kubelet is %s, the control plane %s", kubelet, server)
	result := answer((behind < 0 || behind > allowed) && !isVirtual(node), seen).
		with("kubelet", kubelet.String()).with("server", server.String())
	if len(q.controlPlanePods("kube-apiserver")) == 0 { // the server may be newer than its own node's kubelet
		return result.only(finding.Likely)
	}
	return result
}

func kubeProxyAbsent(q Query, node *corev1.Node) Result {
	set, ok := cluster.DaemonSets.Get(q.View, "kube-system", "kube-proxy")
	if !ok || set.Status.DesiredNumberScheduled == 0 || !cluster.NodeReady(node) || health.NodeSettling(q.View, node.Name) ||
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
	system, status := cmp.Or(node.Labels[corev1.LabelOSStable], "linux"), &set.Status
	current := status.CurrentNumberScheduled
	rolling := status.UpdatedNumberScheduled < current || current < status.DesiredNumberScheduled
	if len(served) == 0 || served[node.Name] || system != "linux" || isVirtual(node) || rolling {
		return no()
	}
	others := phrase.Count(len(served), "node")
	return yes(q.listing(cluster.Pods.Kind, set.Namespace, "kube-proxy runs on %s, but not on %s", others, node.Name)).only(finding.Likely)
}

// isVirtual reports whether a provider runs a node in its own way, with no ordinary kubelet or kube-proxy.
func isVirtual(node *corev1.Node) bool {
	for label, wanted := range vendors.Names().VirtualNodeLabels {
		if value := node.Labels[label]; value != "" && (wanted == "" || value == wanted) {
			return true
		}
	}
	return false
}
