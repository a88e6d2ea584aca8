//go:build cluster

package cluster_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/terminal"
)

const (
	enter = terminal.Enter
	esc   = terminal.Esc
	tab   = terminal.Tab
)

// openUI starts podmend in an 80x24 terminal.
func openUI(t *testing.T, c *harness.Cluster, args ...string) *terminal.Terminal {
	t.Helper()
	return terminal.Start(t, c.Command(args...), terminal.Options{})
}

// agree answers a confirmation once it is asked.
func agree(t *testing.T, ui *terminal.Terminal, word string) *terminal.Terminal {
	t.Helper()
	return ui.See("Type "+word+" and press enter").Press(word, enter)
}

// goTo chooses the first match of a query in the palette.
func goTo(ui *terminal.Terminal, query string) *terminal.Terminal {
	return ui.Press(":").See("type to search").Press(query).See("> " + query).Lose("0 matches").Press(enter).Lose("> " + query)
}

// runPod starts a busybox pod with a script, and waits until it is ready.
func runPod(c *harness.Cluster, namespace, name, script string) {
	c.Apply(namespace, fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": %q}, "spec": {"terminationGracePeriodSeconds": 0,
		"containers": [{"name": "main", "image": %q, "command": ["sh", "-c", %q]}]}}`, name, harness.Image, script))
	c.Kubectl("-n", namespace, "wait", "--for=condition=Ready", "--timeout=2m", "pod/"+name)
}

// deployScript makes a Deployment of busybox pods that run a script.
func deployScript(c *harness.Cluster, namespace, name string, replicas int, script string) {
	c.Apply(namespace, fmt.Sprintf(`{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": %[1]q}, "spec": {"replicas": %[2]d,
		"selector": {"matchLabels": {"app": %[1]q}}, "template": {"metadata": {"labels": {"app": %[1]q}}, "spec": {"terminationGracePeriodSeconds": 0,
		"containers": [{"name": "main", "image": %[3]q, "command": ["sh", "-c", %[4]q]}]}}}}`, name, replicas, harness.Image, script))
}

func jsonPath(c *harness.Cluster, namespace, object, path string) string {
	return strings.TrimSpace(c.Kubectl("-n", namespace, "get", object, "-o", "jsonpath={"+path+"}"))
}

func wantNoWrites(t *testing.T, requests []harness.Request) {
	t.Helper()
	if len(requests) == 0 {
		t.Fatal("the audit log holds none of podmend's requests, so it proves nothing")
	}
	if writes := harness.Writes(requests); len(writes) > 0 {
		t.Fatalf("podmend wrote: %+v", writes)
	}
}
