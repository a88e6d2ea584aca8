package triage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/test/faults/written"
)

var tracedShop = written.Case{
	Objects: []string{
		"node name=n1",
		"{apiVersion: v1, kind: ServiceList, items: []}",
		"{apiVersion: v1, kind: SecretList, items: []}",
		"{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: edge}, spec: {controller: traefik.io/ingress-controller} }",
		`{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop, namespace: shop}, spec: {ingressClassName: edge, rules: [{host: shop.test,
			http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80} } } },
			{path: /old, pathType: Prefix, backend: {service: {name: gone, port: {number: 80} } } },
			{path: /admin, pathType: Prefix, backend: {service: {name: admin, port: {number: 80} } } }]} }]} }`,
		"pod name=proxy ns=edge is=ready labels=app:_traefik",
		"{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {clusterIP: 10.96.0.1, selector: {app: web}, ports: [{port: 80}]} }",
		"{apiVersion: v1, kind: Service, metadata: {name: db, namespace: shop}, spec: {clusterIP: 10.96.0.2, selector: {app: db}, ports: [{port: 5432}]} }",
		"{apiVersion: v1, kind: Service, metadata: {name: admin, namespace: shop}, spec: {selector: {app: admin}, ports: [{port: 80}]} }",
		`pod name=web is=ready labels=app:_web container=env:_[{name:_DBHOST,_value:_10.96.0.2},_{name:_PAYURL,_value:_"https://me:hunter2@pay.example.org"},_{name:_METAURL,_value:_"http://169.254.0.9"}]`,
		"pod name=db is=ready labels=app:_db",
		"pod name=admin is=crashing reason=OOMKilled exit=137 labels=app:_admin",
	},
	Logs: map[string]string{
		"edge/proxy/main": "ERR Cannot create service error=\"service not found\" ingress=shop/shop\nERR no certificate for other.test\n",
		"shop/web/main": strings.Repeat(`a - - "GET / HTTP/1.1" 200 1`+"\n"+`a - - "GET / HTTP/1.1" 200 1`+"\n"+`a - - "GET /pay/7 HTTP/1.1" 500 1`+"\n"+
			"WARN dial tcp 192.0.2.9:25: i/o timeout\n", 9),
	},
}

func traceOf(t *testing.T, text string, more ...string) Trace {
	t.Helper()
	shop := tracedShop
	shop.Objects = slices.Concat(more, shop.Objects)
	return traceIn(t, shop, text)
}

func traceIn(t *testing.T, shop written.Case, text string) Trace {
	t.Helper()
	session := New(shop.Source(), guides.Builtin())
	go session.Run(t.Context())
	state, _ := session.Settle(t.Context())
	target, err := routing.Parse(state.View, text, "")
	if err != nil {
		t.Fatal(err)
	}
	return session.AwaitTrace(t.Context(), target)
}

func TestATraceHasOnlyWhatLiesOnItsPath(t *testing.T) {
	const (
		entrance = "Pod/proxy ok, Ingress/shop ok, "
		callees  = "Service/db ok, Pod/db ok, Address/pay.example.org:443 unknown, Address/169.254.0.9:80 unknown, Address/192.0.2.9:25 unknown"
	)
	for target, want := range map[string][2]string{
		"http://shop.test/":      {entrance + "Service/web ok, Pod/web ok, " + callees, "serving-errors info"},
		"http://shop.test/pay/9": {entrance + "Service/web ok, Pod/web failing, " + callees, "serving-errors critical"},
		"http://shop.test/admin": {entrance + "Service/admin failing, Pod/admin failing", "oom-killed critical"},
		"http://shop.test/old":   {"Pod/proxy ok, Ingress/shop failing, Service/gone failing", "ingress-backend-missing critical"},
		"pod/db":                 {"Pod/db ok", ""},
	} {
		var hops, findings []string
		trace := traceOf(t, target)
		for _, hop := range trace.Hops {
			hops = append(hops, fmt.Sprint(hop.Short(), " ", hop.State))
		}
		for _, f := range trace.Findings {
			findings = append(findings, fmt.Sprint(f.Cause, " ", f.Severity))
		}
		if got := [2]string{strings.Join(hops, ", "), strings.Join(findings, ", ")}; got != want {
			t.Errorf("%s:\n got %q\nwant %q", target, got, want)
		}
	}
}

func TestTheControllersLinesAboutTheHostAreOnThePath(t *testing.T) {
	if said := fmt.Sprint(traceOf(t, "http://shop.test/").Hops[0].Evidence); !strings.Contains(said, "service not found") || strings.Contains(said, "other.test") {
		t.Error(said)
	}
}

func TestChecksAimOnlyAtTheClusterAndAtTheWorkloadsOwnSettings(t *testing.T) {
	checks, _ := traceOf(t, "http://shop.test/cart?user=7").ChecksBelow(-1)
	var steps []string
	for _, check := range checks {
		if steps = append(steps, check.String()); check.Kind == cluster.Get && check.To.Name != "web" {
			t.Errorf("the typed path is sent to %s", check.To)
		}
	}
	want := []string{
		"connect to 10.96.0.1:80 from proxy", "GET /cart at port 80 of Service web",
		"connect to 10.96.0.2:5432 from web", "look up pay.example.org from web", "connect to pay.example.org:443 from web",
	}
	if !slices.Equal(steps, want) {
		t.Errorf("the checks are %q", steps)
	}
}

func TestNoCheckRunsInOrAimsAtAPodThatIsShuttingDown(t *testing.T) {
	const leaving = `{apiVersion: v1, kind: Pod, metadata: {name: a-leaving, namespace: %s, labels: {app: %s}, deletionTimestamp: "2099-01-01T00:00:00Z"},
		spec: {nodeName: n1, containers: [{name: main, env: [{name: DBHOST, value: 10.96.0.2}]}]},
		status: {phase: Running, podIP: 10.244.0.9, conditions: [{type: Ready, status: "True"}]} }`
	want, _ := traceOf(t, "http://shop.test/").ChecksBelow(-1)
	got, _ := traceOf(t, "http://shop.test/", fmt.Sprintf(leaving, "edge", "traefik"), fmt.Sprintf(leaving, "shop", "web")).ChecksBelow(-1)
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestAMissingServiceFailsOnlyIfItsCallerSuffers(t *testing.T) {
	for log, want := range map[string]finding.HopState{
		"ERROR dial tcp: lookup cache on 10.96.0.10:53: no such host\n": finding.HopFailing,
		"INFO served\n": finding.HopUnknown,
	} {
		trace := traceIn(t, written.Case{
			Objects: []string{"node name=n1", "{apiVersion: v1, kind: ServiceList, items: []}",
				"pod name=web is=ready container=env:_[{name:_CACHEHOST,_value:_'cache:6379'}]"},
			Logs: map[string]string{"shop/web/main": strings.Repeat(log, 20)},
		}, "pod/web")
		if last := trace.Hops[len(trace.Hops)-1]; last.Name != "cache" || last.State != want {
			t.Errorf("%q: the last hop is %+v, want it %s", log, last, want)
		}
	}
}
