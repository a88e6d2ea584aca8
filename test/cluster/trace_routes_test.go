//go:build cluster

package cluster_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/test/faults"
	"github.com/podmend/podmend/test/harness"
)

// readIngressRoutes has Traefik read its own kinds, all of which it needs defined.
func readIngressRoutes(c *harness.Cluster) {
	for _, kind := range []string{
		"IngressRoute", "IngressRouteTCP", "IngressRouteUDP", "Middleware", "MiddlewareTCP",
		"ServersTransport", "ServersTransportTCP", "TLSOption", "TLSStore", "TraefikService",
	} {
		c.Apply("", fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[1]ss.traefik.io},
  spec: {group: traefik.io, scope: Namespaced, names: {kind: %[2]s, plural: %[1]ss}, versions: [{name: v1alpha1, served: true, storage: true,
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`, strings.ToLower(kind), kind))
	}
	c.Kubectl("wait", "--for=condition=Established", "crd", "--all")
	c.Kubectl("patch", "clusterrole", "traefik", "--type=json", "-p",
		`[{"op": "add", "path": "/rules/-", "value": {"apiGroups": ["traefik.io"], "resources": ["*"], "verbs": ["get", "list", "watch"]}}]`)
	c.Kubectl("-n", "traefik", "patch", "deployment", "traefik", "--type=json", "-p",
		`[{"op": "add", "path": "/spec/template/spec/containers/0/command/-", "value": "--providers.kubernetescrd"}]`)
}

// aTraceTakesTheRuleThatTraefikTakes tells the two shops apart by their answers: only the one in mode gives 503.
func aTraceTakesTheRuleThatTraefikTakes(t *testing.T, c *harness.Cluster) {
	readIngressRoutes(c)
	for namespace, routes := range map[string][]string{
		"well": {`match: 'Host("own.test")'`, `match: 'Host("own.test") && PathPrefix("/pay") && Header("X-Canary", "yes")'`},
		"mode": {`match: 'Host("own.test") && (PathPrefix("/pay") || Path("/a"))'`, `match: 'Host("own.test") && Path("/low")', priority: 1`},
	} {
		const to = ", kind: Rule, services: [{name: checkout, port: 80}]"
		c.Apply(namespace, "{apiVersion: traefik.io/v1alpha1, kind: IngressRoute, metadata: {name: own}, spec: {routes: [{"+
			strings.Join(routes, to+"}, {")+to+"}]}}")
	}
	for path, shop := range map[string]string{"/": "well", "/payments": "mode", "/a": "mode", "/a/b": "well", "/low": "well"} {
		harness.Eventually(t, 2*time.Minute, func() error {
			got := c.TryKubectl("", "-n", "shop-data", "exec", "customers", "--", "wget", "-qO-", "--header", "Host:own.test", "10.96.0.80"+path)
			if shop == "well" && got.Exit != 0 || shop == "mode" && !strings.Contains(got.Stderr, "503") {
				return fmt.Errorf("the proxy does not send %s to %s: %s", path, shop, got)
			}
			return nil
		})
		got := trace(t, c, "http://own.test"+path)
		if len(got.Hops) < 3 || got.Hops[0].Name != "traefik" || got.Hops[1].Kind != "IngressRoute" || got.Hops[2].Namespace != shop {
			t.Errorf("%s: %s", path, got.Result)
		}
		if shop == "mode" && faults.Expect(got.Findings, []string{"serving-errors Deployment/checkout critical ~sandbox"}) != nil {
			t.Errorf("%s: %s", path, got.Result)
		}
	}
}
