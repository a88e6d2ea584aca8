package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/internal/cli/postmortem"
	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/state/settings"
	"github.com/podmend/podmend/internal/state/walks"
)

func newReport(flags *globals) *cobra.Command {
	var since time.Duration
	command := &cobra.Command{
		Use:   "report [FINDING]...",
		Short: "Print the first draft of a post-mortem, in Markdown",
		Long: "Print one report of an incident: what you diagnosed and fixed with podmend on this cluster, and what still fails.\n" +
			"With the ids of findings, it covers only those.",
		Example: "  podmend report --since 3h > incident.md",
		RunE: func(command *cobra.Command, ids []string) error {
			if since <= 0 {
				return errors.New("--since takes a time such as 3h")
			}
			incident, err := flags.incident(command, time.Now().Add(-since))
			if err != nil {
				return err
			}
			if len(ids) > 0 {
				incident = narrowed(incident, ids)
			}
			if incident.Empty() {
				nothing := fmt.Errorf("there is nothing to report of the last %s; --since looks further back", since)
				return cmp.Or(incident.Present.Blind(), nothing)
			}
			_, err = io.WriteString(command.OutOrStdout(), incident.Report())
			return err
		},
	}
	command.Flags().DurationVar(&since, "since", postmortem.Shift, "How far back the incident reaches")
	flags.completeFinding(command)
	return command
}

// incident gathers what is known of the cluster. What cannot be read is a warning, since the rest still makes a draft.
func (g *globals) incident(command *cobra.Command, since time.Time) (postmortem.Incident, error) {
	state, err := g.diagnose(command)
	if err != nil {
		return postmortem.Incident{}, err
	}
	incident, on := postmortem.Incident{Present: withMutes(state, command.ErrOrStderr()), Since: since}, state.View.Identity
	var walksErr, journalErr error
	if folder, err := settings.StateFolder(); err == nil {
		incident.Walks, walksErr = walks.In(folder).Load()
		incident.Journal, journalErr = journalEntries()
	}
	for _, err := range []error{state.Blind(), walksErr, journalErr} {
		if err != nil {
			fmt.Fprintln(command.ErrOrStderr(), "podmend: the report may be incomplete:", report.Line(err.Error()))
		}
	}
	incident.Walks = postmortem.WalksSince(incident.Walks, on, since)
	incident.Journal = slices.DeleteFunc(incident.Journal, func(e fixes.Entry) bool {
		return e.Context != on.Context || e.Server != on.Server
	})
	return incident, nil
}

// narrowed keeps only what concerns some findings.
func narrowed(in postmortem.Incident, ids []string) postmortem.Incident {
	in.Walks = slices.DeleteFunc(in.Walks, func(walk *walks.Record) bool {
		return walk.Finding == nil || !slices.Contains(ids, walk.Finding.ID)
	})
	in.Journal = slices.DeleteFunc(in.Journal, func(entry fixes.Entry) bool { return !slices.Contains(ids, entry.Finding) })
	var named []finding.Finding
	for _, found := range in.Present.Findings {
		if found.Muted = false; slices.Contains(ids, found.ID) {
			named = append(named, found)
		}
	}
	in.Present.Findings = named
	return in
}
