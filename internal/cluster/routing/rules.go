package routing

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
	"github.com/podmend/podmend/internal/vendors/gateway"
)

// Rule is one host and path of an Ingress or a route, with where it leads.
type Rule struct {
	Object cluster.Object
	// Host may be a wildcard, or ~ and a pattern. An empty Host or Path matches any.
	Host, Path string
	Backends   []Backend
	match      pathMatch
	// priority, where a vendor has one, decides in place of the length of the path.
	priority int
	// conditional marks a rule that asks for more than a URL tells, such as a header. It is taken only if no other fits.
	conditional bool
}

// Backend is a Service, and the name or number of one of its ports.
type Backend struct {
	Service finding.Ref
	Port    string
}

type pathMatch int

const (
	byElements pathMatch = iota
	byPrefix
	byPattern
	byWholePattern
	exactly
)

var routeMatches = map[string]pathMatch{"Exact": exactly, "RegularExpression": byPattern}

// Rules lists those of every Ingress and route.
func Rules(view *cluster.View) (rules []Rule) {
	for _, ingress := range cluster.Ingresses.All(view) {
		rules = append(rules, RulesOf(view, ingress)...)
	}
	kinds := slices.Clone(gateway.Routes)
	for _, route := range vendorRoutes {
		kinds = append(kinds, route.kind)
	}
	for _, kind := range kinds {
		for _, route := range view.Resources(kind) {
			rules = append(rules, RulesOf(view, route)...)
		}
	}
	return rules
}

// RulesOf lists those of one Ingress or route.
func RulesOf(view *cluster.View, object cluster.Object) []Rule {
	if ingress, ok := object.(*networkingv1.Ingress); ok {
		return ingressRules(ingress)
	}
	if route, resource := vendorRouteOf(object); route != nil {
		return route.rules(view, resource)
	}
	route, _ := gateway.RouteOf(object)
	var rules []Rule
	for _, rule := range route.Rules {
		whole := Rule{Object: object}
		for _, backend := range (gateway.Route{Rules: []gateway.Rule{rule}}).Backends() {
			if backend.IsService() {
				whole.Backends = append(whole.Backends, Backend{backend.Ref(), strconv.Itoa(int(backend.Port))})
			}
		}
		for _, whole.Host = range hostsOf(view, route) {
			if len(rule.Matches) == 0 {
				rules = append(rules, whole)
			}
			for _, match := range rule.Matches {
				one := whole
				one.Path, one.match = match.Path.Value, routeMatches[match.Path.Type]
				rules = append(rules, one)
			}
		}
	}
	return rules
}

// hostsOf gives a route's hosts. One that names none has those of its listeners.
func hostsOf(view *cluster.View, route gateway.Route) []string {
	if len(route.Hostnames) > 0 {
		return route.Hostnames
	}
	var hosts []string
	for _, parent := range route.Parents {
		spec, _ := gateway.GatewayOf(view.Get(parent.Ref()))
		for _, listener := range spec.Listeners {
			if (parent.Section == "" || parent.Section == listener.Name) && !slices.Contains(hosts, listener.Hostname) {
				hosts = append(hosts, listener.Hostname)
			}
		}
	}
	if len(hosts) == 0 {
		return []string{""}
	}
	return hosts
}

func ingressRules(ingress *networkingv1.Ingress) (rules []Rule) {
	backendsOf := func(backend *networkingv1.IngressBackend) []Backend {
		if backend.Service == nil || slices.Contains(vendors.Names().IngressActionPorts, backend.Service.Port.Name) {
			return nil
		}
		port := cluster.IngressBackend{IngressServiceBackend: backend.Service}.PortText()
		return []Backend{{cluster.Services.Ref(ingress.Namespace, backend.Service.Name), port}}
	}
	fallback := ingress.Spec.DefaultBackend
	for _, rule := range ingress.Spec.Rules {
		for _, path := range cmp.Or(rule.HTTP, &networkingv1.HTTPIngressRuleValue{}).Paths {
			one := Rule{Object: ingress, Host: rule.Host, Path: path.Path, Backends: backendsOf(&path.Backend)}
			switch kind := *cmp.Or(path.PathType, new(networkingv1.PathTypeImplementationSpecific)); {
			case kind == networkingv1.PathTypeExact:
				one.match = exactly
			case kind == networkingv1.PathTypeImplementationSpecific, strings.ContainsAny(path.Path, "*(|$"):
				one.match = byPattern
			}
			rules = append(rules, one)
		}
		if fallback != nil && rule.Host != "" {
			rules = append(rules, Rule{Object: ingress, Host: rule.Host, Backends: backendsOf(fallback)})
		}
	}
	if fallback != nil {
		rules = append(rules, Rule{Object: ingress, Backends: backendsOf(fallback)})
	}
	return rules
}

// hostFit is higher the more exactly a rule names a host, and 0 if it does not serve it.
func (r Rule) hostFit(host string) int {
	const exact = 1000
	suffix, wild := strings.CutPrefix(strings.ToLower(r.Host), "*")
	label, below := strings.CutSuffix(host, suffix)
	_, isIngress := r.Object.(*networkingv1.Ingress)
	switch {
	case r.Host == "":
		return 1
	case suffix == host:
		return exact
	case r.Host[0] == '~' && matches(r.Host[1:], host):
		return 2
	case wild && below && (!isIngress || !strings.Contains(label, ".")): // an Ingress's wildcard covers one label
		return 1 + len(suffix)
	}
	return 0
}

// pathFit is higher the more exactly a rule names a path, and 0 if it does not serve it.
func (r Rule) pathFit(path string) int {
	serves := false
	switch r.match {
	case exactly:
		serves = path == r.Path
	case byElements:
		serves = strings.HasPrefix(path+"/", strings.TrimSuffix(r.Path, "/")+"/")
	case byPrefix:
		serves = strings.HasPrefix(path, r.Path)
	case byPattern:
		serves = matches("^(?:"+r.Path+")", path)
	case byWholePattern:
		serves = matches("^(?:"+r.Path+")$", path)
	}
	switch {
	case !serves:
		return 0
	case r.conditional:
		return 1
	case r.priority > 0:
		return 1 + r.priority
	}
	return 2 + int(exactly+1)*len(r.Path) + int(r.match)
}

func matches(pattern, text string) bool {
	matched, err := regexp.MatchString(pattern, text)
	return err == nil && matched
}

// best keeps the rules that fit best, if any fits at all.
func best(rules []Rule, fit func(Rule) int) (kept []Rule) {
	most := 1
	for _, rule := range rules {
		if own := fit(rule); own > most {
			kept, most = []Rule{rule}, own
		} else if own == most {
			kept = append(kept, rule)
		}
	}
	return kept
}
