package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/internal/vendors"
)

func (o Object) service(p *page, service *corev1.Service) {
	address := []line{plain.Of(string(service.Spec.Type)), plain.Of(service.Spec.ClusterIP), plain.Of(service.Spec.ExternalName)}
	for _, outside := range service.Status.LoadBalancer.Ingress {
		address = append(address, plain.Of(cmp.Or(outside.IP, outside.Hostname)).Add(dim, " outside"))
	}
	var ports []line
	for _, port := range service.Spec.Ports {
		text := styled.Join(styled.Space(1), dim.Of(port.Name), plain.Fmt("%d → %s", port.Port, port.TargetPort.String()))
		if port.NodePort != 0 {
			text = text.Then(dim.Fmt(" (node port %d)", port.NodePort))
		}
		ports = append(ports, text)
	}
	p.field("Address", styled.Join(dot, address...))
	p.field("Ports", styled.Join(dot, ports...))
	p.field("Selector", pairs(service.Spec.Selector))
	p.fields("Routes", o.links(rows.RoutesOf(o.View, cluster.RefOf(service))))
	if service.Spec.Type != corev1.ServiceTypeExternalName {
		all := rows.Endpoints(o.View, service)
		unready := slices.DeleteFunc(slices.Clone(all), rows.Serving)
		ready := slices.DeleteFunc(slices.Clone(all), func(endpoint discoveryv1.Endpoint) bool { return !rows.Serving(endpoint) })
		p.fields("Endpoints", append([]line{o.endpointTally(service)}, some(append(unready, ready...), endpoint)...))
	}
}

func endpoint(of discoveryv1.Endpoint) line {
	var state line
	if !rows.Serving(of) {
		state = warn.Of("not ready")
	}
	return styled.Join(gap, plain.Of(strings.Join(of.Addresses, ", ")), dim.Of(cmp.Or(of.TargetRef, &corev1.ObjectReference{}).Name), state)
}

func (o Object) endpointTally(service *corev1.Service) line {
	ready, all := rows.CountEndpoints(rows.Endpoints(o.View, service))
	switch coverage := o.View.Coverage(cluster.EndpointSlices.Kind, service.Namespace); {
	case service.Spec.Type == corev1.ServiceTypeExternalName:
		return dim.Of("a name for " + service.Spec.ExternalName)
	case all == 0 && !coverage.Complete():
		return Gap("endpoints", coverage)
	case all == 0:
		return bad.Of("no endpoints")
	case ready == 0:
		return bad.Fmt("0 of %d ready", all)
	case ready < all:
		return warn.Fmt("%d of %d ready", ready, all)
	}
	return good.Fmt("%d of %d ready", ready, all)
}

func (o Object) ingress(p *page, ingress *networkingv1.Ingress) {
	var addresses, routes []line
	for _, outside := range ingress.Status.LoadBalancer.Ingress {
		addresses = append(addresses, plain.Of(cmp.Or(outside.IP, outside.Hostname)))
	}
	if len(addresses) == 0 {
		addresses = append(addresses, dim.Of("none yet"))
	}
	p.field("Address", styled.Join(dot, addresses...))
	if class := ingress.Spec.IngressClassName; class != nil {
		p.field("Class", o.link(cluster.IngressClasses.Ref("", *class)))
	}
	for _, rule := range ingress.Spec.Rules {
		for _, path := range cmp.Or(rule.HTTP, &networkingv1.HTTPIngressRuleValue{}).Paths {
			routes = append(routes, leads(cmp.Or(rule.Host, "*")+path.Path, o.ingressBackend(path.Backend)))
		}
	}
	if backend := ingress.Spec.DefaultBackend; backend != nil {
		routes = append(routes, leads("anything else", o.ingressBackend(*backend)))
	}
	p.fields("Routes", routes)
	p.fields("TLS", some(ingress.Spec.TLS, func(tls networkingv1.IngressTLS) line {
		certificate := dim.Of("the controller's own certificate")
		if tls.SecretName != "" {
			certificate = o.link(cluster.Secrets.Ref(ingress.Namespace, tls.SecretName))
		}
		return leads(cmp.Or(strings.Join(tls.Hosts, ", "), "*"), certificate)
	}))
}

func leads(from string, to line) line { return plain.Of(from).Add(dim, " → ").Then(to) }

func (o Object) ingressBackend(backend networkingv1.IngressBackend) line {
	switch service := backend.Service; {
	case service != nil && slices.Contains(vendors.Names().IngressActionPorts, service.Port.Name):
		return plain.Of(service.Name).Add(dim, "  an action of the controller")
	case service != nil:
		port := cluster.IngressBackend{IngressServiceBackend: service}.PortText()
		return o.backend(cluster.Services.Ref(o.Object.GetNamespace(), service.Name), port)
	case backend.Resource != nil:
		return plain.Of(backend.Resource.Kind + "/" + backend.Resource.Name)
	}
	return nil
}

// backend draws a port of a Service, given by name or number, with what stands behind it.
func (o Object) backend(ref finding.Ref, port string) line {
	name, state := plain.Of(ref.Name+":"+port), o.state(ref)
	if ref.Namespace != o.Object.GetNamespace() {
		name = dim.Of(ref.Namespace + "/").Then(name)
	}
	offered := func(own corev1.ServicePort) bool { return own.Name == port || fmt.Sprint(own.Port) == port }
	service, held := o.View.Get(ref).(*corev1.Service)
	if held && service.Spec.Type != corev1.ServiceTypeExternalName && !slices.ContainsFunc(service.Spec.Ports, offered) {
		state = bad.Of("the Service has no such port")
	}
	return styled.Join(gap, name, state)
}
