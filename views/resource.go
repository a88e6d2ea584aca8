package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/ui/rows"
	"github.com/podmend/podmend/internal/ui/styled"
	"github.com/podmend/podmend/internal/vendors/gateway"
)

// resource adds how a custom resource is, and what it refers to.
func (o Object) resource(p *page, resource *cluster.Resource) {
	// Its controller may call it well though a problem was found.
	if own := rows.StandingOf(o.View, resource); own.Word != "" && (own.Health != rows.Healthy || len(o.Findings) == 0) {
		p.field("Health", styled.Join(gap, standing(own), plain.Of(redact.For(o.View, resource).Text(own.Why))))
	}
	var drawn []string // the kinds that have a place of their own
	if route, ok := gateway.RouteOf(resource); ok {
		o.route(p, route)
		drawn = []string{cluster.Services.Name, gateway.Gateways.Kind}
	} else if spec, ok := gateway.GatewayOf(resource); ok {
		o.gateway(p, resource, spec)
		drawn = []string{"GatewayClass"}
	}
	references := slices.DeleteFunc(o.View.References(resource), func(to cluster.Reference) bool {
		return slices.Contains(drawn, to.Kind) || cluster.Secrets.Is(to.Ref) && slices.Contains(resource.Secrets, to.Name)
	})
	p.fields("Refers to", some(references, func(to cluster.Reference) line { return styled.Join(gap, o.link(to.Ref), dim.Of(to.Field)) }))
	if resource.Namespace != "" {
		p.fields("Makes", some(resource.Secrets, func(name string) line { return o.link(cluster.Secrets.Ref(resource.Namespace, name)) }))
	}
}

func (o Object) conditions(p *page, resource *cluster.Resource) {
	conditions, secrets := custom.Conditions(resource.Unpack()), redact.For(o.View, resource)
	if len(conditions) == 0 {
		return
	}
	p.heading("Conditions")
	widest := 0
	for _, condition := range conditions {
		widest = max(widest, min(len(condition.Type), p.width/3))
	}
	for _, condition := range conditions {
		state := plain.Of(condition.Type).Fit(widest).Then(gap).Then(plain.Of(condition.Status).Fit(8))
		p.hang(state.Then(dim.Fmt("%4s  ", since(condition.Since, o.Now))),
			styled.Join(dim.Of(": "), dim.Of(secrets.Text(condition.Reason)), plain.Of(secrets.Text(condition.Message))))
	}
}

func (o Object) route(p *page, route gateway.Route) {
	p.field("Hosts", plain.Of(cmp.Or(strings.Join(route.Hostnames, ", "), "those of its Gateway")))
	p.fields("Parents", some(route.Parents, func(parent gateway.Target) line {
		var section line
		if parent.Section != "" {
			section = dim.Of("listener " + parent.Section)
		}
		return styled.Join(gap, o.link(parent.Ref()), section)
	}))
	var lines []line
	for _, rule := range route.Rules {
		var paths []string
		for _, match := range rule.Matches {
			paths = append(paths, cmp.Or(match.Path.Value, "*"))
		}
		from := cmp.Or(strings.Join(slices.Compact(paths), ", "), "*")
		if len(rule.Backends) == 0 {
			lines = append(lines, leads(from, dim.Of("no backend")))
		}
		for _, backend := range rule.Backends {
			to := o.link(backend.Ref())
			if backend.IsService() {
				to = o.backend(backend.Ref(), fmt.Sprint(backend.Port))
			}
			if backend.Weight != nil && (len(rule.Backends) > 1 || *backend.Weight == 0) {
				to = to.Then(dim.Fmt("  weight %d", *backend.Weight))
			}
			lines = append(lines, leads(from, to))
		}
	}
	p.fields("Routes", lines)
}

func (o Object) gateway(p *page, resource *cluster.Resource, spec gateway.Gateway) {
	var addresses []string
	assigned, _, _ := unstructured.NestedSlice(resource.Unpack().Object, "status", "addresses")
	for _, address := range assigned {
		fields, _ := address.(map[string]any)
		if value, ok := fields["value"].(string); ok {
			addresses = append(addresses, value)
		}
	}
	p.field("Address", plain.Of(cmp.Or(strings.Join(addresses, ", "), "none yet")))
	p.field("Class", o.link(finding.Ref{APIVersion: resource.APIVersion, Kind: "GatewayClass", Name: spec.Class}))
	p.fields("Listeners", some(spec.Listeners, func(listener gateway.Listener) line {
		address := plain.Fmt("%s %s:%d", listener.Protocol, cmp.Or(listener.Hostname, "*"), listener.Port)
		return styled.Join(gap, dim.Of(listener.Name), address, dim.Of("routes of "+listener.Admits()))
	}))
	routes := o.links(rows.RoutesOf(o.View, cluster.RefOf(resource)))
	if len(routes) == 0 {
		routes = append(routes, dim.Of("none was seen"))
	}
	p.fields("Routes", routes)
}

// release names the Helm release that installed an object.
func (o Object) release(object cluster.Object) line {
	release, ok := o.View.ReleaseOf(object)
	if !ok {
		return nil
	}
	name, chart := plain.Of("release "+release.Name), dim.Of(object.GetLabels()["helm.sh/chart"])
	if release.Namespace != object.GetNamespace() {
		name = name.Add(dim, " in "+release.Namespace)
	}
	newest, tone := release.Newest(), dim
	switch {
	case len(release.Revisions) == 0:
		return styled.Join(dot, name, dim.Of("no record of it was seen"), chart)
	case newest.Failed():
		tone = bad
	case newest.Underway():
		tone = warn
	}
	return styled.Join(dot, name, plain.Fmt("revision %d", newest.Number), tone.Of(newest.Status+" "+ago(newest.Written, o.Now)), chart)
}
