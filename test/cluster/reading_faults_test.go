//go:build cluster

package cluster_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/podmend/podmend/test/harness"
)

func injecting(match harness.Match, fault harness.Fault) func(*harness.Proxy) {
	return func(p *harness.Proxy) { p.Inject(match, fault) }
}

func checkFailingServer(t *testing.T, c *harness.Cluster) {
	// through runs a subtest with the flag that leads podmend through a failing proxy.
	through := func(name string, begin func(*harness.Proxy), check func(*testing.T, *harness.Cluster, string)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			proxy := c.For(t).Proxy()
			begin(proxy)
			check(t, c.For(t), "--kubeconfig="+proxy.Kubeconfig)
		})
	}

	for reason, begin := range map[string]func(*harness.Proxy){
		"refuses the connection": (*harness.Proxy).Stop,
		"no answer":              (*harness.Proxy).Freeze,
		"certificate expired":    (*harness.Proxy).ExpireCertificate,
		"keeps dropping":         injecting(harness.Any, harness.DropRequest),
		"credentials (401)":      injecting(harness.Any, harness.Status(http.StatusUnauthorized)),
		"overloaded":             injecting(harness.Any, harness.Status(http.StatusTooManyRequests)),
		"fails (503)":            injecting(harness.Any, harness.Status(http.StatusServiceUnavailable)),
	} {
		through("no pods: "+reason, begin, func(t *testing.T, c *harness.Cluster, flag string) {
			if r := c.Podmend("scan", flag); r.Exit != 2 || r.Stdout != "" || !strings.Contains(r.Stderr, reason) || !strings.Contains(r.Stderr, "podmend demo") {
				t.Error(r)
			}
		})
	}

	for what, begin := range map[string]func(*harness.Proxy){
		"events":         injecting(harness.PathHas("/events"), harness.Hang),
		"logs":           injecting(harness.PathHas("/log"), harness.Hang),
		"ipaddresspools": injecting(harness.PathHas("metallb.io"), harness.Status(http.StatusServiceUnavailable)),
	} {
		through("a gap: "+what, begin, func(t *testing.T, c *harness.Cluster, flag string) {
			scan := c.Scan(flag)
			if wantShopFindings(t, scan); len(scan.Unseen) != 1 || scan.Unseen[0].What != what {
				t.Errorf("unseen: %v", scan.Unseen)
			}
		})
	}

	for name, fault := range map[string]harness.Fault{
		"429": harness.Status(http.StatusTooManyRequests), "410": harness.Status(http.StatusGone), "a lost reply": harness.DropReply,
	} {
		through("a hiccup: "+name, injecting(harness.Nth(1, harness.PathHas("/pods")), fault), func(t *testing.T, c *harness.Cluster, flag string) {
			scan := c.Scan(flag)
			if wantShopFindings(t, scan); len(scan.Unseen) > 0 {
				t.Errorf("unseen: %v", scan.Unseen)
			}
		})
	}
}
