// Package kubeconfig turns kubectl's connection flags into a client configuration.
package kubeconfig

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	_ "k8s.io/client-go/plugin/pkg/client/auth" // auth-provider: oidc, and what to use in place of gcp and azure
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// Flags hold kubectl's connection flags.
type Flags struct {
	// Path is --kubeconfig.
	Path      string
	Overrides clientcmd.ConfigOverrides
}

// Connection is a way to reach a cluster.
type Connection struct {
	Config *rest.Config
	// Context is empty when flags alone, or a pod's service account, make the connection.
	Context string
	// Namespace is -n, or the context's, or "default".
	Namespace string
}

// InContext gives the flags for another context. The server, namespace and credentials that were
// given for this one stay behind, so that a token never reaches a cluster that it was not meant for.
func (f Flags) InContext(name string) Flags {
	next := Flags{Path: f.Path, Overrides: clientcmd.ConfigOverrides{CurrentContext: name, Timeout: f.Overrides.Timeout}}
	// Impersonation stays: dropping it would widen what the user can do.
	was, user := &f.Overrides.AuthInfo, &next.Overrides.AuthInfo
	user.Impersonate, user.ImpersonateUID, user.ImpersonateGroups = was.Impersonate, was.ImpersonateUID, was.ImpersonateGroups
	return next
}

// InNamespace gives the same flags with another -n.
func (f Flags) InNamespace(name string) Flags {
	f.Overrides.Context.Namespace = name
	return f
}

// Unlike kubectl's, this loader never prompts for a password and never falls back to localhost:8080.
func (f Flags) loader() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = f.Path, nil
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &f.Overrides)
}

// Files lists where the kubeconfig is looked for.
func (f Flags) Files() []string { return f.loader().ConfigAccess().GetLoadingPrecedence() }

// File names the file that the context's cluster comes from, else the first that exists. It is empty if none does.
func (f Flags) File() string {
	merged, _ := f.loader().RawConfig()
	files := f.Files()
	if context := merged.Contexts[cmp.Or(f.Overrides.CurrentContext, merged.CurrentContext)]; context != nil {
		files = slices.Insert(files, 0, cmp.Or(merged.Clusters[context.Cluster], &api.Cluster{}).LocationOfOrigin)
	}
	for _, file := range files {
		if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
			absolute, _ := filepath.Abs(file)
			return absolute
		}
	}
	return ""
}

// Contexts lists the kubeconfig's contexts, sorted. It is empty if the kubeconfig cannot be read.
func (f Flags) Contexts() []string {
	file, _ := f.loader().RawConfig()
	return slices.Sorted(maps.Keys(file.Contexts))
}

// Resolve reads the kubeconfig. It sends nothing.
func (f Flags) Resolve() (Connection, error) {
	loader := f.loader()
	file, err := loader.RawConfig()
	if err != nil {
		return Connection{}, fmt.Errorf("cannot read the kubeconfig: %w", err)
	}
	name := cmp.Or(f.Overrides.CurrentContext, file.CurrentContext)
	known := strings.Join(slices.Sorted(maps.Keys(file.Contexts)), ", ")
	if name != "" && known != "" && file.Contexts[name] == nil {
		return Connection{}, fmt.Errorf("the kubeconfig has no context %q; it has %s", name, known)
	}
	config, err := loader.ClientConfig()
	switch {
	case err == nil:
	case known == "" && f.Overrides.ClusterInfo.Server == "":
		return Connection{}, fmt.Errorf("no kubeconfig with a context was found (looked in %s); name one with --kubeconfig or KUBECONFIG",
			strings.Join(f.Files(), ", "))
	case clientcmd.IsEmptyConfig(err) && name == "":
		return Connection{}, fmt.Errorf("the kubeconfig has no current context; choose one with --context: %s", known)
	case clientcmd.IsEmptyConfig(err):
		return Connection{}, fmt.Errorf("the kubeconfig names no server for context %q", name)
	default:
		return Connection{}, fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	config.WarningHandler = rest.NoWarnings{}
	namespace, _, err := loader.Namespace()
	return Connection{Config: config, Context: name, Namespace: namespace}, err
}
