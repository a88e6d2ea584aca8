package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/internal/changes"
	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/triage"
)

func newChanges(flags *globals) *cobra.Command {
	var format *string
	var since string
	var routine bool
	command := &cobra.Command{
		Use:   "changes [KIND/NAME]",
		Short: "List what changed, newest first",
		Long: "List rollouts, Helm revisions, writes to ConfigMaps, Secrets and routing, scaling, changes to nodes and podmend's own\n" +
			"fixes, newest first. KIND/NAME keeps those on one object and on what it uses. Times are in UTC.\n" +
			"Exit 0: it looked. 2: podmend could not look.",
		Example:           "  podmend changes --since 3h\n  podmend changes -n shop deploy/checkout",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			start, err := parseSince(since)
			if err != nil {
				return err
			}
			view, err := flags.viewForChanges(command.Context())
			if err != nil {
				return err
			}
			window := changes.Window{From: start(view.Now()).Truncate(time.Second)}
			if window.From.After(view.Now()) {
				return fmt.Errorf("--since %s is later than the cluster's clock, %s", since, view.Now().UTC().Format(time.RFC3339))
			}
			if view.Mode == cluster.Saved {
				window.To = view.Now()
			}
			journal, unread := journalEntries()
			own := fixes.Timeline(view, journal)
			var objects []finding.Ref
			if len(args) > 0 {
				if objects, err = changes.Named(view, args[0], own); err != nil {
					return err
				}
			}
			timeline := report.NewTimeline(view, changes.Timeline(view, objects, window, own), window.From, routine)
			if unread != nil {
				timeline.Unseen = append(timeline.Unseen, finding.Unseen{What: "podmend's own fixes", Why: unread.Error()})
			}
			return timeline.Write(command.OutOrStdout(), report.Format(*format))
		},
	}
	format = bindFormat(command, "text", "json")
	command.Flags().StringVar(&since, "since", "1h", "Go back this `SPAN`, such as 30m, 6h or 2d, or to a time in RFC3339")
	command.Flags().BoolVar(&routine, "routine", false, "Also list routine writes, such as new labels and leader elections")
	return command
}

// parseSince gives the start of the window for a cluster's clock.
func parseSince(text string) (func(now time.Time) time.Time, error) {
	if moment, err := time.Parse(time.RFC3339, text); err == nil {
		return func(time.Time) time.Time { return moment }, nil
	}
	span, err := time.ParseDuration(text)
	if count, inDays := strings.CutSuffix(text, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(count, 10, 16)
		span = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || span <= 0 {
		return nil, fmt.Errorf("--since takes a span such as 30m, 6h or 2d, or a time such as 2026-01-31T02:00:00Z, not %q", text)
	}
	return func(now time.Time) time.Time { return now.Add(-span) }, nil
}

// viewForChanges waits for the lists that the timeline is read from. It walks no guide, and so reads no log.
func (g *globals) viewForChanges(ctx context.Context) (*cluster.View, error) {
	opened, err := g.openLoggedIn(ctx)
	if err != nil {
		return nil, err
	}
	if opened.source.Store().View().OfHost() {
		return nil, fmt.Errorf("%s holds a saved host, which has no timeline; read it with podmend host --from", g.from)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go opened.source.Run(ctx)
	store := opened.source.Store()
	view := store.View()
	for ; changes.Loading(view); view = store.View() {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(50 * time.Millisecond): // each view costs more than the wait, while pages arrive
		}
	}
	if err := view.CheckNamespace(); err != nil || changes.Readable(view) {
		return view, err
	}
	if err := blindness(triage.State{View: view}); err != nil && view.Mode != cluster.Saved {
		return nil, err
	}
	return nil, fmt.Errorf("%s: no workloads, settings, Services or nodes could be read, so no change can be told", view.Server)
}
