package main

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/internal/cli"
	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/state/mutes"
	"github.com/podmend/podmend/internal/state/settings"
	"github.com/podmend/podmend/internal/triage"
)

func newMute(flags *globals) *cobra.Command {
	var span time.Duration
	command := &cobra.Command{
		Use:   "mute [FINDING]",
		Short: "Set a known finding aside for a while, or list the mutes",
		Long: "A muted finding is still shown, but it comes last and does not make scan exit 1.\n" +
			"The mute is kept on this machine, for this cluster. It does not hold while the finding is more severe than it is now.",
		Example: "  podmend mute pdb-blocks-drain:shop/PodDisruptionBudget/db --for 72h",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			store, err := muteStore()
			switch {
			case err != nil:
				return err
			case len(args) == 0:
				return listMutes(command.OutOrStdout(), store)
			case span < time.Second:
				return errors.New("--for takes a time to come, such as 30m or 8h")
			}
			return flags.mute(command, store, args[0], span)
		},
	}
	command.Flags().DurationVar(&span, "for", mutes.Usual, "How long the mute lasts")
	flags.completeFinding(command)
	flags.bindHostMute(command)
	return command
}

func (g *globals) mute(command *cobra.Command, store *mutes.Store, id string, span time.Duration) error {
	state, err := g.diagnose(command)
	if err != nil {
		return err
	}
	found, ok := state.Finding(id)
	if !ok {
		return errors.Join(state.Blind(), cli.NoSuchFinding(id, state.Findings))
	}
	mute := mutes.Of(state.View.Identity, found, time.Now().Add(span))
	if err := store.Add(mute, time.Now()); err != nil {
		return err
	}
	_, err = fmt.Fprintln(command.OutOrStdout(), report.Line("Muted until "+mute.Until.Format(time.RFC3339)+": "+found.Summary))
	return err
}

func newUnmute(flags *globals) *cobra.Command {
	command := &cobra.Command{
		Use: "unmute FINDING", Short: "End a finding's mute",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("unmute takes one finding's id, as `podmend mute` lists it")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			store, err := muteStore()
			if err != nil {
				return err
			}
			opened, err := flags.open(command.Context())
			if err != nil {
				return err
			}
			had, err := store.Remove(opened.identity, args[0], time.Now())
			if err != nil {
				return err
			}
			news := "Unmuted " + args[0] + "."
			if !had {
				news = args[0] + " is not muted on " + opened.identity.Context + ". `podmend mute` lists what is."
			}
			_, err = fmt.Fprintln(command.OutOrStdout(), report.Line(news))
			return err
		},
	}
	flags.completeFinding(command)
	flags.bindHostMute(command)
	return command
}

func (g *globals) bindHostMute(command *cobra.Command) {
	command.Flags().BoolVar(&g.onHost, "host", false, "The finding is one that podmend host makes on this node")
}

func listMutes(out io.Writer, store *mutes.Store) error {
	list, err := store.Read(time.Now())
	if err != nil {
		return err
	}
	if len(list) == 0 {
		_, err = fmt.Fprintln(out, "Nothing is muted.")
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "CONTEXT\tUNTIL\tFINDING")
	for _, mute := range list {
		fmt.Fprintf(table, "%s\t%s\t%s\n", report.Line(mute.Context), mute.Until.Format(time.RFC3339), report.Line(mute.Finding))
	}
	return table.Flush()
}

func muteStore() (*mutes.Store, error) {
	folder, err := settings.StateFolder()
	return mutes.In(folder), err
}

// withMutes marks a diagnosis's muted findings. Mutes that cannot be read hide nothing, so they are only a warning.
func withMutes(state triage.State, warnings io.Writer) triage.State {
	store, err := muteStore()
	if err != nil {
		return state // with no home, nothing was ever muted
	}
	list, err := store.Read(time.Now())
	if err != nil {
		fmt.Fprintln(warnings, "podmend:", report.Line(err.Error()))
	}
	state.Findings = list.Apply(state.View.Identity, state.Findings)
	return state
}
