package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/internal/cli"
	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/host/local"
	"github.com/podmend/podmend/internal/state/settings"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/triage"
)

// machineRoot is where this machine's own files are. Tests give it a folder.
var machineRoot = "/"

func newHost(flags *globals) *cobra.Command {
	var (
		format *string
		wait   time.Duration
		ui     bool
	)
	command := &cobra.Command{
		Use:   "host",
		Short: "Diagnose this node, with no API server",
		Long: "Diagnose this node from its own files, logs and container runtime, and walk the way to the API server.\n" +
			"It only reads. Run it as root: without, it says what it could not read, and carries on.\n" +
			"Exit 0: nothing above info. 1: findings. 2: podmend could not look.",
		Example: "  sudo podmend host\n  sudo podmend host --wait 5m\n  podmend host --root /mnt/node",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			flags.onHost = true
			if ui {
				return flags.runUI(command, "")
			}
			return flags.runHost(command, report.Format(*format), wait)
		},
	}
	format = bindFormat(command, report.Formats()...)
	flags.bindRoot(command)
	command.Flags().DurationVar(&wait, "wait", 0, "Go on watching for this long, until what you mend holds")
	command.Flags().BoolVar(&ui, "ui", false, "Open the terminal UI on the node")
	command.MarkFlagsMutuallyExclusive("ui", "wait")
	command.MarkFlagsMutuallyExclusive("ui", "output")
	return command
}

func (g *globals) bindRoot(command *cobra.Command) {
	command.Flags().Func("root", "Read a node's mounted or copied files below `DIR`, and nothing else", func(folder string) error {
		if g.root, g.onHost = folder, true; folder == "" {
			return errors.New("it takes a folder") // an unset variable must not mean this machine
		}
		return nil
	})
	_ = command.MarkFlagDirname("root")
}

// openHost opens --root, or else this machine.
func (g *globals) openHost(ctx context.Context) (opened *target, err error) {
	var source *local.Source
	switch {
	case g.root != "":
		source, err = local.Folder(ctx, g.root, g.now)
	case !g.now.IsZero():
		err = errors.New("--now sets the clock of a node's saved files, so it needs --root or --from")
	default:
		source, err = local.Machine(ctx, machineRoot, g.kube)
	}
	if err != nil {
		return nil, err
	}
	return &target{source: source, identity: source.Store().View().Identity, policy: settings.Policy{ReadOnly: true}}, nil
}

func (g *globals) runHost(command *cobra.Command, format report.Format, wait time.Duration) error {
	if wait > 0 && (g.from != "" || !g.now.IsZero()) {
		return errors.New("--wait watches for a change, so it cannot go with --from or --now")
	}
	opened, err := g.open(command.Context())
	if err != nil {
		return err
	}
	if !opened.source.Store().View().OfHost() {
		return fmt.Errorf("%s holds a cluster, and no saved host; read it with podmend scan --from", g.from)
	}
	library := g.library(command.ErrOrStderr())
	if wait == 0 {
		state, err := triage.Once(command.Context(), opened.source, library)
		if err != nil {
			return err
		}
		err = writeReport(command.OutOrStdout(), withMutes(state, command.ErrOrStderr()), format, nil)
		if errors.Is(err, exitCode(1)) && format == report.Text && g.from == "" && g.now.IsZero() {
			command.PrintErrln("To watch until your repair holds: podmend host --wait 5m" + g.rootFlag())
		}
		return err
	}

	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// The dialogue goes beside the report, of which a script gets only the last.
	mender := &cli.Mender{Console: &cli.Console{Out: command.ErrOrStderr(), Err: command.ErrOrStderr()},
		Session: triage.New(opened.source, library)}
	err = mender.WatchHost(ctx, wait, func(state triage.State) error {
		if format != report.Text {
			return nil
		}
		return reportOf(state).Write(command.OutOrStdout(), format)
	})
	if format != report.Text {
		err = errors.Join(err, reportOf(mender.Session.State()).Write(command.OutOrStdout(), format))
	}
	if errors.Is(err, cli.ErrUnproven) {
		return exitCode(1)
	}
	return err
}

func (g *globals) rootFlag() string {
	if g.root == "" {
		return ""
	}
	return " --root " + shell.Quote(g.root)
}

// kubeconfigError is a kubeconfig that leads to no server.
type kubeconfigError struct{ error }

// whyUnconnected gives the walk to an API server that a command could not use. It is nil if that is not why it failed.
func (g *globals) whyUnconnected(ctx context.Context, view *cluster.View, failure error) *report.Connection {
	_, noKubeconfig := errors.AsType[kubeconfigError](failure)
	if !noKubeconfig && (failure == nil || view == nil || view.Connection.Problem == "") {
		return nil
	}
	state, err := triage.Once(ctx, local.Connection(ctx, g.kube), g.library(io.Discard))
	if err != nil {
		return nil
	}
	return reportOf(state).Unconnected()
}

// explained adds a walk to the error that it explains, and says where to go on.
func explained(failure error, walk *report.Connection) error {
	switch {
	case walk == nil:
		return failure
	case local.IsNode(machineRoot):
		return fmt.Errorf("%w\n%s\nThis machine is a node. To diagnose it with no API server, run `sudo podmend host`", failure, walk)
	}
	return fmt.Errorf("%w\n%s", failure, walk)
}
