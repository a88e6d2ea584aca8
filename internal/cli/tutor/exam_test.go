package tutor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/labs/casework"
)

func TestAnExamsResultIsPrintedAndSaved(t *testing.T) {
	catalogue, _ := labs.Load()
	exam, err := catalogue.Exam(2, 7)
	if err != nil {
		t.Fatal(err)
	}
	exam.Student, exam.Limit, exam.Began = "Kim <b>", 20*time.Minute, time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)
	first := exam.Tasks[0]
	first.Case.Pick(casework.Place{Command: "kubectl get pods"}, []string{"NAME"}, 0)
	first.Case.Name(len(first.Case.Current().Choices) - 1)
	first.Repaired = exam.Began.Add(3 * time.Minute)
	exam.End(exam.Began.Add(time.Hour))

	var out strings.Builder
	folder := t.TempDir()
	if err := (Tutor{Out: &out, StateFolder: folder}).HandIn(exam, "v1"); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(filepath.Join(folder, "exams", "exam-20260301-090000.md"))
	if err != nil || !strings.HasPrefix(out.String(), string(saved)) {
		t.Fatalf("saved %s (%v), and printed %s", saved, err, out.String())
	}
	for _, want := range []string{
		"Kim &lt;b&gt;", "**not passed**, with 5 of 20", "20m0s of 20m0s", "--seed 7 --faults 2",
		"Picked: `NAME`, from `kubectl get pods`", "Named: None of these", "5 of 5, after 3m0s", "0 of 5, not repaired",
	} {
		if !strings.Contains(string(saved), want) {
			t.Errorf("no %q in:\n%s", want, saved)
		}
	}
}
