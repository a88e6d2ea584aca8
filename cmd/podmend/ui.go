package main

import (
	"cmp"
	"context"
	"os"
	"os/user"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster/host/local"
	"github.com/podmend/podmend/internal/cluster/kubeconfig"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/state/settings"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/tui"
)

// bindUI makes the root command open the UI.
func bindUI(root *cobra.Command, flags *globals) {
	lab := root.Flags().String("lab", "", "Open the staged lab `LAB` with its diagnosis hidden")
	_ = root.RegisterFlagCompletionFunc("lab", completeLabs(flags))
	root.RunE = func(cmd *cobra.Command, _ []string) error { return flags.runUI(cmd, *lab) }
}

func (g *globals) runUI(cmd *cobra.Command, lab string) error {
	options, library, err := g.uiOptions()
	if err != nil {
		return err
	}
	if lab != "" {
		if options.Lab, err = g.labs(cmd.ErrOrStderr()).Find(lab); err != nil {
			return err
		}
		if options.Lab.OnHost() {
			options.Lab, err = g.enterHost(cmd, options.Lab)
		} else {
			err = g.enter(options.Lab)
		}
		if err != nil {
			return err
		}
	}
	first, err := g.open(cmd.Context())
	if err == nil && first.source.Store().View().OfHost() {
		err = triage.State{View: first.source.Store().View()}.Blind()
	}
	if err != nil {
		return explained(err, g.whyUnconnected(cmd.Context(), nil, err))
	}
	journal := fixes.OpenJournal(options.StateDir)
	if options.Cluster, err = first.forUI(library, journal); err != nil {
		return err
	}
	if g.from == "" && lab == "" && !g.onHost {
		options.Cluster.Outage = outage(g.kube, library)
		options.Contexts = g.kube.Contexts()
		options.Open = func(wanted tui.Target) (tui.Cluster, error) {
			kube := g.kube
			if wanted.Context != first.identity.Context {
				kube = kube.InContext(wanted.Context)
			}
			next, err := g.openLive(kube.InNamespace(wanted.Namespace))
			if err != nil {
				return tui.Cluster{}, err
			}
			shown, err := next.forUI(library, journal)
			shown.Outage = outage(kube, library)
			return shown, err
		}
	}
	return tui.Run(cmd.Context(), options)
}

// outage lets the UI walk the way to a cluster's API server and, on a node, diagnose that node.
func outage(kube kubeconfig.Flags, library *guides.Library) *tui.Outage {
	return &tui.Outage{
		Connect: func(ctx context.Context) (triage.State, error) {
			return triage.Once(ctx, local.Connection(ctx, kube), library)
		},
		OnNode: func() bool { return local.IsNode(machineRoot) },
		Host: func(ctx context.Context) (tui.Cluster, error) {
			source, err := local.Machine(ctx, machineRoot, kube)
			if err != nil {
				return tui.Cluster{}, err
			}
			return tui.Cluster{Session: triage.New(source, library)}, nil
		},
	}
}

// operator is who reports say did things.
func operator() string {
	if current, err := user.Current(); err == nil {
		return cmp.Or(os.Getenv("SUDO_USER"), current.Username)
	}
	return os.Getenv("USER")
}

// uiOptions gives all that the UI needs besides a cluster.
func (g *globals) uiOptions() (tui.Options, *guides.Library, error) {
	options := tui.Options{Operator: operator()}
	var err error
	options.StateDir, err = settings.StateFolder()
	library, mistakes := guides.Load(g.guideFolders()...)
	for _, mistake := range mistakes {
		options.GuideMistakes = append(options.GuideMistakes, mistake.String())
	}
	return options, library, err
}

func newGuidesWalk(flags *globals) *cobra.Command {
	return &cobra.Command{
		Use: "walk", Short: "Search the guides and walk one by hand, with no cluster", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, library, err := flags.uiOptions()
			if err != nil {
				return err
			}
			options.Cluster = tui.NoCluster(library)
			return tui.Run(cmd.Context(), options)
		},
	}
}

func (t *target) forUI(library *guides.Library, journal *fixes.Journal) (shown tui.Cluster, err error) {
	shown = tui.Cluster{Session: triage.New(t.source, library), Config: t.config, Login: t.login}
	if t.config != nil {
		shown.ReadOnly, shown.Protected = t.policy.ReadOnly, t.policy.Protected
		options := fixes.Options{Identity: t.identity, Journal: journal, ReadOnly: shown.ReadOnly, Protected: shown.Protected}
		shown.Runner, err = fixes.NewRunner(t.config, options)
	}
	return shown, err
}
