package probes

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("service-needed", "Something that runs depends on the Service.", serviceNeeded).
		sets("dependent", "the first that depends on it").sets("dependentKind", "its kind")
}

func serviceNeeded(q Query, service *corev1.Service) Result {
	ref, callers := cluster.RefOf(service), q.callersOf(service)
	for _, hook := range q.webhooks() {
		if hook.service == ref && hook.blocks {
			callers = append(callers, hook.config)
		}
	}
	for _, api := range cluster.APIServices.All(q.View) {
		if apiBackend(api) == ref {
			callers = append(callers, cluster.RefOf(api))
		}
	}
	if len(callers) > 0 {
		result := yes(q.spec(service, "%s names this Service", callers[0].Short())).
			with("dependent", callers[0].Name).with("dependentKind", callers[0].Kind)
		for _, caller := range callers {
			result.Victims = append(result.Victims, finding.Affected{Ref: caller, State: "depends on it"})
		}
		return result
	}
	// A name that is built into a program shows only in its log. Those are read only after a recent change.
	const mostLogs = 60
	pods := q.onePodEach(service.Namespace)
	if q.Facts["lately"] == "" || len(pods) > mostLogs {
		return no(q.spec(service, "nothing that runs names this Service"))
	}
	verdict := no(q.spec(service, "nothing that runs names this Service"))
	for _, pod := range pods {
		if pod.Status.Phase != corev1.PodRunning || len(pod.Spec.Containers) == 0 {
			continue
		}
		log := q.logOf(pod, pod.Spec.Containers[0].Name)
		if line, ok := log.find(func(line string) bool { return failsOn(line, service.Name, service.Spec.ClusterIP) }); ok {
			caller := q.View.Workload(pod)
			result := yes(log.evidence(line)).with("dependent", caller.Name).with("dependentKind", caller.Kind).only(finding.Likely)
			result.Victims = []finding.Affected{{Ref: caller, State: "depends on it"}}
			return result
		}
		if !log.Complete() {
			verdict = log.unread()
		}
	}
	return verdict
}

// callersOf lists the running workloads and the Ingresses whose specs name a Service.
func (q Query) callersOf(service *corev1.Service) []finding.Ref {
	var callers []finding.Ref
	for _, pod := range q.onePodEach(service.Namespace) {
		given := q.addressesOf(pod.Namespace, &pod.Spec)
		if slices.ContainsFunc(given, func(a address) bool { return a.service == cluster.RefOf(service) }) {
			callers = append(callers, q.View.Workload(pod))
		}
	}
	for _, ingress := range cluster.Ingresses.In(q.View, service.Namespace) {
		if slices.ContainsFunc(cluster.BackendsOf(ingress), func(b cluster.IngressBackend) bool { return b.Name == service.Name }) {
			callers = append(callers, cluster.RefOf(ingress))
		}
	}
	return callers
}

func (q Query) onePodEach(namespace string) []*corev1.Pod {
	seen := map[finding.Ref]bool{}
	return filter(cluster.Pods.In(q.View, namespace), func(pod *corev1.Pod) bool {
		workload := q.View.BuiltinOwner(pod)
		live := pod.Status.Phase == corev1.PodRunning || pod.Status.Phase == corev1.PodPending
		if seen[workload] || !live || pod.DeletionTimestamp != nil {
			return false
		}
		seen[workload] = true
		return true
	})
}
