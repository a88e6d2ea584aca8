package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/podmend/podmend/internal/cli"
	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/cli/tutor"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/state/settings"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/triage"
)

func newLab(flags *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "lab",
		Short: "List training labs, and stage one on your cluster",
		Long: "A lab is a fault to find and mend. `podmend demo LAB` runs one on the built-in practice cluster.\n" +
			"These commands stage one on your own cluster, where you may mend it with kubectl.\n" +
			"A control-plane lab is a folder of a node's files instead, which you mend with your editor.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(newLabList(flags), newLabStart(flags), newLabCheck(flags), newLabStop(flags), newLabExam(flags),
		flags.labCommand("show LAB", "Print a lab's briefing and goals", func(_ *cobra.Command, t tutor.Tutor, lab *labs.Lab) error {
			t.Brief(lab)
			return nil
		}),
		flags.labCommand("hint LAB", "Print one more of a lab's hints", func(_ *cobra.Command, t tutor.Tutor, lab *labs.Lab) error {
			t.Hint(lab)
			return nil
		}))
	return command
}

func newLabList(flags *globals) *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List the labs, easiest first, with your progress", Args: cobra.NoArgs}
	format := bindFormat(command, "text", "json")
	command.RunE = func(command *cobra.Command, _ []string) error {
		all := flags.labs(command.ErrOrStderr()).All()
		if *format == "json" {
			return tutorFor(command).Encode(all)
		}
		return tutorFor(command).List(all)
	}
	return command
}

func newLabStart(flags *globals) *cobra.Command {
	var request tutor.Request
	command := flags.labCommand("start LAB", "Stage a lab on your cluster, in a namespace of its own",
		func(command *cobra.Command, t tutor.Tutor, lab *labs.Lab) error {
			if lab.OnHost() {
				return t.StartHost(lab, request)
			}
			if request.Image == "" || strings.ContainsAny(request.Image, " \t\n") {
				return fmt.Errorf("--image takes the name of a BusyBox image, not %q", request.Image)
			}
			start := func(ctx context.Context, mender *cli.Mender) error { return t.Start(ctx, mender, lab, request) }
			return flags.stage(command, lab, start)
		})
	command.Flags().StringVar(&request.Image, "image", labs.DefaultImage, "The BusyBox `IMAGE` that the lab's pods run")
	bindStaging(command, &request)
	return command
}

func newLabStop(flags *globals) *cobra.Command {
	var request tutor.Request
	const short = "Remove a staged lab's namespace, or its practice host"
	command := flags.labCommand("stop [LAB]", short, func(command *cobra.Command, t tutor.Tutor, lab *labs.Lab) error {
		if lab.OnHost() {
			return t.StopHost(command.Context(), console(command), lab, request)
		}
		return flags.stage(command, lab, func(ctx context.Context, mender *cli.Mender) error { return t.Stop(ctx, mender, lab, request) })
	})
	bindStaging(command, &request)
	return command
}

func bindStaging(command *cobra.Command, request *tutor.Request) {
	bindConsent(command, &request.Consent)
	command.Flags().Lookup("dry-run").Usage = "Show the steps, but write nothing"
	command.Flags().DurationVar(&request.Wait, "wait", 3*time.Minute, "How long the cluster may take")
}

func newLabCheck(flags *globals) *cobra.Command {
	var wait time.Duration
	command := flags.labCommand("check [LAB]", "Check a staged lab; exit 0 once it is repaired, else 1",
		func(command *cobra.Command, t tutor.Tutor, lab *labs.Lab) error {
			err := flags.checkLab(command, t, lab, wait)
			if errors.Is(err, tutor.ErrNotRepaired) {
				return exitCode(1)
			}
			return err
		})
	command.Flags().DurationVar(&wait, "wait", 0, "How long to wait for a repair to take effect")
	return command
}

func (g *globals) checkLab(command *cobra.Command, t tutor.Tutor, lab *labs.Lab, wait time.Duration) error {
	if lab.OnHost() {
		return t.CheckHost(command.Context(), lab, g.library(command.ErrOrStderr()))
	}
	if err := g.enter(lab); err != nil {
		return err
	}
	opened, err := g.openLoggedIn(command.Context())
	if err != nil {
		return err
	}
	return t.Check(command.Context(), triage.New(opened.source, g.library(command.ErrOrStderr())), lab, wait)
}

