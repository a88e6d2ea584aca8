package probes

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/text/spelling"
)

func init() {
	register("ingress-broken", "The Ingress cannot deliver. Suspects empty Services.", ingressBroken).
		tells("service", "Its Service is missing").
		tells("port", "Its Service has no such port").
		tells("class", "Its class is missing").
		tells("empty", "Its Service has no ready pod").
		setsAll(faultFact).
		sets("missing", "the Service, port or class that does not exist").
		sets("similar", "one that does, and was probably meant").
		sets("service", "the Service that lacks the port")
	register("has-near-match", "An earlier step found an object named much like the missing one, and set `$similar`.", hasNearMatch)
}

func hasNearMatch(q Query, object cluster.Object) Result {
	similar := q.Facts["similar"]
	return answer(similar != "").aside(q.status(object, "the nearest match: %s", cmp.Or(similar, "none")))
}

func ingressBroken(q Query, ingress *networkingv1.Ingress) Result {
	// A manifest may have the Ingress before its Service.
	created, namespace := ingress.CreationTimestamp.Time, ingress.Namespace
	if ingress.DeletionTimestamp != nil || !q.View.Elapsed(created, 10*time.Second) {
		return no()
	}
	var empty []finding.Ref
	for _, backend := range cluster.BackendsOf(ingress) {
		service, exists := cluster.Services.Get(q.View, namespace, backend.Name)
		port := backend.PortText()
		isMeant := func(own corev1.ServicePort) bool { return own.Name == port || portText(own.Port) == port }
		switch {
		case q.View.Missing(cluster.Services.Kind, namespace, backend.Name):
			return yes(q.listing(cluster.Services.Kind, namespace, "it routes to Service %s, which does not exist", backend.Name)).
				faulting("service").with("missing", backend.Name).since(created).
				with("similar", spelling.Nearest(backend.Name, namesOf(cluster.Services.In(q.View, namespace))))
		case !exists || service.Spec.Type == corev1.ServiceTypeExternalName || len(service.Spec.Ports) == 0:
		case !slices.ContainsFunc(service.Spec.Ports, isMeant):
			has := portsText(servicePorts(service))
			result := yes(q.spec(service, "it routes to port %s of %s, which has %s", port, service.Name, has)).
				faulting("port").with("missing", port).with("service", service.Name).since(created).
				with("similar", portText(service.Spec.Ports[0].Port))
			// Some controllers, ingress-nginx among them, take a target port too.
			if slices.ContainsFunc(service.Spec.Ports, func(own corev1.ServicePort) bool { return targetOf(own) == port }) {
				return result.only(finding.Possible)
			}
			return result
		case q.unanswered(service):
			empty = append(empty, cluster.RefOf(service))
		}
	}
	if result := q.ingressClassMissing(ingress); result.Answer == Yes || len(empty) == 0 {
		return result
	}
	return yes(q.status(ingress, "Service %s has no ready pod", empty[0].Name)).faulting("empty").suspecting(empty...).showing("no backend")
}

func servicePorts(service *corev1.Service) []int32 {
	var ports []int32
	for _, port := range service.Spec.Ports {
		ports = append(ports, port.Port)
	}
	return ports
}

func (q Query) ingressClassMissing(ingress *networkingv1.Ingress) Result {
	// An address shows that some controller has taken it, whatever its class.
	taken := len(ingress.Status.LoadBalancer.Ingress) > 0 || ingress.Annotations["kubernetes.io/ingress.class"] != ""
	if taken || !q.View.Coverage(cluster.IngressClasses.Kind, "").Complete() {
		return no()
	}
	classes := cluster.IngressClasses.All(q.View)
	result := yes(q.listing(cluster.IngressClasses.Kind, "", "IngressClasses: %s", cmp.Or(phrase.Few(namesOf(classes)), "none"))).
		faulting("class").since(ingress.CreationTimestamp.Time)
	if len(classes) == 1 {
		result = result.with("similar", classes[0].Name)
	}
	if name := ingress.Spec.IngressClassName; name != nil {
		if slices.Contains(namesOf(classes), *name) {
			return no()
		}
		return result.with("missing", *name).with("similar", spelling.Nearest(*name, namesOf(classes)))
	}
	if len(classes) == 0 || slices.ContainsFunc(classes, func(class *networkingv1.IngressClass) bool {
		return class.Annotations[networkingv1.AnnotationIsDefaultIngressClass] == "true"
	}) {
		return no()
	}
	return result.and(q.spec(ingress, "it names no class, and none is the default")).only(finding.Likely)
}
