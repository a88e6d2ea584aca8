package probes

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/vendors"
)

// service adds a Service, and the workloads behind it.
func (t *tracer) service(backend routing.Backend, from leg) {
	ref := backend.Service
	service, exists := t.View.Get(ref).(*corev1.Service)
	if !exists {
		state, text := finding.HopUnknown, "services: "+t.View.Coverage(cluster.Services.Kind, ref.Namespace).String()
		if t.View.Absent(ref) {
			text = "there is no such Service"
			if from.depth == 0 { // an app may be given the name of a part that it can do without
				state = finding.HopFailing
			}
		}
		t.add(ref, from, state, t.listing(cluster.Services.Kind, ref.Namespace, "%s", text))
		return
	}
	at := slices.IndexFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
		return backend.Port == "" || backend.Port == "0" || backend.Port == port.Name || backend.Port == portText(port.Port)
	})
	if at >= 0 {
		from.port = &service.Spec.Ports[at]
	}
	state, seen := t.endpoints(service, from.port)
	if direct := service.Spec.ClusterIP == corev1.ClusterIPNone || service.Spec.Type == corev1.ServiceTypeExternalName; at < 0 && !direct {
		state, seen = finding.HopFailing, t.spec(service, "it has no port %s, only %s", backend.Port, portsText(servicePorts(service)))
	}
	here, isNew := t.add(ref, from, state, seen)
	if here != noHop {
		t.planService(here, service, backend.Port, from)
	}
	if !isNew {
		return
	}
	from.via = here
	pods := t.selected(service)
	if len(pods) == 0 {
		if workload, _ := t.workloadBehind(service); workload != nil {
			t.workload(cluster.RefOf(workload), nil, from)
		}
	}
	for len(pods) > 0 {
		workload := t.View.Workload(pods[0])
		isOwn := func(pod *corev1.Pod) bool { return t.View.Workload(pod) == workload }
		t.workload(workload, filter(pods, isOwn), from)
		pods = filter(pods, func(pod *corev1.Pod) bool { return !isOwn(pod) })
	}
}

// endpoints counts a Service's endpoints: by its own lists where they were read, else by its pods.
func (t *tracer) endpoints(service *corev1.Service, port *corev1.ServicePort) (finding.HopState, finding.Evidence) {
	if service.Spec.Type == corev1.ServiceTypeExternalName {
		return finding.HopUnknown, t.spec(service, "it is another name for %s", service.Spec.ExternalName)
	}
	ready, total, listed := 0, 0, false
	for _, slice := range cluster.EndpointSlices.In(t.View, service.Namespace) {
		otherFamily := len(service.Spec.IPFamilies) > 1 && string(slice.AddressType) != string(service.Spec.IPFamilies[0])
		if slice.Labels[discoveryv1.LabelServiceName] == service.Name && !otherFamily {
			isReady := func(e discoveryv1.Endpoint) bool { return e.Conditions.Ready == nil || *e.Conditions.Ready }
			ready, total, listed = ready+len(filter(slice.Endpoints, isReady)), total+len(slice.Endpoints), true
		}
	}
	if pods := t.selected(service); !listed {
		if len(pods) == 0 && !t.unanswered(service) {
			return finding.HopUnknown, t.status(service, "its endpoints were not seen")
		}
		ready, total = len(filter(pods, func(pod *corev1.Pod) bool { return answersFor(service, pod) })), len(pods)
	}
	text := fmt.Sprintf("%d of %s", ready, phrase.Count(total, "endpoint"))
	if total == 0 {
		text = "no endpoints"
	} else if port != nil {
		text += " on " + targetOf(*port)
	}
	return stateIf(ready > 0), t.status(service, "%s", text)
}

// workload adds a workload, its pods with the unwell first, and what they call.
func (t *tracer) workload(ref finding.Ref, pods []*corev1.Pod, from leg) {
	pods = filter(pods, func(pod *corev1.Pod) bool { return pod.Status.Phase != corev1.PodSucceeded })
	pods = append(filter(pods, health.Ailing), filter(pods, func(pod *corev1.Pod) bool { return !health.Ailing(pod) })...)
	if len(pods) > 0 {
		redact.AskSettings(t.View, pods[0])
	}
	if !cluster.Pods.Is(ref) {
		summary := readyOf(pods)
		if len(pods) == 0 {
			summary = "it has no pods"
		} else if served := t.requestsTo(pods); len(served) > 0 {
			summary += "; " + served.tally()
		}
		var isNew bool
		seen := append([]finding.Evidence{t.listing(cluster.Pods.Kind, ref.Namespace, "%s", summary)}, t.chiefComplaint(pods)...)
		if from.via, isNew = t.add(ref, from, stateIf(slices.ContainsFunc(pods, cluster.Ready)), seen...); !isNew {
			return
		}
	}
	nodes := map[string]bool{}
	for _, pod := range pods[:min(len(pods), mostPods)] {
		state, seen := t.podStanding(pod)
		at, isNew := t.add(cluster.RefOf(pod), from, state, seen...)
		if cluster.Pods.Is(ref) {
			from.via = at
		}
		if isNew && !nodes[pod.Spec.NodeName] && !from.shared && testable(pod) {
			nodes[pod.Spec.NodeName] = true
			t.planPod(at, pod, from)
		}
	}
	if len(pods) > 0 && from.depth < deepestCall && !from.shared && from.via != noHop {
		t.calls(cmp.Or(first(pods, health.Serving), pods[0]), leg{via: from.via, depth: from.depth + 1})
	}
}

