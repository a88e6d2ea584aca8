//go:build cluster

package cluster_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/test/faults"
	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/terminal"
)

// shopSettings fill in testdata/checkout.yaml.
type shopSettings map[string]string

var (
	soundShop = shopSettings{
		"MODE": "live", "WORK": "0", "REPLICAS": "1", "BIND": "0.0.0.0", "DB_PORT": "5432", "CPU": "1", "TARGET_PORT": "8080",
		"PROBE": "{httpGet: {path: /healthz, port: 8080}, periodSeconds: 3, timeoutSeconds: 20}",
	}
	// shops are by their namespace, which is also the first label of their host.
	shops = map[string]shopSettings{
		"well":     {"REPLICAS": "2"},
		"port":     {"TARGET_PORT": "80"},
		"loopback": {"BIND": "127.0.0.1", "PROBE": "null"},
		"mode":     {"MODE": "sandbox"},
		"db-port":  {"DB_PORT": "5433"},
		"edit":     {},
		"slow":     {"CPU": "50m", "WORK": "0.04"},
		// Its probe passes for 12 s and fails for 8.
		"flap": {"PROBE": `{exec: {command: [sh, -c, 'test $(expr $(date +%s) % 20) -lt 12']}, periodSeconds: 2, failureThreshold: 1, timeoutSeconds: 2}`},
	}
)

func applyFilled(t *testing.T, c *harness.Cluster, namespace, file string, layers ...shopSettings) {
	t.Helper()
	manifest, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	text := string(manifest)
	for _, settings := range slices.Backward(layers) {
		for name, value := range settings {
			text = strings.ReplaceAll(text, "${"+name+"}", value)
		}
	}
	c.Kubectl("create", "namespace", namespace)
	c.Apply(namespace, text)
}

func urlOf(shop string) string { return "http://" + shop + ".test/checkout" }

type traced struct {
	harness.Scan
	Hops []finding.Hop `json:"hops"`
}

func trace(t *testing.T, c *harness.Cluster, args ...string) (result traced) {
	t.Helper()
	result.Result = c.Podmend(append([]string{"trace", "-o", "json"}, args...)...)
	if err := json.Unmarshal([]byte(result.Stdout), &result); err != nil || result.Exit > 1 {
		t.Fatalf("trace: %v: %s", err, result.Result)
	}
	return result
}

func tunnels(requests []harness.Request) []harness.Request {
	return slices.DeleteFunc(requests, func(r harness.Request) bool {
		path, _, _ := strings.Cut(r.URI, "?")
		return !strings.Contains(path, "/proxy") && !strings.HasSuffix(path, "/exec") && !strings.HasSuffix(path, "/portforward")
	})
}

// traceInUI pastes a shop's URL into the palette.
func traceInUI(ui *terminal.Terminal, shop string) *terminal.Terminal {
	return ui.Press(":").See("type to search").Press(urlOf(shop)).See("down to its pods").Press(enter).See("Trace " + urlOf(shop))
}

