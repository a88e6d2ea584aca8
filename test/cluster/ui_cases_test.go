//go:build cluster

package cluster_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/terminal"
)

func stagedUI(t *testing.T, name string) (*harness.Cluster, *terminal.Terminal) {
	t.Helper()
	c := harness.Fresh(t, 2)
	c.Stage(name)
	return c, openUI(t, c)
}

// openProblem narrows the dashboard to one cause and opens its guide.
func openProblem(ui *terminal.Terminal, cause string) *terminal.Terminal {
	return ui.Press("/", cause, enter).See("esc clears", "enter guide").Press(enter).See("Steps", "Cause")
}

func wantHealthy(t *testing.T, c *harness.Cluster) {
	t.Helper()
	if scan := c.Scan(); scan.Exit != 0 {
		t.Fatalf("the cluster has not recovered: %s", scan.Result)
	}
}

func TestUIMendsLinkerdAndUndoes(t *testing.T) {
	harness.WriteSafety(t)
	const controller = "daemonset/myingress-ingress-nginx-controller"
	c, ui := stagedUI(t, "linkerd")
	annotations := func() string { return jsonPath(c, "default", controller, ".spec.template.metadata.annotations") }
	broken, audit := annotations(), c.Audit()

	ui.See("Linkerd").Press(enter).See("Cause", "Re-inject")
	ui.Press("1").See("skip-outbound-ports", "Type yes").Press("y", enter).See("not confirmed")
	ui.Press(esc).See("Cause")
	// Typed ahead of the question, the word counts for nothing.
	ui.Press("1", "yes", enter).See("Type yes", "nothing has been changed yet")
	wantNoWrites(t, audit())

	agree(t, ui, "yes").See("RECOVERED All has been well")
	if got := annotations(); !strings.Contains(got, "443") {
		t.Fatalf("port 443 is not skipped: %s", got)
	}
	c.Kubectl("rollout", "status", controller, "--timeout=5s")
	wantHealthy(t, c)

	agree(t, ui.Press("u").See("Undo:"), "yes").See("UNDONE")
	if got := annotations(); got != broken {
		t.Fatalf("undo left %s, want %s", got, broken)
	}
	ui.Press("H").See("undone by")
}

func TestUIMendsBothMetalLBFaults(t *testing.T) {
	harness.WriteSafety(t)
	c, ui := stagedUI(t, "metallb")
	ui.See("Its address pool covers", "calico-node")

	openProblem(ui, "lb-pool").Press("f").See("Inputs", "range")
	ui.Press(terminal.CtrlU, "10.77.0.10-10.77.0.20", enter).See("! ", "Inputs") // still holds the nodes' addresses
	agree(t, ui.Press(terminal.CtrlU, "10.77.0.200-10.77.0.210", enter), "yes").See("✓ applied")
	if pools := jsonPath(c, "metallb-system", "configmap/config", ".data.config"); !strings.Contains(pools, "10.77.0.200-10.77.0.210") {
		t.Fatalf("the pool has not moved: %s", pools)
	}
	ui.See("RECOVERED All has been well").Press(enter).See("Problems").Press(esc).Lose("esc clears")

	agree(t, openProblem(ui, "probe-timeout").Press("1"), "yes").See("RECOVERED All has been well")
	c.Kubectl("-n", "kube-system", "rollout", "status", "daemonset/calico-node", "--timeout=5s")
	wantHealthy(t, c)
}

func TestUIMendsTheCalicoDeadlock(t *testing.T) {
	harness.WriteSafety(t)
	c, ui := stagedUI(t, "calico")
	ui.See("calico-node").Until("the deadlock to be named", func() bool { return strings.Contains(c.Scan().Stdout, `"cycle"`) })
	openProblem(ui, "deadlock").See("The deadlock")
	agree(t, ui.Press("1").See("cpu: 100m"), "yes").See("RECOVERED All has been well")

	if request := jsonPath(c, "kube-system", "daemonset/calico-node", ".spec.template.spec.containers[0].resources.requests.cpu"); request != "100m" {
		t.Fatalf("calico-node asks for %s", request)
	}
	c.Kubectl("-n", "kube-system", "rollout", "status", "daemonset/calico-node", "--timeout=5s")
	harness.Eventually(t, time.Minute, func() error {
		if pods := c.Kubectl("get", "pods", "--no-headers"); strings.Count(pods, "Running") != 4 || strings.Count(pods, "\n") != 4 {
			return fmt.Errorf("want four running pods and no other:\n%s", pods)
		}
		return nil
	})
}

func TestUIMendsTheCiliumOperator(t *testing.T) {
	harness.WriteSafety(t)
	c, ui := stagedUI(t, "cilium")
	ui.See("cilium-operator", "enter guide").Press(enter).See("Cause", "Why not here?", "node-role.kubernetes.io/etcd")
	agree(t, ui.Press("1"), "yes").See("RECOVERED All has been well")

	if ready := jsonPath(c, "kube-system", "deployment/cilium-operator", ".status.readyReplicas"); ready != "2" {
		t.Fatalf("%q replicas are ready", ready)
	}
	if keys := jsonPath(c, "kube-system", "deployment/cilium-operator", ".spec.template.spec.tolerations[*].key"); len(strings.Fields(keys)) != 4 {
		t.Fatalf("want the three tolerations and one more, got %s", keys)
	}
}
