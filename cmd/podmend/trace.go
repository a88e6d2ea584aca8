package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/internal/cli"
	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/triage"
)

func newTrace(flags *globals) *cobra.Command {
	var (
		format  *string
		request cli.TraceRequest
	)
	command := &cobra.Command{
		Use:   "trace TARGET",
		Short: "Follow a URL down to its pods and what they call",
		Long: "Follow a URL, a host name or Kind/name down to its pods and what they call, and print each hop and the findings on\n" +
			"the way. It only reads, unless --active is given. -n says where the target's name is; the path may leave that namespace.\n" +
			"Exit 0: nothing above info. 1: findings. 2: podmend could not look, or nothing serves TARGET.",
		Example: "  podmend trace https://shop.example.com/checkout\n  podmend trace -n shop svc/checkout --active",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("trace takes one target: a URL, a host name, or Kind/name")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			request.Target, request.Namespace = args[0], flags.kube.Overrides.Context.Namespace
			trace, err := flags.trace(command, request)
			if err != nil {
				return err
			}
			findings := withMutes(trace.State, command.ErrOrStderr()).Findings
			result := report.New(trace.View, findings, trace.Needs).Traced(trace.View, trace.Target.Text, trace.Path)
			if err := result.Write(command.OutOrStdout(), report.Format(*format)); err != nil || !result.Failing() {
				return err
			}
			return exitCode(1)
		},
	}
	format = bindFormat(command, report.Formats()...)
	set := command.Flags()
	set.BoolVar(&request.Active, "active", false, "Also test each hop live, after a preview and a confirmation")
	set.BoolVar(&request.Yes, "yes", false, "Run the active checks without asking")
	set.StringVar(&request.Context, "confirm", "", "Name the `CONTEXT`, as --yes needs on a protected one")
	set.StringVar(&request.DebugImage, "debug-image", "", "Where a caller has no shell, add a debug container of this `IMAGE` to test from")
	return command
}

func (g *globals) trace(command *cobra.Command, request cli.TraceRequest) (triage.Trace, error) {
	switch {
	case !request.Active && (request.Yes || request.DebugImage != ""):
		return triage.Trace{}, errors.New("--yes and --debug-image are for active checks, so they need --active")
	case request.Active && g.from != "":
		return triage.Trace{}, errors.New("a saved cluster cannot be tested live: leave out --active or --from")
	}
	g.beyondNamespace = true
	opened, err := g.openLoggedIn(command.Context())
	if err != nil {
		return triage.Trace{}, err
	}
	mender := &cli.Mender{
		// The dialogue goes beside the report, which a script may be reading.
		Console: &cli.Console{In: os.Stdin, Out: command.ErrOrStderr(), Err: command.ErrOrStderr()},
		Session: triage.New(opened.source, g.library(command.ErrOrStderr())), Identity: opened.identity, Policy: opened.policy,
	}
	if request.Active {
		if mender.Runner, err = opened.runner(0); err != nil {
			return triage.Trace{}, err
		}
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop)
	return mender.Trace(ctx, request)
}
