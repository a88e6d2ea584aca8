package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/cluster/saved"
	"github.com/podmend/podmend/internal/state/wholefile"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/triage"
)

func newSnapshot(flags *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "snapshot FILE.tar.gz",
		Short: "Record the cluster or a node, redacted, for --from",
		Long: "Record the cluster's objects and the logs of failing pods, with secrets hidden. A scan of the file\n" +
			"gives the same findings as the cluster does now. For FILE, - means standard output.\n" +
			"On a terminal, podmend asks before it replaces a file. It never replaces its own input.",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := flags.mayReplace(command, args[0]); err != nil {
				return err
			}
			opened, err := flags.openLoggedIn(command.Context())
			if err != nil {
				return err
			}
			state, err := triage.Record(command.Context(), opened.source, flags.library(command.ErrOrStderr()))
			if err = errors.Join(err, blindness(state)); err != nil {
				return err
			}
			var written saved.Written
			if err := writeTo(args[0], command.OutOrStdout(), func(w io.Writer) (err error) {
				written, err = saved.Write(w, state.View, state.Needs)
				return err
			}); err != nil {
				return fmt.Errorf("writing %s: %w", args[0], err)
			}
			recorded := phrase.Count(written.Objects, "object") + " and " + phrase.Count(written.Logs, "log")
			if state.View.OfHost() {
				recorded = phrase.Count(written.Files, "file") + " of node " + report.Line(state.View.Host().Name)
			}
			command.PrintErrf("Recorded %s. Read them with: podmend --from %s\n", recorded, shell.Quote(args[0]))
			for _, gap := range report.New(state.View, nil, state.Needs).Gaps() {
				command.PrintErrln(report.Line(gap))
			}
			return nil
		},
	}
	command.Flags().BoolVar(&flags.onHost, "host", false, "Record this node, as podmend host reads it, in place of the cluster")
	flags.bindRoot(command)
	return command
}

// mayReplace refuses to write over what the command reads. On a terminal it asks before any other file is replaced.
func (g *globals) mayReplace(command *cobra.Command, name string) error {
	file, err := os.Stat(name)
	if name == "-" || err != nil || !file.Mode().IsRegular() {
		return nil //nolint:nilerr // nothing is there to lose, and writing will report a bad path
	}
	if g.reads(file) {
		return fmt.Errorf("%s is this command's own input; name another file", name)
	}
	return console(command).MayReplace(command.Context(), name)
}

// reads reports whether a file is the kubeconfig, or what --from names, or lies in that folder.
func (g *globals) reads(file fs.FileInfo) (found bool) {
	if g.from == "-" {
		input, err := os.Stdin.Stat()
		found = err == nil && os.SameFile(input, file)
	}
	inputs := g.kube.Files()
	if g.root != "" {
		inputs = append(inputs, g.root)
	}
	if g.from != "" && g.from != "-" {
		inputs = append(inputs, g.from)
	}
	for _, input := range inputs {
		input, _ = filepath.EvalSymlinks(input)
		_ = filepath.WalkDir(input, func(path string, _ fs.DirEntry, _ error) error {
			other, err := os.Stat(path)
			found = found || err == nil && os.SameFile(other, file)
			return nil
		})
	}
	return found
}

func writeTo(name string, stdout io.Writer, write func(io.Writer) error) error {
	if name == "-" {
		return write(stdout)
	}
	return wholefile.Write(name, write)
}
