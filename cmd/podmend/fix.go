package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/internal/cli"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/state/settings"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/internal/triage"
)

func newFix(flags *globals) *cobra.Command {
	var (
		request cli.Request
		inputs  []string
		watch   bool
	)
	command := &cobra.Command{
		Use:   "fix FINDING",
		Short: "Preview, confirm, apply and verify a finding's fix",
		Long: "Preview, confirm, apply and verify a fix. FINDING is an id from `podmend scan`.\n" +
			"Exit 0: applied and recovered, or a clean dry run. 1: applied, not recovered. 2: nothing written.",
		Example: "  podmend fix oom-killed:shop/Deployment/thumbnailer --set memory=128Mi --dry-run",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("fix takes one finding's id, as `podmend scan` prints it")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) (err error) {
			if request.Wait < 0 {
				return errors.New("--wait cannot be negative")
			}
			if request.Inputs, err = parseInputs(inputs); err != nil {
				return err
			}
			request.Finding, request.Namespace = args[0], flags.kube.Overrides.Context.Namespace
			flags.beyondNamespace = request.Check != ""
			return flags.mend(command, func(ctx context.Context, mender *cli.Mender) error {
				if watch {
					return mender.Watch(ctx, request.Finding, request.Wait)
				}
				return mender.Fix(ctx, request)
			})
		},
	}
	set := command.Flags()
	set.StringVar(&request.Fix, "fix", "",
		"Run the fix with this `ID` (default: the finding's first); a destructive one needs it with --yes")
	set.StringArrayVar(&inputs, "set", nil, "Give one of the fix's inputs, as `NAME=VALUE`; may be repeated")
	set.DurationVar(&request.Wait, "wait", 2*time.Minute, "How long to wait for recovery")
	set.BoolVar(&watch, "watch", false, "Write nothing: print the manual steps, and verify a repair that you make yourself")
	set.StringVar(&request.Check, "check", "", "Test `TARGET` live first, as trace --active does, and again to prove the fix")
	bindConsent(command, &request.Consent)
	command.MarkFlagsMutuallyExclusive("check", "dry-run")
	flags.completeFix(command)
	for _, writing := range []string{"fix", "set", "yes", "dry-run", "check"} {
		command.MarkFlagsMutuallyExclusive("watch", writing)
	}
	return command
}

func parseInputs(pairs []string) (map[string]string, error) {
	inputs := map[string]string{}
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			return nil, fmt.Errorf("--set takes NAME=VALUE, not %q", pair)
		}
		inputs[name] = value
	}
	return inputs, nil
}

func bindConsent(command *cobra.Command, consent *cli.Consent) {
	set := command.Flags()
	set.BoolVar(&consent.DryRun, "dry-run", false, "Show the change and have the server try it, but write nothing")
	set.BoolVar(&consent.Yes, "yes", false, "Apply without asking")
	set.StringVar(&consent.Context, "confirm", "", "Name the `CONTEXT`, as --yes needs on a protected one")
}

func console(command *cobra.Command) *cli.Console {
	return &cli.Console{In: os.Stdin, Out: command.OutOrStdout(), Err: command.ErrOrStderr()}
}

// mend opens the cluster for a command that may write. The first signal lets it say how far it got.
func (g *globals) mend(command *cobra.Command, run func(context.Context, *cli.Mender) error) error {
	if g.from != "" {
		return errors.New("a saved cluster cannot be changed: leave out --from")
	}
	opened, err := g.openLoggedIn(command.Context())
	if err != nil {
		return err
	}
	runner, err := opened.runner(waitTimeoutOf(command))
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop)
	signal.Ignore(syscall.SIGPIPE)      // a reader that leaves must not end a fix half way
	folder, _ := settings.StateFolder() // the journal is there too
	err = run(ctx, &cli.Mender{
		Console: console(command), Runner: runner, Identity: opened.identity, Policy: opened.policy,
		Session: triage.New(opened.source, g.library(command.ErrOrStderr())), Walks: walks.In(folder), Operator: operator(),
	})
	if errors.Is(err, cli.ErrUnproven) {
		return exitCode(1)
	}
	return err
}

// runner gives what may write to the cluster, with the user's journal.
func (t *target) runner(wait time.Duration) (*fixes.Runner, error) {
	journal, err := fixes.DefaultJournal()
	if err != nil {
		return nil, err
	}
	return fixes.NewRunner(t.config, fixes.Options{
		Identity: t.identity, Journal: journal, ReadOnly: t.policy.ReadOnly, Protected: t.policy.Protected, WaitTimeout: wait,
	})
}

// waitTimeoutOf lets --wait also bound a drain's wait for a budget. Without the flag it gives the default, 0.
func waitTimeoutOf(command *cobra.Command) time.Duration {
	const least = 10 * time.Second // a controller needs a moment to take up a change
	if wait, err := command.Flags().GetDuration("wait"); err == nil {
		return max(wait, least)
	}
	return 0
}
