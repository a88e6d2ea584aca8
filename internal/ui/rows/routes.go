package rows

import (
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors/gateway"
)

// A target is a Service or a Gateway, at whatever version a route names it.
type target struct{ kind, namespace, name string }

type routesKey struct{}

// RoutesOf lists the Ingresses and routes that send traffic to a Service, or the routes that take it from a Gateway.
func RoutesOf(view *cluster.View, ref finding.Ref) []finding.Ref {
	return cluster.Shared(view, routesKey{}, routesByTarget)[target{ref.Kind, ref.Namespace, ref.Name}]
}

func routesByTarget(view *cluster.View) map[target][]finding.Ref {
	index := map[target][]finding.Ref{}
	note := func(to target, route cluster.Object) {
		if ref, known := cluster.RefOf(route), index[to]; len(known) == 0 || known[len(known)-1] != ref {
			index[to] = append(known, ref)
		}
	}
	for _, ingress := range cluster.Ingresses.All(view) {
		for _, backend := range cluster.BackendsOf(ingress) {
			note(target{cluster.Services.Name, ingress.Namespace, backend.Name}, ingress)
		}
	}
	for _, kind := range gateway.Routes {
		for _, resource := range view.Resources(kind) {
			route, _ := gateway.RouteOf(resource)
			for _, to := range slices.Concat(route.Parents, route.Backends()) {
				if to.IsService() || to.IsGateway() {
					note(target{to.Kind, to.Namespace, to.Name}, resource)
				}
			}
		}
	}
	return index
}
