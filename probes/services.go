package probes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("service-broken", "The Service cannot deliver. Sets fault: selector, port, protocol, unready, scaled or podless, and facts for each. Suspects what stands behind it.", serviceBroken)
	register("port-unheard", "The log of the Service's pod does not show it listening on the target port.", portUnheard)
	register("balancer-pending", "The LoadBalancer Service has no address. Suspects MetalLB's failing pods. Sets message.", balancerPending)
}

type labelIndex struct{ namespace, key string }

// selected lists the live pods that a Service's selector matches.
func (q Query) selected(service *corev1.Service) []*corev1.Pod {
	key := ""
	for own := range service.Spec.Selector {
		key = max(key, own)
	}
	if key == "" {
		return nil
	}
	byValue := cluster.Shared(q.View, labelIndex{service.Namespace, key}, func(view *cluster.View) map[string][]*corev1.Pod {
		index := map[string][]*corev1.Pod{}
		for _, pod := range cluster.Pods.In(view, service.Namespace) {
			if value, ok := pod.Labels[key]; ok && !cluster.Finished(pod) {
				index[value] = append(index[value], pod)
			}
		}
		return index
	})
	return filter(byValue[service.Spec.Selector[key]], func(pod *corev1.Pod) bool { return hasLabels(pod.Labels, service.Spec.Selector) })
}

func serving(pod *corev1.Pod) bool { return cluster.Ready(pod) && pod.DeletionTimestamp == nil }

func selects(service *corev1.Service) bool {
	return len(service.Spec.Selector) > 0 && service.Spec.Type != corev1.ServiceTypeExternalName
}

// unanswered reports whether it is known that no ready pod stands behind a Service.
func (q Query) unanswered(service *corev1.Service) bool {
	if !selects(service) {
		return false
	}
	pods := q.selected(service)
	if len(pods) > 0 || q.View.Coverage(cluster.Pods.Kind, service.Namespace).Complete() {
		return !slices.ContainsFunc(pods, serving)
	}
	// Without a list of pods, the Service's own slices can still prove it empty.
	own := false
	for _, slice := range cluster.EndpointSlices.In(q.View, service.Namespace) {
		if slice.Labels["kubernetes.io/service-name"] == service.Name {
			if own = true; len(slice.Endpoints) > 0 {
				return false
			}
		}
	}
	return own
}

func serviceBroken(q Query, service *corev1.Service) Result {
	if !selects(service) || service.DeletionTimestamp != nil {
		return no()
	}
	pods := q.selected(service)
	switch {
	case !q.unanswered(service):
		return q.portsAgree(service, filter(pods, serving))
	case len(pods) > 0:
		return yes(q.listing(cluster.Pods.Kind, service.Namespace, "none of the Service's %s is ready", count(len(pods), "pod"))).
			with("fault", "unready").suspecting(refsOf(pods)...).showing("no endpoints")
	}
	return q.whyEmpty(service)
}

// portsAgree compares a Service's target ports with what its pods serve. One pod that agrees is enough.
func (q Query) portsAgree(service *corev1.Service, pods []*corev1.Pod) Result {
	result := no()
	for i, pod := range pods {
		if i > 0 && sameRevision(pod, pods[i-1]) && pod.GenerateName == pods[i-1].GenerateName {
			continue
		}
		if result = q.portMismatch(service, pod); result.Answer != Yes {
			break
		}
	}
	return result
}