// labCommand makes a command about one lab. If its usage says [LAB], that defaults to the one that is staged.
func (g *globals) labCommand(use, short string, run func(*cobra.Command, tutor.Tutor, *labs.Lab) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, ValidArgsFunction: completeLabs(g),
		Args: func(command *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 0 && !strings.Contains(use, "[") {
				return fmt.Errorf("%s takes one lab's id, as `podmend lab list` prints it", command.Name())
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			lab, err := g.chooseLab(command, args)
			if err != nil {
				return err
			}
			t := tutorFor(command)
			return run(command, t, lab.In(lab.HostFolder(t.StateFolder)))
		},
	}
}

var errSavedLab = errors.New("a lab needs a live cluster: leave out --from")

func (g *globals) chooseLab(command *cobra.Command, args []string) (*labs.Lab, error) {
	catalogue := g.labs(command.ErrOrStderr())
	if len(args) > 0 {
		return catalogue.Find(args[0])
	}
	if g.from != "" {
		return nil, errSavedLab
	}
	var staged *labs.Lab
	opened, err := g.openLoggedIn(command.Context())
	if err == nil {
		staged, err = tutor.Staged(command.Context(), opened.source, catalogue.All())
	}
	t := tutorFor(command)
	hosts := slices.DeleteFunc(slices.Clone(catalogue.All()), func(lab *labs.Lab) bool { return !t.HostStaged(lab) })
	switch {
	case err == nil || len(hosts) == 0 || errors.Is(err, tutor.ErrSeveral):
		return staged, err
	case len(hosts) > 1:
		return nil, fmt.Errorf("%w, such as %s", tutor.ErrSeveral, hosts[0].ID)
	}
	return hosts[0], nil
}

// enterHost points podmend at a lab's practice host, which it writes if it is not there yet.
func (g *globals) enterHost(command *cobra.Command, lab *labs.Lab) (*labs.Lab, error) {
	t := tutorFor(command)
	if g.onHost, g.root = true, lab.HostFolder(t.StateFolder); t.HostStaged(lab) {
		return lab.In(g.root), nil
	}
	return lab.In(g.root), t.StageHost(lab)
}

// enter points the connection flags at a lab's namespace.
func (g *globals) enter(lab *labs.Lab) error {
	if g.from != "" {
		return errSavedLab
	}
	g.kube = g.kube.InNamespace(lab.Namespace())
	return tutor.RequireReal(lab)
}

func (g *globals) stage(command *cobra.Command, lab *labs.Lab, run func(context.Context, *cli.Mender) error) error {
	if err := g.enter(lab); err != nil {
		return err
	}
	if err := g.mend(command, run); !errors.Is(err, cli.ErrDryRun) {
		return err
	}
	return nil
}

// labs loads the labs, and tells warnings of those that it had to leave out.
func (g *globals) labs(warnings io.Writer) *labs.Catalogue {
	catalogue, mistakes := labs.Load(append(settings.LabFolders(), g.labFolders...)...)
	for _, mistake := range append(mistakes, catalogue.CheckCauses(g.library(io.Discard))...) {
		fmt.Fprintln(warnings, "podmend:", report.Line(mistake.Error()))
	}
	return catalogue
}

func completeLabs(flags *globals) cobra.CompletionFunc {
	return completing(func(_ context.Context, _ *cobra.Command, args []string) (ids []string) {
		if len(args) > 0 {
			return nil
		}
		for _, lab := range flags.labs(io.Discard).All() {
			ids = append(ids, cobra.CompletionWithDesc(lab.ID, report.Line(lab.Title)))
		}
		return ids
	})
}

// labProgress gives the student's progress. Without a home it cannot be read or saved, and says so then.
func labProgress() labs.Progress {
	folder, _ := settings.StateFolder()
	return labs.ProgressIn(folder)
}

func tutorFor(command *cobra.Command) tutor.Tutor {
	t := tutor.Tutor{Out: command.OutOrStdout(), Err: command.ErrOrStderr(), Progress: labProgress()}
	t.StateFolder, _ = settings.StateFolder()
	for _, name := range []string{"labs", "guides", "kubeconfig", "context"} {
		values, err := command.Flags().GetStringArray(name)
		if err != nil && command.Flags().Changed(name) {
			values = []string{command.Flag(name).Value.String()}
		}
		for _, value := range values {
			t.Flags += " --" + name + " " + shell.Quote(value)
		}
	}
	return t
}
