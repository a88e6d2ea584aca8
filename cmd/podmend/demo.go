package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster/live"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/tui"
)

func newDemo(flags *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "demo [LAB]",
		Short: "Open the UI on a simulated practice cluster",
		Long: "Open the UI on a simulated cluster, with no kubeconfig and no network.\n" +
			"It holds five documented faults, or else the lab that is named: see `podmend lab list`.",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeLabs(flags),
		RunE:              flags.runDemo,
	}
}

func (g *globals) runDemo(cmd *cobra.Command, args []string) error {
	options, library, err := g.uiOptions()
	if err != nil {
		return err
	}
	if len(args) == 1 {
		if options.Lab, err = g.labs(cmd.ErrOrStderr()).Find(args[0]); err != nil {
			return err
		}
		if options.Lab.OnHost() {
			return g.runUI(cmd, options.Lab.ID)
		}
	}
	return g.practise(cmd.Context(), options, library, options.Lab)
}

// practise opens the UI on a practice cluster with the faults of some labs.
func (g *globals) practise(ctx context.Context, options tui.Options, library *guides.Library, staged ...*labs.Lab) error {
	if g.from != "" {
		return errors.New("the practice cluster is built in; to open a saved one, run podmend --from " + g.from)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	practice, err := labs.Practice(ctx, staged...)
	if err != nil {
		return err
	}
	go func() {
		defer utilruntime.HandleCrash()
		practice.Run(ctx)
	}()

	journal := fixes.MemoryJournal()
	options.Open = func(wanted tui.Target) (shown tui.Cluster, err error) {
		t := &target{config: practice.Config(), identity: practice.Identity()}
		t.identity.Namespace = wanted.Namespace
		if t.policy.ReadOnly = g.readOnly; g.readOnly {
			t.config = live.ReadOnly(t.config)
		}
		t.config = live.Logged(t.config)
		if t.source, err = live.New(t.config, live.Options{Identity: t.identity}); err != nil {
			return shown, err
		}
		shown, err = t.forUI(library, journal)
		shown.Practice = practice
		return shown, err
	}
	if options.Cluster, err = options.Open(tui.Target{Namespace: g.kube.Overrides.Context.Namespace}); err != nil {
		return err
	}
	return tui.Run(ctx, options)
}
