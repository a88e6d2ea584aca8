package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/triage"
)

func newScan(flags *globals) *cobra.Command {
	var format *string
	command := &cobra.Command{
		Use:   "scan",
		Short: "Diagnose once and print the findings",
		Long: "Diagnose once and print the findings, most urgent first.\n" +
			"Exit 0: nothing above info that is not muted. 1: findings. 2: podmend could not look.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			state, err := flags.diagnose(command)
			if err != nil {
				return explained(err, flags.whyUnconnected(command.Context(), nil, err))
			}
			if err := state.View.CheckNamespace(); err != nil {
				return err
			}
			hintAtInterrupted(command)
			walk := flags.whyUnconnected(command.Context(), state.View, blindness(state))
			return writeReport(command.OutOrStdout(), withMutes(state, command.ErrOrStderr()), report.Format(*format), walk)
		},
	}
	format = bindFormat(command, report.Formats()...)
	return command
}

func reportOf(state triage.State) report.Report {
	return report.New(state.View, state.Findings, state.Needs).OfHost(state.View, state.Parts())
}

// writeReport prints a diagnosis, and gives the command's error. The walk, if there is one, says why there is none.
func writeReport(out io.Writer, state triage.State, format report.Format, walk *report.Connection) error {
	result, blind := reportOf(state), blindness(state)
	if walk != nil {
		result.Connection = walk
	}
	// Without pods, "no problems found" would mislead a person. A script still gets its unseen.
	if blind == nil || len(state.Findings) > 0 || format == report.JSON {
		if err := result.Write(out, format); err != nil {
			return err
		}
	}
	if blind == nil && result.Failing() {
		return exitCode(1)
	}
	return explained(blind, walk)
}

// diagnose opens the cluster and diagnoses it once.
func (g *globals) diagnose(command *cobra.Command) (triage.State, error) {
	opened, err := g.openLoggedIn(command.Context())
	if err != nil {
		return triage.State{}, err
	}
	return triage.Once(command.Context(), opened.source, g.library(command.ErrOrStderr()))
}

// blindness says why podmend could not look, or gives nil.
func blindness(state triage.State) error {
	err := state.Blind()
	if err == nil || state.View.Mode == cluster.Saved || state.View.OfHost() || state.View.CheckNamespace() != nil {
		return err
	}
	return fmt.Errorf("%w\n%s", err, demoHint)
}
