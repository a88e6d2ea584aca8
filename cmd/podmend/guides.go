package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/cli/runbook"
	"github.com/podmend/podmend/internal/text/phrase"
)

func newGuides(flags *globals) *cobra.Command {
	command := &cobra.Command{Use: "guides", Short: "List, draw, lint and test guides, built-in and your own", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() }}
	command.AddCommand(newGuidesList(flags), newGuidesShow(flags), newGuidesWalk(flags), newGuidesLint(flags), newGuidesTest(flags))
	command.AddCommand(&cobra.Command{
		Use: "schema", Short: "Print the guide format's JSON Schema, for editors", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := command.OutOrStdout().Write(guides.Schema())
			return err
		},
	})
	return command
}

func newGuidesList(flags *globals) *cobra.Command {
	command := &cobra.Command{Use: "list [WORDS OR AN ERROR MESSAGE]", Short: "List the guides, or find those for a symptom"}
	output := bindFormat(command, "text", "json")
	command.RunE = func(command *cobra.Command, args []string) error {
		return runbook.List(command.OutOrStdout(), flags.library(command.ErrOrStderr()), strings.Join(args, " "), *output == "json")
	}
	return command
}

// selectGuides loads the guides, with any files among args, and gives the ids that args name.
func (g *globals) selectGuides(command *cobra.Command, args []string) (*guides.Library, []string, error) {
	g.guides = append(g.guides, runbook.Paths(g.library(io.Discard), args)...)
	library := g.library(command.ErrOrStderr())
	ids, err := runbook.Select(library, args)
	return library, ids, err
}

func completeGuides(flags *globals) cobra.CompletionFunc {
	return completing(func(context.Context, *cobra.Command, []string) (ids []string) {
		for _, match := range flags.library(io.Discard).Search("") {
			ids = append(ids, cobra.CompletionWithDesc(match.Guide, report.Line(match.Title)))
		}
		return ids
	})
}

func newGuidesShow(flags *globals) *cobra.Command {
	command := &cobra.Command{
		Use: "show GUIDE", Short: "Draw a guide's tree, given its id or file",
		Args: cobra.ExactArgs(1), ValidArgsFunction: completeGuides(flags),
	}
	output := bindFormat(command, "text", "mermaid")
	command.RunE = func(command *cobra.Command, args []string) error {
		library, ids, err := flags.selectGuides(command, args)
		for _, id := range ids {
			lines := library.Outline(id)
			if *output == "mermaid" {
				lines = library.Mermaid(id)
			}
			for _, line := range lines {
				_, err = fmt.Fprintln(command.OutOrStdout(), report.Line(line))
			}
		}
		return err
	}
	return command
}

func newGuidesLint(flags *globals) *cobra.Command {
	return &cobra.Command{
		Use: "lint [FILE OR FOLDER]...", Short: "Name the mistakes in your guides; exit 1 if there are any",
		RunE: func(command *cobra.Command, args []string) error {
			if !runbook.Lint(command.OutOrStdout(), flags.guideFolders(), args) {
				return exitCode(1)
			}
			return nil
		},
	}
}

func newGuidesTest(flags *globals) *cobra.Command {
	var given guides.Test
	command := &cobra.Command{
		Use: "test [GUIDE]...", Short: "Run guides against saved clusters; exit 1 if a cause is not as expected",
		Long:              "Runs the tests that your guides list, or with --from and --expect one given here.",
		ValidArgsFunction: completeGuides(flags),
		RunE: func(command *cobra.Command, args []string) error {
			library, ids, err := flags.selectGuides(command, args)
			if err != nil {
				return err
			}
			var tests []guides.Test
			signatures := 0
			for _, match := range library.Search("") {
				if len(args) == 0 || slices.Contains(ids, match.Guide) {
					tests = append(tests, library.Tests(match.Guide)...)
					signatures += library.Signatures(match.Guide)
				}
			}
			if given.From = flags.from; given.From != "" && len(given.Finds)+len(given.Never) > 0 {
				tests = []guides.Test{given}
			} else if len(tests)+signatures == 0 || given.From != "" || len(given.Finds)+len(given.Never) > 0 {
				return errors.New("nothing to test: list tests in a guide, or give --from with --expect or --never")
			}
			if signatures > 0 { // a guide whose examples fail is not loaded
				_, _ = fmt.Fprintln(command.OutOrStdout(), "ok    the examples of", phrase.Count(signatures, "signature"))
			}
			_, mistakes := guides.Load(flags.guideFolders()...)
			if !runbook.Test(command.Context(), command.OutOrStdout(), library, tests) || len(mistakes) > 0 {
				return exitCode(1)
			}
			return nil
		},
	}
	command.Flags().StringSliceVar(&given.Finds, "expect", nil, "a cause that must be found in --from")
	command.Flags().StringSliceVar(&given.Never, "never", nil, "a cause that must not be found in --from")
	return command
}