func TestFromAURLToItsCause(t *testing.T) {
	c := harness.Fresh(t, 2)
	c.Install(harness.DNS, harness.Ingress)
	c.Images("python", "postgres")
	for shop, settings := range shops {
		applyFilled(t, c, shop, "checkout.yaml", soundShop, settings, shopSettings{"SHOP": shop})
	}
	applyFilled(t, c, "shop-data", "shop-data.yaml", shopSettings{"HOSTS": strings.Join(slices.Sorted(maps.Keys(shops)), ".test ") + ".test"})
	c.Kubectl("-n", "shop-data", "wait", "--for=condition=Ready", "--timeout=3m", "pod", "--all")
	c.Kubectl("-n", "edit", "rollout", "status", "--timeout=3m", "deployment/checkout")
	requests := c.Audit()

	t.Run("a healthy shop under traffic", func(t *testing.T) {
		c := c.For(t)
		harness.Eventually(t, 3*time.Minute, func() error {
			if log := c.Kubectl("-n", "well", "logs", "--tail=200", "-l", "app=checkout"); strings.Count(log, "deadlock detected") < 6 {
				return fmt.Errorf("its ordinary errors have not yet repeated:\n%s", log)
			}
			return nil
		})
		got := trace(t, c, urlOf("well"))
		if got.Exit != 0 || slices.ContainsFunc(got.Hops, func(hop finding.Hop) bool { return hop.State != finding.HopOK }) || len(got.Hops) < 9 {
			t.Error(got.Result)
		}
		if scan := c.Scan("-n", "well"); scan.Exit != 0 {
			t.Error(scan.Result)
		}
	})

	t.Run("what reading shows", func(t *testing.T) {
		c := c.For(t)
		c.Kubectl("-n", "edit", "patch", "configmap", "checkout-config", "--field-manager=kubectl-edit", "-p", `{"data": {"PAYMENT_MODE": "sandbox"}}`)
		c.Kubectl("-n", "edit", "rollout", "restart", "deployment/checkout")
		ui := openUI(t, c).See("● live")
		for _, fault := range []struct{ shop, hop, cause, step string }{
			{"port", "Service checkout", "sends traffic to port 80, which its pods do not serve", "Is the port that it aims at closed?"},
			{"loopback", "Deployment checkout", "listens on port 8080 only at localhost", "Does it listen only on localhost?"},
			{"mode", "Deployment checkout", "unknown mode sandbox", "requests got 503"},
			{"db-port", "Deployment checkout", "a port that Service db does not have", "Steps"},
			{"edit", "ConfigMap checkout-config", "checkout-config", "Steps"},
		} {
			traceInUI(ui, fault.shop).See("> FAIL "+fault.hop, fault.cause).Press(enter).See("› Guide", fault.step, fault.cause)
			goTo(ui, "dashboard")
		}
		for range 14 {
			if err := faults.Expect(c.Scan("-n", "flap").Findings, []string{"readiness-flapping Deployment/checkout warning"}); err != nil {
				t.Error(err)
			}
		}
	})

	t.Run("a snapshot holds the ready pods' logs", func(t *testing.T) {
		c, file := c.For(t), t.TempDir()+"/shop.tar.gz"
		c.Podmend("snapshot", file)
		if err := faults.Expect(trace(t, c, "--from", file, urlOf("mode")).Findings, []string{"serving-errors Deployment/checkout critical ~sandbox"}); err != nil {
			t.Error(err)
		}
	})

	t.Run("nothing is sent without a confirmation", func(t *testing.T) {
		c := c.For(t)
		harness.WriteSafety(t)
		for _, flags := range [][]string{{"--active"}, {"--active", "--yes", "--read-only"}} {
			if got := c.Podmend(append([]string{"trace", urlOf("well")}, flags...)...); got.Exit != 2 {
				t.Errorf("%v: %s", flags, got)
			}
		}
		traceInUI(openUI(t, c).See("● live"), "well").See("x test live").Press("x").See("Type yes").Press("no", enter).See("not confirmed")
		wantNoWrites(t, requests())
		if sent := tunnels(requests()); len(sent) > 0 {
			t.Errorf("podmend sent: %+v", sent)
		}
	})

	t.Run("what a live test shows", func(t *testing.T) {
		c := c.For(t)
		if got := trace(t, c, urlOf("well"), "--active", "--yes"); got.Exit != 0 || !strings.Contains(got.Stdout, "0 of 5 lost") {
			t.Error(got.Result)
		}
		if len(tunnels(requests())) == 0 {
			t.Error("the audit log shows no check, so its silence before proved nothing")
		}
		ui := openUI(t, c).See("● live")
		agree(t, traceInUI(ui, "slow").See("x test live").Press("x"), "yes").See("checkout is throttled at its CPU limit of 50m", "> FAIL Deployment checkout")
	})

	t.Run("a caller with no shell", func(t *testing.T) {
		c := c.For(t)
		harness.WriteSafety(t)
		c.Kubectl("-n", "db-port", "set", "env", "deployment/checkout", "PATH=/none", "DB_PORT=5432")
		c.Kubectl("-n", "db-port", "rollout", "status", "--timeout=2m", "deployment/checkout")
		c.Kubectl("-n", "db-port", "wait", "--for=jsonpath={.status.replicas}=1", "deployment/checkout")
		test, debuggers := []string{"-n", "db-port", "deploy/checkout", "--active", "--yes"}, func() string {
			return jsonPath(c, "db-port", "pods", "..ephemeralContainers[*].name")
		}
		if got := trace(t, c, test...); !strings.Contains(got.Stderr, "has no tools to test with") || debuggers() != "" {
			t.Error(got.Result)
		}
		got := trace(t, c, append(test, "--debug-image", harness.Image)...)
		if !regexp.MustCompile(`:5432 from checkout-\S+: answers`).MatchString(got.Stdout) || debuggers() != "podmend-debug-1" {
			t.Error(got.Result)
		}
	})

	t.Run("a fix is proven by a request", func(t *testing.T) {
		c := c.For(t)
		harness.WriteSafety(t)
		for shop, id := range map[string]string{"port": "service-port-mismatch:port/Service/checkout", "slow": "cpu-throttled:slow/Deployment/checkout"} {
			got := c.Podmend("fix", id, "--check", urlOf(shop), "--yes", "--wait", "4m")
			if got.Exit != 0 || !strings.Contains(got.Stdout, "Proof       GET /checkout at port 80 of Service checkout: answers") {
				t.Error(got)
			}
		}
	})

	t.Run("an IngressRoute", func(t *testing.T) { aTraceTakesTheRuleThatTraefikTakes(t, c.For(t)) })

	t.Run("a partition between nodes", func(t *testing.T) {
		c := c.For(t)
		if cut := harness.Run(t, exec.Command("ip", "-n", filepath.Base(c.Dir)+"-node1", "route", "replace", "blackhole", "10.244.2.0/24")); cut.Exit != 0 {
			t.Fatal(cut)
		}
		ui := traceInUI(openUI(t, c).See("● live"), "well")
		agree(t, ui.See("x test live").Press("x"), "yes").See("do not get through to the pods on node", "> FAIL Node")
	})
}
