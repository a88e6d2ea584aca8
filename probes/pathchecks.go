package probes

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
)

func (t *tracer) plan(hop int, check cluster.Check) {
	if !slices.ContainsFunc(t.path.Checks, func(planned cluster.PlannedCheck) bool { return planned.Check == check }) {
		t.path.Checks = append(t.path.Checks, cluster.PlannedCheck{Check: check, Hop: hop})
	}
}

// testable leaves out a pod that is shutting down: it would vanish during a check, and that would pass for a fault of the network.
func testable(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodRunning && pod.Status.PodIP != "" && pod.DeletionTimestamp == nil
}

// planFromCaller plans a check that runs in the caller's pod: in a debug container if it has one, since that is sure to have tools.
func (t *tracer) planFromCaller(hop int, check cluster.Check, from leg) {
	if from.caller == nil || from.caller.DeletionTimestamp != nil || from.shared {
		return
	}
	check.From, check.Container = cluster.RefOf(from.caller), cmp.Or(from.container, from.caller.Spec.Containers[0].Name)
	for _, status := range from.caller.Status.EphemeralContainerStatuses {
		if status.State.Running != nil {
			check.Container = status.Name
		}
	}
	if _, err := netip.ParseAddr(check.Host); check.Kind != cluster.Resolve || err != nil && check.Host != "" {
		t.plan(hop, check)
	}
}

func (t *tracer) planService(hop int, service *corev1.Service, called string, from leg) {
	ref := cluster.RefOf(service)
	t.planFromCaller(hop, cluster.Check{Kind: cluster.Resolve, To: ref, Host: from.host}, from)
	port := podspec.PortNumber(called)
	if from.port != nil {
		port = from.port.Port
	}
	if port == 0 || from.port != nil && podspec.Protocol(from.port.Protocol) != corev1.ProtocolTCP {
		return
	}
	// By its address, so that a fault of the DNS and one of the Service are told apart.
	if address := service.Spec.ClusterIP; address != "" && address != corev1.ClusterIPNone {
		t.planFromCaller(hop, cluster.Check{Kind: cluster.Connect, To: ref, Host: address, Port: port}, from)
	}
	pod := first(t.selected(service), health.Serving)
	if pod == nil {
		pod = &corev1.Pod{}
	}
	if get, ok := request(pod, from); ok && from.port != nil && selects(service) && !from.shared {
		get.To, get.Port = ref, port
		if t.plan(hop, get); from.depth == 0 && t.path.Proof.Kind == "" {
			t.path.Proof = get
		}
	}
}

func (t *tracer) planPod(hop int, pod *corev1.Pod, from leg) {
	at := cluster.Check{To: cluster.RefOf(pod), UID: pod.UID, Node: pod.Spec.NodeName}
	of := func(kind cluster.CheckKind) cluster.Check {
		check := at
		check.Kind = kind
		return check
	}
	t.plan(hop, of(cluster.Measure))
	if from.port == nil {
		container, _ := t.container(pod)
		_, probed := podspec.ProbeOf(container, readiness).Handler(container)
		from.port = &corev1.ServicePort{Port: cmp.Or(append(trafficPorts(container), probed)...)}
	}
	if at.Port = portOn(pod, targetOf(*from.port)); at.Port == 0 || podspec.Protocol(from.port.Protocol) != corev1.ProtocolTCP {
		return
	}
	connect := of(cluster.Connect)
	connect.Host = pod.Status.PodIP
	t.planFromCaller(hop, connect, from)
	if get, ok := request(pod, from); ok {
		get.To, get.UID, get.Node, get.Port = at.To, at.UID, at.Node, at.Port
		t.plan(hop, get)
	}
	t.plan(hop, of(cluster.Loopback))
}

// request gives the one GET that may be sent to a port: for the path that the operator typed, or else for that of a probe.
func request(pod *corev1.Pod, from leg) (cluster.Check, bool) {
	if from.port == nil {
		return cluster.Check{}, false
	}
	port := portOn(pod, targetOf(*from.port))
	get := cluster.Check{Kind: cluster.Get, Path: from.path}
	get.TLS = port%1000 == 443 || strings.HasPrefix(from.port.Name, "https") || ptr.Deref(from.port.AppProtocol, "") == "https"
	for i := range pod.Spec.Containers {
		for _, kind := range []string{readiness, liveness} {
			probe := podspec.ProbeOf(&pod.Spec.Containers[i], kind)
			if handler, probed := probe.Handler(&pod.Spec.Containers[i]); handler == "httpGet" && probed == port {
				get.Path = cmp.Or(get.Path, "/"+strings.TrimPrefix(probe.HTTPGet.Path, "/"))
				get.TLS = probe.HTTPGet.Scheme == corev1.URISchemeHTTPS
			}
		}
	}
	return get, get.Path != ""
}

// planOutside aims only at an address in the workload's own settings. Anyone who can make it log a line can put one in its log.
func (t *tracer) planOutside(hop int, ref finding.Ref, a address, from leg) {
	ip, err := netip.ParseAddr(a.host)
	if a.source == fromLog || err == nil && !ip.IsGlobalUnicast() || strings.HasPrefix(a.host, "metadata.") {
		return
	}
	t.planFromCaller(hop, cluster.Check{Kind: cluster.Resolve, To: ref, Host: a.host}, from)
	t.planFromCaller(hop, cluster.Check{Kind: cluster.Connect, To: ref, Host: a.host, Port: a.port}, from)
}
