package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/internal/cluster"
)

const crashingDump = "../../internal/cluster/saved/testdata/dump.txt"

// podmend runs a command line with no kubeconfig and no settings. It gives what was printed and the exit code.
func podmend(t *testing.T, args ...string) (string, exitCode) {
	t.Helper()
	return podmendIn(t, t.TempDir(), args...)
}

// podmendIn is podmend with a state folder that outlasts one command.
func podmendIn(t *testing.T, state string, args ...string) (string, exitCode) {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("XDG_STATE_HOME", state)
	t.Setenv("KUBECONFIG", os.DevNull)
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	var out bytes.Buffer
	root := newRoot("podmend", args...)
	root.SetOut(&out)
	root.SetErr(&out)
	err, code := root.ExecuteContext(t.Context()), exitCode(0)
	if err != nil && !errors.As(err, &code) {
		return out.String() + err.Error(), 2
	}
	return out.String(), code
}

func fileOf(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "cluster.yaml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestScanExitCodes(t *testing.T) {
	finished := fileOf(t, "{apiVersion: v1, kind: Pod, metadata: {name: done}, status: {phase: Succeeded}}")
	noPods := fileOf(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: alone}}")
	twoTeams := fileOf(t, `
{apiVersion: v1, kind: Pod, metadata: {name: done, namespace: shop}, status: {phase: Succeeded}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: metrics}}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.metrics.k8s.io, creationTimestamp: "2026-12-25T07:00:00Z"}
spec: {group: metrics.k8s.io, service: {namespace: metrics, name: server}}
status:
  conditions: [{type: Available, status: "False", reason: ServiceNotFound, lastTransitionTime: "2026-12-25T07:00:00Z"}]
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: newest, namespace: shop, creationTimestamp: "2026-12-25T08:00:00Z"}}`)
	for _, c := range []struct {
		args string
		code exitCode
		says string
	}{
		{"--from " + finished, 0, "No problems found"},
		{"--from " + crashingDump, 1, "fatal: café is closed"},
		{"--from " + crashingDump + " -o json --now 2026-12-25T08:10:00Z", 1, `"time": "2026-12-25T08:10:00Z"`},
		{"--from " + twoTeams + " -n shop", 0, "namespace shop"},
		{"--from " + twoTeams, 1, "apiservice-unavailable"},
		{"--from " + twoTeams + " -n shpo", 2, "there is no namespace shpo; did you mean shop?"},
		{"--from " + twoTeams + " -n billing -o json", 2, "there is no namespace billing; there are metrics, shop"},
		{"--from " + twoTeams + " -n metrics", 2, "in namespace metrics"},
		{"--from " + noPods, 0, "pods"},
		{"--from absent.yaml", 2, "absent.yaml: no such file"},
		{"-o yaml", 2, "-o takes text, json or markdown"},
		{"--now 2026-12-25T08:10:00Z", 2, "needs --from"},
		{"--read-only", 2, "podmend demo"},
	} {
		if out, code := podmend(t, strings.Fields("scan "+c.args)...); code != c.code || !strings.Contains(out, c.says) {
			t.Errorf("scan %s: want exit %d and %q, got %d:\n%s", c.args, c.code, c.says, code, out)
		}
	}
}

func TestASnapshotScansAsItsSourceDoes(t *testing.T) {
	file := filepath.Join(t.TempDir(), "cluster.tar.gz")
	if out, code := podmend(t, "snapshot", file, "--from", crashingDump); code != 0 {
		t.Fatal(out)
	}
	want, _ := podmend(t, "scan", "-o", "json", "--from", crashingDump)
	if got, _ := podmend(t, "scan", "-o", "json", "--from", file); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	if out, code := podmend(t, "snapshot", filepath.Dir(file), "--from", crashingDump); code != 2 || !strings.Contains(out, "not a plain file") {
		t.Errorf("onto a folder: exit %d: %s", code, out)
	}
}

func TestASnapshotNeverReplacesItsInput(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: done}, status: {phase: Succeeded}}"
	input := fileOf(t, pod)
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(filepath.Dir(input), link); err != nil {
		t.Fatal(err)
	}
	for _, source := range [][]string{{"--from", input}, {"--from", filepath.Dir(input)}, {"--from", link}, {"--kubeconfig", input}} {
		out, code := podmend(t, append([]string{"snapshot", input}, source...)...)
		if text, _ := os.ReadFile(input); code != 2 || !strings.Contains(out, "own input") || string(text) != pod {
			t.Errorf("%s: exit %d: %s", source, code, out)
		}
	}
}

func TestTheReadRoleHasEveryWatchedKindButSecrets(t *testing.T) {
	var role rbacv1.ClusterRole
	text, err := os.ReadFile("../../docs/rbac/read.yaml")
	if err = errors.Join(err, yaml.UnmarshalStrict(text, &role)); err != nil {
		t.Fatal(err)
	}
	for _, kind := range cluster.Kinds() {
		granted := slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool {
			return rule.APIGroups[0] == kind.Resource.Group && slices.Contains(rule.Resources, kind.Resource.Resource) &&
				slices.Equal(rule.Verbs, []string{"get", "list", "watch"})
		})
		if granted != (kind != cluster.Secrets.Kind) {
			t.Errorf("%s: granted is %v", kind.Name, granted)
		}
	}
}
