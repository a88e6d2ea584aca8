package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/kubeconfig"
)

// globals are the flags that every command shares.
type globals struct {
	kube       kubeconfig.Flags
	readOnly   bool
	from       string
	now        time.Time
	guides     []string
	kinds      []string
	labFolders []string
	logFile    string
	logs       cluster.LogPolicy
	// onHost is set by a command that reads a node itself: this machine, or the files below root.
	onHost bool
	root   string
	// beyondNamespace is set by a command whose -n only says where a name is: all namespaces are watched, if that is allowed.
	beyondNamespace bool
}

func (g *globals) bind(root *cobra.Command) {
	set := root.PersistentFlags()
	set.BoolVar(&g.readOnly, "read-only", false, "Refuse every request that could change the cluster")
	set.StringVar(&g.from, "from", "", "Read a saved cluster from `PATH`: a file, a folder, a .tar.gz, or - for standard input")
	set.TimeVar(&g.now, "now", time.Time{}, []string{time.RFC3339},
		"Set a saved cluster's clock, as `RFC3339` (default: the moment of capture)")
	set.StringArrayVar(&g.guides, "guides", nil, "Also load the guides in `DIR`; may be repeated")
	set.StringSliceVar(&g.kinds, "kinds", nil, "Also read these `KINDS`, such as policyreports, that are otherwise passed over")
	set.StringArrayVar(&g.labFolders, "labs", nil, "Also load the labs in `DIR`; may be repeated")
	set.Func("logs", "Read the logs of `WHICH` ready pods: failing (none), sample, or all (default: sample; all of a saved cluster)",
		g.setLogs)
	set.StringVar(&g.logFile, "log-file", "", "Append a debug log to `PATH`")
	root.PersistentPreRunE = g.startLog

	set.StringVar(&g.kube.Path, clientcmd.RecommendedConfigPathFlag, "", "Path to the kubeconfig file")
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	names.ContextOverrideFlags.Namespace.Description = "Look at this namespace only (default: all)"
	names.Timeout.Description = "How long the server may stay silent, such as 30s; 0 means 10s"
	clientcmd.BindOverrideFlags(&g.kube.Overrides, set, names)
	set.BoolP("all-namespaces", "A", false, "Accepted as in kubectl; all namespaces are the default")
	_ = set.MarkHidden("all-namespaces")
}

func (g *globals) setLogs(value string) error {
	g.logs = cluster.LogPolicy(value)
	if !slices.Contains([]cluster.LogPolicy{cluster.FailingLogs, cluster.SampledLogs, cluster.AllLogs}, g.logs) {
		return errors.New("it takes failing, sample or all")
	}
	return nil
}

// watched gives the one namespace to watch, or "" for all.
func (g *globals) watched(flags kubeconfig.Flags) string {
	if g.beyondNamespace {
		return ""
	}
	return flags.Overrides.Context.Namespace
}

// bindFormat adds -o, and checks its value before the command runs. The first format is the default.
func bindFormat(command *cobra.Command, formats ...string) *string {
	choices := strings.Join(formats[:len(formats)-1], ", ") + " or " + formats[len(formats)-1]
	format := command.Flags().StringP("output", "o", formats[0], "Print as `FORMAT`: "+choices)
	_ = command.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	command.PreRunE = func(*cobra.Command, []string) error {
		if !slices.Contains(formats, *format) {
			return fmt.Errorf("-o takes %s, not %q", choices, *format)
		}
		return nil
	}
	return format
}
