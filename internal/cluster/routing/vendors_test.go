package routing_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/test/faults/written"
)

var vendorsRoutes = []string{`
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: {name: shop, namespace: shop}
spec:
  routes:
  - {match: 'Host("a.test") || Host("b.test")', services: [{name: front, port: 80}, {name: drained, port: 80, weight: 0}]}
  - {match: '(Host("a.test") || Host("b.test")) && PathPrefix("/api")', services: [{name: api, namespace: back, port: http}]}
  - {match: 'Host("a.test") && PathPrefix("/api/old")', priority: 1, services: [{name: shadowed, port: 80}]}
  - {match: 'Host("a.test") && PathPrefix("/api") && Header("X-Canary", "true")', services: [{name: canary, port: 80}]}
  - {match: 'Host("c.test", "d.test") && Method("POST")', services: [{name: posts, port: 80}]}
  - {match: 'HostRegexp("^t[0-9]+[.]test$")', services: [{name: tenants, port: 80}]}
  - {match: 'Host("dash.test")', services: [{kind: TraefikService, name: api@internal}]}
  - {match: 'Host("broken.test"', services: [{name: front, port: 80}]}
`, `
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: books, namespace: shop}
spec:
  hosts: [books.test]
  gateways: [edge]
  http:
  - {match: [{headers: {end-user: {exact: tester} } }], route: [{destination: {host: canary} }]}
  - {match: [{uri: {regex: '/p/[0-9]+'} }, {uri: {exact: /login} }], route: [{destination: {host: page.front.svc.cluster.local, port: {number: 9080} } }]}
  - {match: [{uri: {prefix: /static} }], route: [{destination: {host: cdn.example.org} }]}
  - route:
    - {destination: {host: reviews, subset: v1}, weight: 90}
    - {destination: {host: reviews, subset: v2}, weight: 10}
    - {destination: {host: drained} }
  - {match: [{uri: {prefix: /late} }], route: [{destination: {host: shadowed} }]}
`, `
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: inside, namespace: shop}
spec: {hosts: [mesh.test], http: [{route: [{destination: {host: reviews} }]}]}
`, `
apiVersion: route.openshift.io/v1
kind: Route
metadata: {name: web, namespace: shop}
spec: {host: web.apps.test, path: /cart, to: {kind: Service, name: web}, port: {targetPort: 8080}, tls: {key: a private key} }
`, `
apiVersion: route.openshift.io/v1
kind: Route
metadata: {name: any, namespace: shop}
spec:
  host: www.sites.test
  wildcardPolicy: Subdomain
  to: {kind: Service, name: blue, weight: 0}
  alternateBackends: [{kind: Service, name: green, weight: 100}]
  port: {targetPort: http}
`}

// trimmed gives an object as a live cluster's sweep keeps it.
func trimmed(t *testing.T, manifest string) string {
	var object unstructured.Unstructured
	if err := yaml.Unmarshal([]byte(manifest), &object); err != nil {
		t.Fatal(err)
	}
	text, err := yaml.Marshal(cluster.Pack(&object, cluster.StatusAndReferences).Unpack())
	if err != nil || strings.Contains(string(text), "private key") {
		t.Fatalf("%v: %s", err, text)
	}
	return string(text)
}

func TestVendorsRoutes(t *testing.T) {
	objects := []string{"{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 9000}, {port: 80, targetPort: 8080}]} }"}
	for _, manifest := range vendorsRoutes {
		objects = append(objects, trimmed(t, manifest))
	}
	view := written.Case{Objects: objects}.Source().Store().View()
	const unserved = "unserved"
	for url, want := range map[string]string{
		"b.test/":              "[{shop/Service/front 80}]",
		"a.test/apiary":        "[{back/Service/api http}]",
		"a.test/api/old":       "[{back/Service/api http}]",
		"d.test/":              "[{shop/Service/posts 80}]",
		"t7.test/":             "[{shop/Service/tenants 80}]",
		"dash.test/":           "[]",
		"broken.test/":         unserved,
		"books.test/p/7":       "[{front/Service/page 9080}]",
		"books.test/login":     "[{front/Service/page 9080}]",
		"books.test/p/7/edit":  "[{shop/Service/reviews }]",
		"books.test/late":      "[{shop/Service/reviews }]",
		"books.test/static/a":  "[]",
		"mesh.test/":           unserved,
		"web.apps.test/cart/1": "[{shop/Service/web 80}]",
		"web.apps.test/":       unserved,
		"x.sites.test/":        "[{shop/Service/green http}]",
	} {
		target, _ := routing.Parse(view, "http://"+url, "")
		got := unserved
		if start, err := routing.Serving(view, target); err == nil {
			got = ""
			for _, rule := range start.Rules {
				got += fmt.Sprint(rule.Backends)
			}
		}
		if got != want {
			t.Errorf("%s leads to %s, want %s", url, got, want)
		}
	}
}
