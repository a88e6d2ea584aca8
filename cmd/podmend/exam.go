package main

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"
)

func newLabExam(flags *globals) *cobra.Command {
	var (
		faults  int
		seed    uint64
		limit   time.Duration
		student string
	)
	command := &cobra.Command{
		Use:   "exam",
		Short: "Diagnose and repair several random faults against a clock",
		Long: "Sit an exam on the built-in practice cluster: several random faults, one try at each answer, and no hints.\n" +
			"When it ends, the result is printed and saved as a file to hand in. Exit 0: passed. 1: not passed.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if limit < time.Second {
				return errors.New("--time takes a time such as 20m")
			}
			if !command.Flags().Changed("seed") {
				seed = rand.Uint64N(1_000_000) // short enough to read out
			}
			exam, err := flags.labs(command.ErrOrStderr()).Exam(faults, seed)
			if err != nil {
				return err
			}
			options, library, err := flags.uiOptions()
			if err != nil {
				return err
			}
			exam.Student, exam.Limit, options.Exam = cmp.Or(student, options.Operator), limit, exam
			if err := flags.practise(command.Context(), options, library, exam.Labs()...); exam.Began.IsZero() {
				return err
			}
			exam.End(time.Now())
			if err := tutorFor(command).HandIn(exam, currentVersion()); err != nil || exam.Passed() {
				return err
			}
			return exitCode(1)
		},
	}
	set := command.Flags()
	set.IntVar(&faults, "faults", 3, "How many faults to set")
	set.DurationVar(&limit, "time", 20*time.Minute, "How long the exam lasts")
	set.Uint64Var(&seed, "seed", 0, "Draw the faults by this `NUMBER`, so that a class gets the same ones (default: at random)")
	set.StringVar(&student, "name", "", "The student's `NAME` on the result (default: your login)")
	return command
}
