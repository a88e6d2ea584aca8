//go:build cluster

package cluster_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/podmend/podmend/test/harness"
)

// accountWith makes a ServiceAccount that holds only these roles from docs/rbac, and gives its token.
// binding is clusterrolebinding, or rolebinding for the shop alone.
func accountWith(c *harness.Cluster, name, binding string, roles ...string) string {
	c.Kubectl("apply", "-f", filepath.Join(harness.Root(), "docs", "rbac"))
	c.Kubectl("-n", "shop", "create", "serviceaccount", name)
	for _, role := range roles {
		c.Kubectl("-n", "shop", "create", binding, name+"-"+role, "--clusterrole", role, "--serviceaccount", "shop:"+name)
	}
	return strings.TrimSpace(c.Kubectl("-n", "shop", "create", "token", name))
}

// editedKubeconfig gives the path of a changed copy of the cluster's kubeconfig.
func editedKubeconfig(t *testing.T, c *harness.Cluster, edit func(*api.Context, *api.AuthInfo)) string {
	config, err := clientcmd.LoadFromFile(c.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	context := config.Contexts[c.Context]
	edit(context, config.AuthInfos[context.AuthInfo])
	file := filepath.Join(t.TempDir(), "kubeconfig")
	if err := clientcmd.WriteToFile(*config, file); err != nil {
		t.Fatal(err)
	}
	return file
}

func checkLeastToRead(t *testing.T, c *harness.Cluster) {
	token := accountWith(c, "reader", "clusterrolebinding", "podmend-read")
	scan := c.Scan("--token", token)
	if wantShopFindings(t, scan); !maps.Equal(unseenOf(scan), map[string]string{"secrets": "forbidden"}) {
		t.Errorf("unseen: %v", scan.Unseen)
	}
	if scan := c.Scan("--token", accountWith(c, "names", "clusterrolebinding", "podmend-read", "podmend-secret-names")); len(scan.Unseen) > 0 {
		t.Errorf("unseen: %v", scan.Unseen)
	}

	requests := c.Audit()
	result := c.Podmend("--token", token, "fix", "insufficient-resources:shop/Deployment/reports", "--set", "cpu=10m", "--yes")
	if result.Exit != 2 || !strings.Contains(result.Stderr, "may not patch deployments") || len(harness.Writes(requests())) > 0 {
		t.Error(result)
	}
}

func checkLeastToFix(t *testing.T, c *harness.Cluster) {
	token := accountWith(c, "mender", "clusterrolebinding", "podmend-read", "podmend-fix")
	for _, args := range [][]string{
		{"fix", "insufficient-resources:shop/Deployment/reports", "--set", "cpu=10m", "--yes"},
		{"undo", "--yes"},
	} {
		if result := c.Podmend(append(args, "--token", token)...); result.Exit != 0 {
			t.Fatal(result)
		}
	}
}

func checkOneNamespace(t *testing.T, c *harness.Cluster) {
	token := accountWith(c, "tenant", "rolebinding", "podmend-read")
	inShop := editedKubeconfig(t, c, func(context *api.Context, user *api.AuthInfo) { context.Namespace, user.Token = "shop", token })
	scan := c.Scan("--kubeconfig", inShop)
	if wantShopFindings(t, scan); unseenOf(scan)["nodes"] != "forbidden" || unseenOf(scan)["other namespaces"] != "forbidden" {
		t.Errorf("unseen: %v", scan.Unseen)
	}
	if result := c.Podmend("scan", "--kubeconfig", inShop); !strings.Contains(result.Stdout, "only shop is shown") {
		t.Error(result)
	}
	if result := c.Podmend("scan", "--token", token); result.Exit != 2 || !strings.Contains(result.Stderr, "forbidden") || !strings.Contains(result.Stderr, "-n") {
		t.Errorf("with no namespace to fall back to: %s", result)
	}
}

func checkCredentialPlugin(t *testing.T, c *harness.Cluster) {
	with := func(script string) string {
		return editedKubeconfig(t, c, func(_ *api.Context, user *api.AuthInfo) {
			*user = api.AuthInfo{Exec: &api.ExecConfig{APIVersion: "client.authentication.k8s.io/v1beta1", Command: "sh", Args: []string{"-c", script}}}
		})
	}
	wantShopFindings(t, c.Scan("--kubeconfig", with(fmt.Sprintf(
		`echo '{"apiVersion":"client.authentication.k8s.io/v1beta1","kind":"ExecCredential","status":{"token":%q}}'`, c.Config.BearerToken))))
	if result := c.Podmend("scan", "--kubeconfig", with("sleep 600")); result.Exit != 2 || !strings.Contains(result.Stderr, "credential plugin sh gave no answer") {
		t.Error(result)
	}
}

func checkReadOnly(t *testing.T, c *harness.Cluster) {
	fix := []string{"fix", "insufficient-resources:shop/Deployment/reports", "--set", "cpu=10m", "--yes"}
	requests := c.Audit()
	refused := []harness.Result{c.Podmend(append(fix, "--read-only")...)}

	settings := filepath.Join(c.Home, "config", "podmend", "settings.yaml")
	_ = os.MkdirAll(filepath.Dir(settings), 0o700)
	if err := os.WriteFile(settings, []byte("version: 1\ncontexts: [{name: "+c.Context+", readOnly: true}]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	defer os.Remove(settings)
	for _, result := range append(refused, c.Podmend(fix...), c.Podmend(append(fix, "--read-only=false")...)) {
		if result.Exit != 2 || !strings.Contains(result.Stderr, "read-only") {
			t.Error(result)
		}
	}
	wantShopFindings(t, c.Scan())
	if seen := requests(); len(seen) == 0 || len(harness.Writes(seen)) > 0 {
		t.Errorf("of %d requests, these write: %v", len(seen), harness.Writes(seen))
	}
}

func checkCompletion(t *testing.T, c *harness.Cluster) {
	for typed, want := range map[string]string{
		"scan --context ": c.Context + "\n",
		"scan -n ":        "\nshop\n",
		"fix ":            "app-error:shop/Deployment/orders\t",
		"fix insufficient-resources:shop/Deployment/reports --fix ": "set-resources\t",
	} {
		harness.Eventually(t, time.Minute, func() error { // completion gives up early on a busy machine
			if result := c.Podmend(append([]string{"__complete"}, strings.Split(typed, " ")...)...); !strings.Contains(result.Stdout, want) {
				return fmt.Errorf("after %q: %s", typed, result)
			}
			return nil
		})
	}
}