func (q Query) portMismatch(service *corev1.Service, pod *corev1.Pod) Result {
	var declared []corev1.ContainerPort
	for _, container := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
		declared = append(declared, container.Ports...)
	}
	mismatch := func(fault string, at int, format string, args ...any) Result {
		return yes(q.spec(service, format, args...)).with("fault", fault).with("index", strconv.Itoa(at)).with("backend", pod.Name).
			with("target", targetOf(service.Spec.Ports[at])).since(service.CreationTimestamp.Time).showing("wrong " + fault)
	}
	unmatched := 0
	for at, port := range service.Spec.Ports {
		target, protocol := targetOf(port), protocolOf(port.Protocol)
		matches := filter(declared, func(own corev1.ContainerPort) bool {
			return own.Name == target || portText(own.ContainerPort) == target
		})
		hasTwin := slices.ContainsFunc(service.Spec.Ports, func(other corev1.ServicePort) bool {
			return targetOf(other) == target && protocolOf(other.Protocol) != protocol
		})
		switch {
		case len(matches) == 0 && portNumber(target) == 0:
			result := mismatch("port", at, "port %d aims at a port named %s, which %s does not have", port.Port, target, pod.Name).with("served", nameOrNumber(declared))
			if len(service.Spec.Ports) > 1 {
				return result.rated(finding.Warning)
			}
			return result
		case len(matches) == 0:
			unmatched++
		case !hasTwin && !slices.ContainsFunc(matches, func(own corev1.ContainerPort) bool { return protocolOf(own.Protocol) == protocol }):
			served := protocolOf(matches[0].Protocol)
			return mismatch("protocol", at, "port %d is %s, but %s serves %s on %s", port.Port, protocol, pod.Name, served, target).
				with("protocol", string(protocol)).with("served", string(served))
		}
	}
	// Declaring a port is optional, so a number is wrong only if all are, and nothing in the pod hints at it.
	if unmatched == 0 || unmatched < len(service.Spec.Ports) || service.Spec.ClusterIP == corev1.ClusterIPNone {
		return no()
	}
	var served []int32
	for i := range pod.Spec.Containers {
		container := &pod.Spec.Containers[i]
		if slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return couldServe(container, portNumber(targetOf(port))) }) {
			return no()
		}
		if own := append(hintedPorts(container), declaredPorts(container)...); !isMeshProxy(container.Name) {
			if served = append(served, own...); len(own) == 0 && i == 0 {
				return no()
			}
		}
	}
	if len(served) == 0 {
		return no()
	}
	return mismatch("port", 0, "it sends traffic to port %s, but %s serves %s", targetOf(service.Spec.Ports[0]), pod.Name, portsText(served)).with("served", portText(served[0]))
}

func couldServe(container *corev1.Container, port int32) bool {
	return slices.ContainsFunc([]string{liveness, readiness, startup}, func(kind string) bool {
		_, probed := checkOf(container, kind).handler(container)
		return probed == port
	}) || slices.Contains(hintedPorts(container), port) || len(container.Ports) == 0 && mentions(container, port) || mentionsInArguments(container, port)
}

func mentionsInArguments(container *corev1.Container, port int32) bool {
	return mentions(&corev1.Container{Command: container.Command, Args: container.Args}, port)
}

func targetOf(port corev1.ServicePort) string {
	return cmp.Or(port.TargetPort.StrVal, portText(port.TargetPort.IntVal), portText(port.Port))
}

func nameOrNumber(ports []corev1.ContainerPort) string {
	if len(ports) == 0 {
		return ""
	}
	return cmp.Or(ports[0].Name, portText(ports[0].ContainerPort))
}

func portUnheard(q Query, service *corev1.Service) Result {
	pod, ok := cluster.Pods.Get(q.View, service.Namespace, q.Facts["backend"])
	target := portNumber(q.Facts["target"])
	if !ok || target == 0 {
		return yes()
	}
	result := yes().only(finding.Likely)
	for _, container := range pod.Spec.Containers {
		log := q.logOf(pod, container.Name)
		ports, lines := announcedPorts(log)
		if at := slices.Index(ports, target); at >= 0 {
			return no(log.evidence(lines[at]))
		}
		if len(ports) > 0 && !isMeshProxy(container.Name) {
			result = yes(log.evidence(lines[0]))
		}
	}
	return result
}

func balancerPending(q Query, service *corev1.Service) Result {
	if service.Spec.Type != corev1.ServiceTypeLoadBalancer || len(service.Status.LoadBalancer.Ingress)+len(service.Spec.ExternalIPs) > 0 ||
		service.DeletionTimestamp != nil || service.CreationTimestamp.IsZero() {
		return no()
	}
	event := q.latestEvent(service, "SyncLoadBalancerFailed", "AllocationFailed", "EnsuringLoadBalancer")
	patience := time.Minute
	if event != nil && event.Type == corev1.EventTypeNormal {
		patience = 5 * time.Minute // a cloud is at work
	} else if event != nil {
		patience = 0
	}
	if !q.View.Elapsed(service.CreationTimestamp.Time, patience) {
		return no()
	}
	result := yes(q.status(service, "it has had no external address for %s", span(q.View.Now().Sub(service.CreationTimestamp.Time)))).
		since(service.CreationTimestamp.Time).showing("no address")
	if event != nil {
		result = result.and(q.event(event)).with("message", shorten(event.Message, 160))
	}
	if len(service.Spec.Ports) > 0 && service.Spec.Ports[0].NodePort != 0 {
		result = result.with("nodePort", fmt.Sprint(service.Spec.Ports[0].NodePort))
	}
	return result.suspecting(refsOf(filter(cluster.Pods.In(q.View, "metallb-system"), func(pod *corev1.Pod) bool { return !cluster.Ready(pod) }))...)
}
