package routing

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/cluster"
)

// A vendorRoute is a kind that one proxy reads in place of an Ingress. What its rules need is listed under keep in the vendors' data.
type vendorRoute struct {
	kind schema.GroupKind
	// proxy is what carries its traffic, and controller the name of that in entrances.yaml.
	proxy, controller string
	rules             func(*cluster.View, *cluster.Resource) []Rule
}

var vendorRoutes = []vendorRoute{
	{schema.GroupKind{Group: "traefik.io", Kind: "IngressRoute"}, "Traefik", "traefik.io/", traefikRules},
	{schema.GroupKind{Group: "traefik.containo.us", Kind: "IngressRoute"}, "Traefik", "traefik.io/", traefikRules},
	{schema.GroupKind{Group: "networking.istio.io", Kind: "VirtualService"}, "Istio", "istio.io/", istioRules},
	{schema.GroupKind{Group: "route.openshift.io", Kind: "Route"}, "OpenShift's router", "openshift.io/", openshiftRules},
}

// vendorRouteOf gives nil for an object of any other kind.
func vendorRouteOf(object cluster.Object) (*vendorRoute, *cluster.Resource) {
	if resource, ok := object.(*cluster.Resource); ok {
		kind := resource.GroupVersionKind().GroupKind()
		if at := slices.IndexFunc(vendorRoutes, func(route vendorRoute) bool { return route.kind == kind }); at >= 0 {
			return &vendorRoutes[at], resource
		}
	}
	return nil, nil
}
