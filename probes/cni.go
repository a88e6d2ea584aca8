package probes

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("cni-agent", "The network agent on the object's node is in one of the states: ready, failing, unplaced (pending or absent). Suspects its pod. Sets agent.", cniAgent, "is!")
	register("cni-deadlock", "The network agent cannot get onto a node whose pods cannot end without it. Suspects its DaemonSet.", cniDeadlock)
	register("operator-down", "An operator that the pod's log waits for has no ready pod. Suspects its pods.", operatorDown)
}

var (
	agentName       = regexp.MustCompile(`^(?:rke2-|kube-)?(?:calico-node|cilium|canal|flannel(?:-ds.*)?|weave-net|aws-node|kindnet|router|antrea-agent|ovnkube-node|ovn-cni|anetd|azure-cns)$`)
	networkNotReady = regexp.MustCompile(`(?i)NetworkPluginNotReady|network plugin|NetworkReady=false`)
)

func isAgent(pod *corev1.Pod) bool {
	owner, _ := cluster.Controller(pod)
	return owner.Kind == cluster.DaemonSets.Name && (agentName.MatchString(owner.Name) || agentName.MatchString(pod.Labels["k8s-app"]))
}

// nodeMeantFor gives the node that a pod runs on, or that it is bound to get.
func nodeMeantFor(pod *corev1.Pod) string {
	if name := cmp.Or(pod.Spec.NodeName, pod.Status.NominatedNodeName); name != "" {
		return name
	}
	for _, term := range requiredTerms(pod) {
		for _, field := range term.MatchFields {
			if field.Key == "metadata.name" && field.Operator == corev1.NodeSelectorOpIn && len(field.Values) == 1 {
				return field.Values[0]
			}
		}
	}
	return ""
}

// agentFor finds the network agent's pod for a node, and its DaemonSet. Either may be unknown.
func (q Query) agentFor(node string) (*corev1.Pod, finding.Ref) {
	agents := q.componentPods("cni")
	own := filter(agents, func(pod *corev1.Pod) bool { return nodeMeantFor(pod) == node })
	agent := cmp.Or(first(own, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil }), cmp.Or(own...))
	if known := cmp.Or(agent, cmp.Or(agents...)); known != nil {
		return agent, q.View.Workload(known)
	}
	if set := first(cluster.DaemonSets.All(q.View), func(set *appsv1.DaemonSet) bool { return agentName.MatchString(set.Name) }); set != nil {
		return nil, cluster.RefOf(set)
	}
	return nil, finding.Ref{}
}

func cniAgent(q Query, object cluster.Object) Result {
	node := object.GetName()
	if pod, ok := object.(*corev1.Pod); ok {
		node = pod.Spec.NodeName
	}
	agent, set := q.agentFor(node)
	if agent == nil {
		if gap, ok := q.uncovered(cluster.Pods.Kind, set.Namespace); ok {
			return gap
		}
		if set.IsZero() {
			return no(q.listing(cluster.DaemonSets.Kind, "", "no known network agent is installed"))
		}
		return answer(slices.Contains(q.Params.Is, "unplaced"), q.listing(cluster.Pods.Kind, set.Namespace, "%s has no pod for %s", set.Name, node)).with("agent", set.Name)
	}
	state := "failing"
	if agent.Spec.NodeName == "" {
		state = "unplaced"
	} else if cluster.Ready(agent) {
		state = "ready"
	}
	columns := cluster.ColumnsOf(agent)
	result := answer(slices.Contains(q.Params.Is, state), q.listing(cluster.Pods.Kind, agent.Namespace, "%s, the network agent for %s, is %s %s", agent.Name, node, columns.ReadyText(), columns.Status)).
		with("agent", set.Name).with("agentPod", agent.Name).with("agentNamespace", agent.Namespace)
	if state == "ready" {
		result.Pods = []finding.Ref{cluster.RefOf(agent)}
		return result.suspecting(set)
	}
	return result.suspecting(cluster.RefOf(agent))
}

func cniDeadlock(q Query, pod *corev1.Pod) Result {
	q.Params.Is = []string{"unplaced"}
	result := cniAgent(q, pod)
	if result.Answer != Yes {
		return result
	}
	agent, set := q.agentFor(pod.Spec.NodeName)
	result.Suspects = []finding.Ref{set}
	result.Cycle = []string{
		fmt.Sprintf("%s is Pending: %s has no room for it", set.Name, pod.Spec.NodeName),
		fmt.Sprintf("%s cannot tear down its network without %s", pod.Name, set.Name),
		fmt.Sprintf("%s stays Terminating and keeps its room", pod.Name),
	}
	if agent == nil {
		return result.only(finding.Likely)
	}
	message := schedulerMessage(q, agent)
	if agent.Status.NominatedNodeName == "" && message != "" && !strings.Contains(message, "Insufficient") && !strings.Contains(message, "Too many pods") {
		return no(q.status(agent, "%s is Pending, but not for want of room: %s", agent.Name, message))
	}
	request := cluster.Requests(agent)[corev1.ResourceCPU]
	return result.and(q.status(agent, "it asks for %s of CPU: %s", request.String(), message)).with("request", request.String())
}

// misdetectedAddress gives the address that Calico chose for a pod's node, if that is not its InternalIP.
func (q Query) misdetectedAddress(pod *corev1.Pod) string {
	if node, ok := cluster.Nodes.Get(q.View, "", pod.Spec.NodeName); ok && isAgent(pod) {
		if chosen, _, _ := strings.Cut(node.Annotations["projectcalico.org/IPv4Address"], "/"); chosen != internalAddress(node) {
			return chosen
		}
	}
	return ""
}

var awaitedOperator = regexp.MustCompile(`(?i)(?:waiting for|ensure that) (?:the )?(\w+)[ -]operator`)

func operatorDown(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	log := q.logOf(pod, container.Name)
	name := ""
	line, said := log.find(awaitedOperator.MatchString)
	if said {
		name = strings.ToLower(awaitedOperator.FindStringSubmatch(line)[1]) + "-operator"
	} else if isAgent(pod) && strings.Contains(pod.Name, "cilium") && !log.Complete() {
		name = "cilium-operator"
	}
	operators := filter(cluster.Pods.In(q.View, pod.Namespace), func(other *corev1.Pod) bool { return name != "" && strings.Contains(other.Name, name) })
	if len(operators) == 0 || slices.ContainsFunc(operators, cluster.Ready) {
		return no(log.evidence("it waits for no operator that is down"))
	}
	result := yes(q.listing(cluster.Pods.Kind, pod.Namespace, "no pod of %s is ready", name)).suspecting(refsOf(operators)...)
	if said {
		return result.and(log.evidence(line))
	}
	return result
}
