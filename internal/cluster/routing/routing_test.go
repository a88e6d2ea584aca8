package routing_test

import (
	"strings"
	"testing"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/test/faults/written"
)

func ingress(name, host string, paths ...string) string {
	var rules []string
	for _, path := range paths {
		words := strings.Fields(path)
		rules = append(rules, "{path: '"+words[0]+"', pathType: "+words[1]+", backend: {service: {name: "+words[2]+", port: {number: 80} } } }")
	}
	return "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: " + name + ", namespace: shop}, " +
		"spec: {rules: [{host: '" + host + "', http: {paths: [" + strings.Join(rules, ", ") + "]} }]} }"
}

var objects = []string{
	"node name=n1 ip=192.168.0.1",
	"{apiVersion: networking.k8s.io/v1, kind: IngressList, items: []}",
	"{apiVersion: v1, kind: ServiceList, items: []}",
	ingress("shop", "shop.example.com", "/ Prefix front", "/api Prefix api", "/api Exact index", "/v[0-9]+/img ImplementationSpecific images"),
	ingress("pay", "shop.example.com", "/api/pay/ Prefix pay"),
	ingress("tenants", "*.example.com", "/t Prefix tenants"),
	"route name=store",
	"pod name=a is=ready",
	"pod name=a ns=blog is=ready",
	"{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {clusterIP: 10.96.0.7, ports: [{port: 80, nodePort: 30080}]} }",
	"{apiVersion: v1, kind: Service, metadata: {name: web, namespace: blog}, spec: {clusterIP: 10.96.0.8, ports: [{port: 80}]} }",
	"{apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: shop} }",
}

// leadsTo gives the Services that serve a target, or the error.
func leadsTo(view *cluster.View, text, namespace string) string {
	target, err := routing.Parse(view, text, namespace)
	if err != nil {
		return err.Error()
	}
	start, err := routing.Serving(view, target)
	if err != nil {
		return err.Error()
	}
	if len(start.Rules) == 0 {
		return start.Backend.Service.String() + ":" + start.Backend.Port
	}
	var services []string
	for _, rule := range start.Rules {
		services = append(services, rule.Backends[0].Service.Name)
	}
	return strings.Join(services, " ")
}

func TestWhatServesATarget(t *testing.T) {
	view := written.Case{Objects: objects}.Source().Store().View()
	for _, c := range []struct{ target, namespace, want string }{
		{"https://shop.example.com", "", "front"},
		{"HTTPS://Shop.Example.com.:443/api/orders?id=1#top", "", "api"},
		{"shop.example.com/api", "", "index"},
		{"shop.example.com/apiary", "", "front"},
		{"shop.example.com/api/pay", "", "pay"},
		{"shop.example.com/v2/img/a.png", "", "images"},
		{"shop.example.com", "", "pay front api index images"},
		{"http://a.example.com/t/1", "", "tenants"},
		{"http://a.example.com/u", "", "nothing serves http://a.example.com/u: shop/Ingress/tenants has only the paths /t"},
		{"a.b.example.com", "", "nothing serves a.b.example.com: no Ingress, route or Service has that host"},
		{"shop.exmaple.org", "", "nothing serves shop.exmaple.org: no Ingress, route or Service has that host; did you mean shop.example.org?"},
		{"http://shop.example.org/a", "", "web"},
		{"http://web.blog.svc.cluster.local:80/", "", "blog/Service/web:80"},
		{"web", "shop", "shop/Service/web:"},
		{"web", "", "there is a Service web in blog, shop; choose one with -n"},
		{"10.96.0.8", "", "blog/Service/web:"},
		{"192.168.0.1:30080", "", "shop/Service/web:80"},
		{"svc/web", "blog", "blog/Service/web:"},
		{"Service/wbe", "blog", "there is no Service wbe in blog; did you mean web?"},
		{"ing/pay", "", "pay"},
		{"configmap/web", "", "ConfigMap/web serves no traffic; a trace starts from an Ingress, a route, a Service, a workload or a pod"},
		{"http://me:hunter2@bad host/", "", "the target is not a URL, a host name, or Kind/name"},
		{"http://me:hunter2@nowhere.test/?token=1", "", "nothing serves http://nowhere.test/: no Ingress, route or Service has that host"},
	} {
		if got := leadsTo(view, c.target, c.namespace); got != c.want {
			t.Errorf("%s leads to %q, want %q", c.target, got, c.want)
		}
	}
}

func TestARuleForAnyHostComesLast(t *testing.T) {
	view := written.Case{Objects: append(objects, ingress("any", "", "/ Prefix fallback"))}.Source().Store().View()
	for target, want := range map[string]string{"http://other.test/": "fallback", "http://shop.example.com/": "front", "web.blog": "blog/Service/web:"} {
		if got := leadsTo(view, target, ""); got != want {
			t.Errorf("%s leads to %q, want %q", target, got, want)
		}
	}
}
