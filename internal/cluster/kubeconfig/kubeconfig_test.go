package kubeconfig

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const twoContexts = `
clusters: [{name: a, cluster: {server: "https://a.invalid"}}, {name: b, cluster: {server: "https://b.invalid"}}]
users: [{name: nobody, user: {}}]
contexts:
- {name: a, context: {cluster: a, user: nobody, namespace: shop}}
- {name: b, context: {cluster: b, user: nobody}}
- {name: orphan, context: {cluster: gone, user: nobody}}
`

func flagsFor(t *testing.T, text string) Flags {
	t.Helper()
	file := filepath.Join(t.TempDir(), "config")
	t.Setenv("KUBECONFIG", file)
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	if text != "" {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Flags{}
}

func TestAnUnusableKubeconfigIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "no kubeconfig",
		"clusters: [":                           "cannot read the kubeconfig",
		twoContexts:                             "no current context; choose one with --context: a, b, orphan",
		twoContexts + "current-context: c":      `no context "c"; it has a, b, orphan`,
		twoContexts + "current-context: orphan": `no server for context "orphan"`,
	} {
		if _, err := flagsFor(t, text).Resolve(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCredentialsDoNotFollowToAnotherContext(t *testing.T) {
	flags := flagsFor(t, twoContexts+"current-context: a")
	flags.Overrides.AuthInfo.Token, flags.Overrides.AuthInfo.Impersonate = "for-a", "reader"
	a, err := flags.Resolve()
	if err != nil || a.Context != "a" || a.Namespace != "shop" || a.Config.BearerToken != "for-a" {
		t.Fatalf("got %+v, %v", a, err)
	}
	b, err := flags.InContext("b").Resolve()
	if err != nil || b.Config.Host != "https://b.invalid" || b.Config.BearerToken != "" || b.Config.Impersonate.UserName != "reader" {
		t.Errorf("got %+v, %v", b, err)
	}
}
