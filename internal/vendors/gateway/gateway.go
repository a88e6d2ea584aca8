// Package gateway reads the resources of the Gateway API, with its defaults filled in.
package gateway

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// Group is the API group of the Gateway API.
const Group = "gateway.networking.k8s.io"

// The kinds.
var (
	Gateways = schema.GroupKind{Group: Group, Kind: "Gateway"}
	Grants   = schema.GroupKind{Group: Group, Kind: "ReferenceGrant"}
	Routes   = []schema.GroupKind{
		{Group: Group, Kind: "HTTPRoute"}, {Group: Group, Kind: "GRPCRoute"}, {Group: Group, Kind: "TLSRoute"},
		{Group: Group, Kind: "TCPRoute"}, {Group: Group, Kind: "UDPRoute"},
	}
)

// Target is a route's reference to a parent or a backend.
type Target struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Section names one listener of a parent.
	Section string `json:"sectionName"`
	Port    int32  `json:"port"`
	Weight  *int32 `json:"weight"`
	// Field is where the route has it.
	Field string `json:"-"`
}

// IsService reports whether the target is a Service.
func (t Target) IsService() bool {
	return t.Kind == cluster.Services.Name && (t.Group == "" || t.Group == "core")
}

// IsGateway reports whether the target is a Gateway.
func (t Target) IsGateway() bool {
	return t.Kind == Gateways.Kind && (t.Group == "" || t.Group == Group)
}

// Ref names the target. It is exact for a Service or a Gateway.
func (t Target) Ref() finding.Ref {
	if t.IsService() {
		return cluster.Services.Ref(t.Namespace, t.Name)
	}
	return finding.Ref{APIVersion: cmp.Or(t.Group, Group) + "/v1", Kind: t.Kind, Namespace: t.Namespace, Name: t.Name}
}

// Rule sends the requests that it matches to its backends.
type Rule struct {
	Matches []struct {
		Path struct {
			Type  string `json:"type"`
			Value string `json:"value"`
		} `json:"path"`
	} `json:"matches"`
	Backends []Target `json:"backendRefs"`
}

// Route is the spec of a route of any kind.
type Route struct {
	Hostnames []string `json:"hostnames"`
	Parents   []Target `json:"parentRefs"`
	Rules     []Rule   `json:"rules"`
}

// Backends lists those of every rule that are meant to get traffic.
func (r Route) Backends() (backends []Target) {
	for _, rule := range r.Rules {
		backends = append(backends, rule.Backends...)
	}
	return slices.DeleteFunc(backends, func(backend Target) bool { return backend.Weight != nil && *backend.Weight == 0 })
}

// RouteOf reads a route. It reports false for any other object.
func RouteOf(object cluster.Object) (route Route, ok bool) {
	if !specOf(object, &route, Routes...) {
		return route, false
	}
	complete := func(target *Target, kind, field string) {
		target.Kind, target.Namespace, target.Field = cmp.Or(target.Kind, kind), cmp.Or(target.Namespace, object.GetNamespace()), field
	}
	for p := range route.Parents {
		complete(&route.Parents[p], Gateways.Kind, fmt.Sprintf("spec.parentRefs[%d]", p))
	}
	for r, rule := range route.Rules {
		for b := range rule.Backends {
			complete(&rule.Backends[b], cluster.Services.Name, fmt.Sprintf("spec.rules[%d].backendRefs[%d]", r, b))
		}
	}
	return route, true
}

// Listener is one port and host of a Gateway.
type Listener struct {
	Name          string `json:"name"`
	Hostname      string `json:"hostname"`
	Port          int32  `json:"port"`
	Protocol      string `json:"protocol"`
	AllowedRoutes struct {
		Namespaces struct {
			From     string                `json:"from"`
			Selector *metav1.LabelSelector `json:"selector"`
		} `json:"namespaces"`
	} `json:"allowedRoutes"`
}

// AllNamespaces is what a listener admits that refuses no namespace.
const AllNamespaces = "all namespaces"

// Admits words the namespaces from which the listener takes routes.
func (l Listener) Admits() string {
	switch allowed := l.AllowedRoutes.Namespaces; allowed.From {
	case "All":
		return AllNamespaces
	case "Selector":
		return "namespaces labelled " + metav1.FormatLabelSelector(allowed.Selector)
	}
	return "its own namespace"
}

// Gateway is the spec of a Gateway.
type Gateway struct {
	Class     string     `json:"gatewayClassName"`
	Listeners []Listener `json:"listeners"`
}

// GatewayOf reads a Gateway. It reports false for any other object.
func GatewayOf(object cluster.Object) (gateway Gateway, ok bool) {
	ok = specOf(object, &gateway, Gateways)
	return gateway, ok
}

// Granted reports whether a ReferenceGrant lets a route use a backend in another namespace.
func Granted(view *cluster.View, route *cluster.Resource, backend Target) bool {
	isRoute := func(from Target) bool { return from.Kind == route.Kind && from.Namespace == route.Namespace }
	isBackend := func(to Target) bool { return to.Kind == backend.Kind && (to.Name == "" || to.Name == backend.Name) }
	return slices.ContainsFunc(view.ResourcesIn(Grants, backend.Namespace), func(object *cluster.Resource) bool {
		var grant struct {
			From []Target `json:"from"`
			To   []Target `json:"to"`
		}
		return specOf(object, &grant, Grants) && slices.ContainsFunc(grant.From, isRoute) && slices.ContainsFunc(grant.To, isBackend)
	})
}

func specOf[T any](object cluster.Object, spec *T, kinds ...schema.GroupKind) bool {
	resource, ok := object.(*cluster.Resource)
	if !ok || !slices.Contains(kinds, resource.GroupVersionKind().GroupKind()) {
		return false
	}
	*spec, ok = cluster.SpecOf[T](resource)
	return ok
}