func (t *tracer) runningLogs(pod *corev1.Pod) (logs []recentLog) {
	for _, status := range statusesWhere(pod, func(status *corev1.ContainerStatus) bool { return status.State.Running != nil }) {
		logs = append(logs, t.recentLogOf(pod, status.Name, t.View.Answer))
	}
	return logs
}

// chiefComplaint quotes what the first pod repeats most, if its requests or its lines are mostly errors.
func (t *tracer) chiefComplaint(pods []*corev1.Pod) []finding.Evidence {
	for _, pod := range pods[:min(len(pods), 1)] {
		for _, log := range t.runningLogs(pod) {
			grievances := t.grievances(log)
			errors, _ := log.mostlyErrors(grievances)
			if len(grievances) > 0 && (errors != nil || log.requestsWhere(anyEntry).failing() != nil) {
				return []finding.Evidence{t.quoteRepeated(log, grievances[0])}
			}
		}
	}
	return nil
}

// requestsTo gathers the requests in the first access log of each pod.
func (t *tracer) requestsTo(pods []*corev1.Pod) (served requests) {
	for _, pod := range pods[:min(len(pods), mostPods)] {
		log := first(t.runningLogs(pod), func(log recentLog) bool { return len(log.requestsWhere(anyEntry)) > 0 })
		served = append(served, log.requestsWhere(anyEntry)...)
	}
	return served
}

func (t *tracer) podStanding(pod *corev1.Pod) (finding.HopState, []finding.Evidence) {
	where := cmp.Or(pod.Spec.NodeName, "no node")
	if !health.Serving(pod) {
		state := finding.HopFailing
		if pod.DeletionTimestamp != nil || t.startsWell(pod) {
			state = finding.HopUnknown
		}
		return state, []finding.Evidence{t.status(pod, "%s and not ready, on %s", cluster.ColumnsOf(pod).Status, where)}
	}
	seen := []finding.Evidence{t.status(pod, "ready on %s at %s", where, cmp.Or(pod.Status.PodIP, "no address"))}
	for _, log := range t.runningLogs(pod) {
		seen = append(seen, log.lacks(log.summary()).Evidence...)
		grievances := t.grievances(log)
		for _, g := range grievances[:min(len(grievances), 3)] {
			seen = append(seen, t.quoteRepeated(log, g))
		}
	}
	usage, evidence := t.usageOf(pod)
	for _, use := range usage {
		seen = append(seen, evidence(usageText(use)))
	}
	return finding.HopOK, seen
}

// calls adds what a pod's containers are given, or complain of.
func (t *tracer) calls(pod *corev1.Pod, from leg) {
	for i := range pod.Spec.Containers {
		container := &pod.Spec.Containers[i]
		if isMeshProxy(container.Name) {
			continue
		}
		if status := cluster.ContainerStatus(pod, container.Name); status != nil && status.State.Running != nil {
			from.caller, from.container = pod, container.Name
		}
		for _, a := range t.addressesUsedBy(pod, container) {
			_, notIP := netip.ParseAddr(a.host)
			from.host = a.host
			inside := t.withinCluster(pod.Namespace, &pod.Spec, container.Name, []address{a})
			switch callee := routing.PodAt(t.View, a.host); {
			case len(inside) > 0:
				t.callsByName = t.callsByName || notIP != nil
				if service, ok := t.View.Get(inside[0].service).(*corev1.Service); !ok || !hasLabelsOf(pod, service) {
					t.service(routing.Backend{Service: inside[0].service, Port: portText(a.port)}, from)
				}
			case callee != nil:
				direct := from
				direct.port = &corev1.ServicePort{Port: a.port}
				t.workload(cluster.RefOf(callee), []*corev1.Pod{callee}, direct)
			case a.port != 0 && !slices.Contains(vendors.Conventions().NotServices, a.host):
				t.callsByName = t.callsByName || notIP != nil
				t.outside(pod, a, from)
			}
		}
	}
}

// outside adds an address that no object of the cluster has.
func (t *tracer) outside(pod *corev1.Pod, a address, from leg) {
	ref := finding.Ref{Kind: "Address", Name: t.Secrets.Known(a.String())}
	named := cmp.Or(a.variable, map[string]string{fromLog: "its log", fromArguments: "its command"}[a.source])
	if at, isNew := t.add(ref, from, finding.HopUnknown, t.spec(pod, "outside the cluster; %s names it", named)); isNew {
		t.planOutside(at, ref, a, from)
	}
}
