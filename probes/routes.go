package probes

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/text/spelling"
	"github.com/podmend/podmend/internal/vendors"
	"github.com/podmend/podmend/internal/vendors/gateway"
)

func init() {
	register("route-broken", "The Gateway API route cannot deliver. Suspects its Gateway, or its empty Services.", routeBroken).
		tells("parent", "Its Gateway is missing").
		tells("listener", "Its Gateway has no such listener").
		tells("namespace", "No listener admits routes from its namespace").
		tells("hostname", "No listener serves its host names").
		tells("service", "A backend is missing").
		tells("port", "A backend has no such port").
		tells("grant", "No ReferenceGrant allows a backend in another namespace").
		tells("gateway", "It waits for a Gateway that is unwell").
		tells("refused", "Its controller gives another reason").
		tells("empty", "A backend has no ready pod").
		setsAll(faultFact).setsAll(resourceFacts).
		sets("gateway", "its Gateway").
		sets("gatewayNamespace", "that Gateway's namespace").
		sets("admits", "what the Gateway's listeners admit").
		sets("service", "the backend").
		sets("serviceNamespace", "that backend's namespace").
		sets("missing", "the Gateway, listener, Service or port that does not exist").
		sets("similar", "one that does, and was probably meant")
}

func routeBroken(q Query, resource *cluster.Resource) Result {
	if resource.Vendor().Role != vendors.Routes || resource.DeletionTimestamp != nil {
		return no()
	}
	route, _ := gateway.RouteOf(resource)
	health := resource.Health
	const applied = 10 * time.Second // a route is often applied just before what it names
	if health.State != custom.Failing && !q.View.ClockInferred && !q.View.Elapsed(resource.CreationTimestamp.Time, applied) {
		return no()
	}
	result := yes().with("failing", resource.Kind+" "+resource.Name).since(resource.CreationTimestamp.Time).showing("not accepted")
	if health.State.Ailing() {
		result = q.account(resource)
	}
	for _, check := range []func(Result, *cluster.Resource, gateway.Route) (Result, bool){q.parentFault, q.backendFault} {
		if fault, found := check(result, resource, route); found {
			return fault
		}
	}
	if health.State.Ailing() || health.State == custom.Silent {
		for _, parent := range route.Parents {
			if ailing := ailingResource(q.View.Get(parent.Ref())); ailing != nil && parent.IsGateway() {
				return result.faulting("gateway").and(q.summary(ailing)).suspecting(cluster.RefOf(ailing))
			}
		}
	}
	if health.State.Ailing() && resourceOverdue(q, resource).Answer == Yes {
		return result.faulting("refused").only(finding.Likely)
	}
	for _, backend := range route.Backends() {
		if service, ok := q.View.Get(backend.Ref()).(*corev1.Service); ok && backend.IsService() && q.unanswered(service) {
			return yes(q.status(resource, "Service %s has no ready pod", service.Name)).faulting("empty").
				suspecting(backend.Ref()).showing("no backend")
		}
	}
	return no(q.status(resource, "nothing is known to be wrong with it"))
}

func (q Query) parentFault(result Result, resource *cluster.Resource, route gateway.Route) (Result, bool) {
	for _, parent := range filter(route.Parents, gateway.Target.IsGateway) {
		result := result.clone().with("gateway", parent.Name).with("gatewayNamespace", parent.Namespace)
		object := q.View.Get(parent.Ref())
		if q.View.Absent(parent.Ref()) {
			result = result.faulting("parent").and(q.spec(resource, "there is no Gateway %s in %s", parent.Name, parent.Namespace))
			if len(route.Parents) > 1 && resource.Health.State == custom.Well {
				result = result.rated(finding.Warning) // another parent serves it
			}
			return result.with("missing", parent.Name).with("similar", spelling.Nearest(parent.Name, q.namesBeside(parent.Ref()))), true
		}
		spec, seen := gateway.GatewayOf(object)
		var names, admits, hosts []string
		for _, listener := range spec.Listeners {
			if names = append(names, listener.Name); parent.Section == "" || parent.Section == listener.Name {
				admits, hosts = append(admits, listener.Admits()), append(hosts, cmp.Or(listener.Hostname, "any host"))
			}
		}
		if resource.Health.State != custom.Failing || len(route.Parents) > 1 && !strings.HasSuffix(resource.Health.Part, " "+parent.Name) {
			continue
		}
		explained := func(fault, field string, values []string) (Result, bool) {
			if result = result.faulting(fault).agreedIf(seen); len(values) > 0 {
				listed := phrase.Few(slices.Compact(values))
				result = result.and(q.spec(object, "the listeners of Gateway %s have %s for %s", parent.Name, field, listed)).
					with("admits", listed)
			}
			return result, true
		}
		switch reason := resource.Health.Reason; {
		case reason == "NotAllowedByListeners" && !slices.Contains(admits, gateway.AllNamespaces) && parent.Namespace != resource.Namespace:
			return explained("namespace", "allowedRoutes", admits)
		case reason == "NoMatchingListenerHostname":
			return explained("hostname", "a hostname", hosts)
		case seen && parent.Section != "" && !slices.Contains(names, parent.Section):
			similar := spelling.Nearest(parent.Section, names)
			if len(names) == 1 {
				similar = names[0]
			}
			return result.faulting("listener").and(q.spec(object, "Gateway %s has the listeners %s", parent.Name, phrase.Few(names))).
				with("missing", parent.Section).with("similar", similar), true
		}
	}
	return result, false
}

func (q Query) backendFault(result Result, resource *cluster.Resource, route gateway.Route) (Result, bool) {
	for _, backend := range filter(route.Backends(), gateway.Target.IsService) {
		result := result.clone().with("service", backend.Name).with("serviceNamespace", backend.Namespace)
		service, exists := cluster.Services.Get(q.View, backend.Namespace, backend.Name)
		switch {
		case resource.Health.Reason == "RefNotPermitted" && backend.Namespace != resource.Namespace &&
			!gateway.Granted(q.View, resource, backend):
			return result.faulting("grant").agreedIf(q.View.CustomCoverage(gateway.Grants, backend.Namespace).Complete()), true
		case q.View.Absent(backend.Ref()):
			return result.faulting("service").
				and(q.listing(cluster.Services.Kind, backend.Namespace, "there is no Service %s in %s", backend.Name, backend.Namespace)).
				with("missing", backend.Name).with("similar", spelling.Nearest(backend.Name, q.namesBeside(backend.Ref()))), true
		case !exists || service.Spec.Type == corev1.ServiceTypeExternalName || len(service.Spec.Ports) == 0 || backend.Port == 0:
		case !slices.Contains(servicePorts(service), backend.Port):
			has := portsText(servicePorts(service))
			result = result.faulting("port").with("missing", portText(backend.Port)).
				and(q.spec(service, "it routes to port %d of %s, which has %s", backend.Port, service.Name, has))
			// The usual slip is to name the pods' port.
			meant := first(service.Spec.Ports, func(own corev1.ServicePort) bool { return targetOf(own) == portText(backend.Port) })
			if meant.Port != 0 || len(service.Spec.Ports) == 1 {
				result = result.with("similar", portText(cmp.Or(meant.Port, service.Spec.Ports[0].Port)))
			}
			return result, true
		}
	}
	return result, false
}
