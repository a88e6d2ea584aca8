package routing

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/podmend/podmend/internal/cluster"
)

func traefikRules(_ *cluster.View, object *cluster.Resource) (rules []Rule) {
	spec, _ := cluster.SpecOf[struct {
		Routes []struct {
			Match    string `json:"match"`
			Priority int    `json:"priority"`
			Services []struct {
				Kind      string             `json:"kind"`
				Namespace string             `json:"namespace"`
				Name      string             `json:"name"`
				Port      intstr.IntOrString `json:"port"`
				Weight    *int               `json:"weight"`
			} `json:"services"`
		} `json:"routes"`
	}](object)
	for _, route := range spec.Routes {
		var backends []Backend
		for _, service := range route.Services {
			if cmp.Or(service.Kind, cluster.Services.Name) == cluster.Services.Name && (service.Weight == nil || *service.Weight > 0) {
				ref := cluster.Services.Ref(cmp.Or(service.Namespace, object.Namespace), service.Name)
				backends = append(backends, Backend{ref, service.Port.String()})
			}
		}
		// Traefik's rules have the syntax of Go's expressions. It ignores one that does not parse.
		expression, err := parser.ParseExpr(route.Match)
		if err != nil {
			continue
		}
		for _, rule := range alternatives(expression) {
			rule.Object, rule.Backends, rule.priority = object, backends, max(1, cmp.Or(route.Priority, len(route.Match)))
			rules = append(rules, rule)
		}
	}
	return rules
}

// mostAlternatives bounds what one expression is multiplied out to.
const mostAlternatives = 256

// alternatives gives a rule for each host and path that an expression admits.
func alternatives(expression ast.Expr) (rules []Rule) {
	switch e := ast.Unparen(expression).(type) {
	case *ast.CallExpr:
		return matcherRules(e)
	case *ast.BinaryExpr:
		left, right := alternatives(e.X), alternatives(e.Y)
		if e.Op == token.LOR {
			return slices.Concat(left, right)
		}
		for _, a := range left {
			for _, b := range right[:min(len(right), mostAlternatives-len(rules))] {
				if len(a.Path) > len(b.Path) {
					b.Path, b.match = a.Path, a.match
				}
				b.Host, b.conditional = cmp.Or(a.Host, b.Host), a.conditional || b.conditional
				rules = append(rules, b)
			}
		}
		return rules
	}
	return []Rule{{conditional: true}} // a negation
}

var traefikMatches = map[string]pathMatch{"Path": exactly, "PathPrefix": byPrefix, "PathRegexp": byPattern}

// matcherRules gives a rule for each argument, since before version 3 a matcher took several.
func matcherRules(call *ast.CallExpr) (rules []Rule) {
	matcher, _ := call.Fun.(*ast.Ident)
	for _, argument := range call.Args {
		literal, ok := argument.(*ast.BasicLit)
		if !ok || matcher == nil {
			return nil
		}
		value, _ := strconv.Unquote(literal.Value)
		switch match, isPath := traefikMatches[matcher.Name]; {
		case isPath:
			rules = append(rules, Rule{Path: value, match: match})
		case matcher.Name == "Host", matcher.Name == "HostHeader":
			rules = append(rules, Rule{Host: value})
		case matcher.Name == "HostRegexp":
			rules = append(rules, Rule{Host: "~" + value})
		default:
			return []Rule{{conditional: true}}
		}
	}
	return rules
}
