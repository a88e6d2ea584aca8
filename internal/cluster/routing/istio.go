package routing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster"
)

type istioRoute struct {
	Matches []istioMatch `json:"match"`
	Route   []struct {
		Destination struct {
			Host string `json:"host"`
			Port struct {
				Number int32 `json:"number"`
			} `json:"port"`
		} `json:"destination"`
		Weight int `json:"weight"`
	} `json:"route"`
}

type istioText struct {
	Exact  string `json:"exact"`
	Prefix string `json:"prefix"`
	Regex  string `json:"regex"`
}

type istioMatch struct {
	URI          istioText            `json:"uri"`
	Method       istioText            `json:"method"`
	Authority    istioText            `json:"authority"`
	Headers      map[string]istioText `json:"headers"`
	QueryParams  map[string]istioText `json:"queryParams"`
	SourceLabels map[string]string    `json:"sourceLabels"`
}

// istioRules reads a VirtualService that is bound to a gateway. One for the mesh alone is no entrance.
func istioRules(_ *cluster.View, object *cluster.Resource) (rules []Rule) {
	spec, _ := cluster.SpecOf[struct {
		Hosts    []string     `json:"hosts"`
		Gateways []string     `json:"gateways"`
		HTTP     []istioRoute `json:"http"`
	}](object)
	if !slices.ContainsFunc(spec.Gateways, func(gateway string) bool { return gateway != "mesh" }) {
		return nil
	}
	for i, route := range spec.HTTP {
		if len(route.Matches) == 0 {
			route.Matches = []istioMatch{{}}
		}
		for _, match := range route.Matches {
			rule := match.rule()
			rule.Object, rule.Backends = object, route.backends(object.Namespace)
			rule.priority = len(spec.HTTP) - i // the first that matches is taken
			for _, rule.Host = range spec.Hosts {
				if rule.Host == "*" {
					rule.Host = ""
				}
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

func (m istioMatch) rule() Rule {
	rule := Rule{Path: cmp.Or(m.URI.Exact, m.URI.Regex, m.URI.Prefix), match: byPrefix}
	if m.URI.Exact != "" {
		rule.match = exactly
	} else if m.URI.Regex != "" {
		rule.match = byWholePattern
	}
	rule.conditional = len(m.Headers)+len(m.QueryParams)+len(m.SourceLabels) > 0 || m.Method != istioText{} || m.Authority != istioText{}
	return rule
}

// backends leaves out a destination that gets no share, or that is no Service.
func (r istioRoute) backends(namespace string) (backends []Backend) {
	for _, to := range r.Route {
		name, rest, _ := strings.Cut(to.Destination.Host, ".")
		other, domain, _ := strings.Cut(rest, ".")
		if (rest == "" || strings.HasPrefix(domain, "svc.")) && (len(r.Route) == 1 || to.Weight > 0) {
			backends = append(backends, Backend{cluster.Services.Ref(cmp.Or(other, namespace), name), portText(to.Destination.Port.Number)})
		}
	}
	return slices.Compact(backends) // subsets of one Service
}
