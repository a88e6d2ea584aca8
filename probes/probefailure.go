package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("probe-fails", "The container's liveness, readiness or startup probe, as `$probe` says, has failed.", probeFails).
		sets("probe", "liveness, readiness or startup").
		sets("manner", "how it fails: a case of the topic probe, or errored, silent or other").
		sets("output", "what it said").
		sets("handler", "its handler, such as httpGet").
		sets("port", "the port that it aims at").
		sets("ownPort", "the first port that the container is known to serve").
		sets("path", "the path that it asks for").
		sets("goodPath", "a path on which another probe passes").
		sets("misdetected", "the address that a network agent chose for its node, if it is not the InternalIP")
	register("probe-lacks-command", "The failing probe runs a program that is not in the image.", probeLacksCommand)
	register("bgp-down", "The failing probe is a network agent's, and says that it has no BGP session.", bgpDown).
		sets("peers", "the peers that it lacks")
	register("probe-times-out", "The failing probe outlasts its timeoutSeconds.", probeTimesOut).sets("timeout", "that many seconds")
	register("runtime-exec-errors", "The container's exec probe errors in the runtime, again and again.", runtimeExecErrors).
		tells("cri-o", "The runtime is CRI-O").tells("other", "It is another runtime").
		sets("runtime", "the node's runtime and its version").sets("os", "the node's system")
}

// failing gives the probe that the walk is about, and how it fails.
func (q Query) failing(pod *corev1.Pod) (*corev1.Container, podspec.Probe, probeFailure) {
	container, _ := q.container(pod)
	failure, _ := q.failureOf(pod, container.Name, q.Facts["probe"])
	return container, podspec.ProbeOf(container, cmp.Or(failure.kind, q.Facts["probe"])), failure
}

func probeFails(q Query, pod *corev1.Pod) Result {
	container, probe, failure := q.failing(pod)
	handler, port := probe.Handler(container)
	result := q.noEvent(pod, "no event says how the probe fails")
	if failure.event != nil {
		result = yes(q.event(failure.event)).with("manner", string(failure.manner)).with("output", q.quote(failure.output, 240))
	}
	if probe.Probe == nil {
		return result
	}
	ownPort := cmp.Or(slices.Concat(declaredPorts(container), hintedPorts(container))...)
	result = result.with("probe", probe.Kind).with("handler", handler).with("port", portText(port)).
		with("ownPort", portText(ownPort)).with("misdetected", q.misdetectedAddress(pod))
	if probe.HTTPGet == nil {
		return result
	}
	result = result.with("path", cmp.Or(probe.HTTPGet.Path, "/"))
	good, _ := q.passingProbe(pod, container, probe)
	if good.Probe != nil && good.HTTPGet != nil && good.HTTPGet.Path != probe.HTTPGet.Path {
		return result.with("goodPath", good.HTTPGet.Path)
	}
	return result
}

func probeLacksCommand(q Query, pod *corev1.Pod) Result {
	_, probe, failure := q.failing(pod)
	return answer(failure.manner == noCommand && (probe.Probe == nil || probe.Exec != nil))
}

var noBGPSession = regexp.MustCompile(`BGP not established(?: with (?P<peers>[\d.,]+))?|unable to connect to BIRD`)

func bgpDown(q Query, pod *corev1.Pod) Result {
	_, _, failure := q.failing(pod)
	return answer(noBGPSession.MatchString(failure.output)).withGroups(noBGPSession, failure.output)
}

func probeTimesOut(q Query, pod *corev1.Pod) Result {
	_, probe, failure := q.failing(pod)
	if probe.Probe == nil {
		return no()
	}
	limit := q.spec(pod, "the %s probe may take %ds", probe.Kind, probe.Timeout())
	result := yes(limit).with("timeout", strconv.Itoa(int(probe.Timeout())))
	if failure.manner == timedOut && probe.Exec != nil && cluster.Occurrences(failure.event) >= probe.Threshold() {
		return result
	}
	// A server that does not answer may be starting or hung, which no timeout would cure.
	if result = result.only(finding.Likely); failure.manner == timedOut {
		return result
	}
	if failure.manner == noOutput && probe.Exec != nil && !failsSilently(probe.Exec.Command) && q.hidesTimeouts(pod) {
		return result.and(q.status(pod, "kubelets from 1.20 to 1.22 report a command that timed out with an empty message"))
	}
	return no(q.status(pod, "it fails within its %ds", probe.Timeout()))
}

// failsSilently recognises commands that print nothing when they fail in time.
func failsSilently(command []string) bool {
	return slices.ContainsFunc(strings.Fields(strings.Join(command, " ")), func(word string) bool {
		return slices.Contains(vendors.Names().SilentCommands, word)
	})
}

func (q Query) hidesTimeouts(pod *corev1.Pod) bool {
	node, ok := cluster.Nodes.Get(q.View, "", pod.Spec.NodeName)
	if !ok {
		return false
	}
	kubelet, err := version.ParseGeneric(node.Status.NodeInfo.KubeletVersion)
	return err == nil && kubelet.Minor() >= 20 && kubelet.Minor() < 23
}

func runtimeExecErrors(q Query, pod *corev1.Pod) Result {
	_, probe, failure := q.failing(pod)
	if failure.manner != errored || probe.Probe != nil && probe.Exec == nil || cluster.Occurrences(failure.event) < 3 {
		return no(q.status(pod, "the runtime runs the probe and reports its result"))
	}
	const why = "the probe errored rather than failed: the runtime gave no result, and exec probes use no network"
	result := yes(q.status(pod, why)).as("other")
	if node, ok := cluster.Nodes.Get(q.View, "", pod.Spec.NodeName); ok {
		info := node.Status.NodeInfo
		result = result.and(q.status(node, "%s runs %s on %s", node.Name, info.ContainerRuntimeVersion, info.OSImage)).
			with("runtime", info.ContainerRuntimeVersion).with("os", info.OSImage)
		if strings.HasPrefix(info.ContainerRuntimeVersion, "cri-o") {
			result = result.as("cri-o")
		}
	}
	others := filter(q.View.PodsOn(pod.Spec.NodeName), func(other *corev1.Pod) bool {
		failure, _ := q.failureOf(other, "", "")
		return other.UID != pod.UID && failure.manner == errored
	})
	if len(others) == 0 {
		return result.only(finding.Likely)
	}
	return result.and(q.listing(cluster.Pods.Kind, "", "probes error on the same node in %s", phrase.Few(namesOf(others))))
}
