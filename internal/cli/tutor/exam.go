package tutor

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/state/wholefile"
)

// resultVersion is that of the result's layout, for an instructor's script.
const resultVersion = 1

// HandIn prints an exam's result, and saves it as a file to give to an instructor.
func (t Tutor) HandIn(exam *labs.Exam, release string) error {
	result := ExamResult(exam, release)
	fmt.Fprintln(t.Out, result)
	path := filepath.Join(t.StateFolder, "exams", exam.Began.UTC().Format("exam-20060102-150405.md"))
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), wholefile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, result)
		return err
	}))
	if err != nil {
		return fmt.Errorf("the result above was not saved: %w", err)
	}
	t.say("Saved %s", path)
	return nil
}

// ExamResult writes an exam up in Markdown.
func ExamResult(exam *labs.Exam, release string) string {
	var out strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	verdict, score := "not passed", exam.Score()
	if exam.Passed() {
		verdict = "passed"
	}
	line("# podmend exam: %s\n", report.Prose(cmp.Or(exam.Student, "unnamed")))
	line("- Result: **%s**, with %s points (%d%%; %d%% passes)", verdict, score, score.Percent(), labs.ExamPassMark)
	line("- Began: %s", exam.Began.UTC().Format(time.RFC3339))
	line("- Time: %s of %s", exam.Ended.Sub(exam.Began).Round(time.Second), exam.Limit)
	line("- The same exam: `podmend lab exam --seed %d --faults %d --time %s`", exam.Seed, len(exam.Tasks), exam.Limit)
	line("- Written by podmend %s, result format %d", report.Prose(release), resultVersion)
	for i, task := range exam.Tasks {
		line("\n## Task %d: %s (lab %s, %s)\n", i+1, report.Prose(task.Title), task.ID, task.Level)
		for _, answer := range task.Case.Answers() {
			for _, mark := range answer.Marks() {
				line("- %s: %s", mark.Step, mark.Score)
			}
			if answer.Place != "" {
				line("- Picked: %s, from %s", report.Code(cmp.Or(answer.Picked, "an empty line")), report.Code(answer.Place))
			}
			for _, at := range answer.Named {
				line("- Named: %s", report.Prose(strings.TrimSpace(answer.Choices[at].Cause+". "+answer.Choices[at].Why)))
			}
			line("- The cause was: %s.", report.Prose(answer.Cause))
		}
		repaired := "not repaired"
		if !task.Repaired.IsZero() {
			repaired = "after " + task.Repaired.Sub(exam.Began).Round(time.Second).String()
		}
		line("- The repair: %s, %s", task.RepairScore(), repaired)
	}
	return out.String()
}
