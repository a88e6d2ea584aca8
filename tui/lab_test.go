package tui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/labs/casework"
)

// choose moves down to the row that holds some text.
func (d *driver) choose(text string) *driver {
	d.t.Helper()
	for d.see(text).press("g"); !strings.Contains(d.selected(), text); {
		before := d.ui.View()
		if d.press("down"); d.ui.View() == before {
			d.t.Fatalf("no row holds %q:\n%s", text, before)
		}
	}
	return d
}

// pickLine runs a command of the diagnosis, and picks the first line that holds some text.
func (d *driver) pickLine(command, line string) *driver {
	d.t.Helper()
	return d.choose(command).press("enter").see("this line decides it").press("/", line, "enter", "enter")
}

func TestALabHasTheStudentFindTheCause(t *testing.T) {
	t.Parallel()
	with := setup{lab: "thumbnailer", stateDir: t.TempDir()}
	session(t, with, func(d *driver) {
		cause := d.ui.cluster.state.Findings[0]
		d.see("A container dies without a word", "× to do Name the cause").lack("Hint").press("h").see("Hint 1 of")
		d.press("esc").resize(160, 45).see("Problems", "for you to find").lack(cause.Summary, cause.Headline, "memory limit")
		d.press("f").see("give the cause away").press("enter").see("Where would you look?").lack("OOM")
		d.choose("--previous").press("enter").see("this line decides it").press("enter").see("Nothing in this output", "Tries left: 2")
		d.press("esc").pickLine("describe pod", "OOMKilled").see("What is the cause?", "That line decides it")
		d.choose("liveness probe").press("enter").see("× Exit code 137 fits both").lack("Now repair it")
		d.choose("outgrows").press("enter").see("Now repair it", "The deciding line 1 of 2", "The cause 0 of 2", "Hints -1")
		d.press("enter").see(cause.Headline).press("f").see("Type yes").press("tab", "ctrl+u", "512Mi", "enter").agree("yes")
		d.see("Lab repaired").press("B").see("NOT PASSED", "scores 1 of 5", "Debrief", "would have found it", "✓ done")
	})
	saved := must(labs.ProgressIn(with.stateDir).Read())["thumbnailer"]
	if saved.Solved.IsZero() || saved.Hints != 1 || saved.Score != (casework.Score{Points: 1, Of: 5}) {
		t.Errorf("saved %+v", saved)
	}
}

func TestOneKeyOverAndOverSolvesNoLab(t *testing.T) {
	t.Parallel()
	for _, key := range []string{"enter", "1", "2", "f"} {
		session(t, setup{lab: "orders"}, func(d *driver) {
			d.press("enter").press(slices.Repeat([]string{key}, 20)...).wantNoWrites()
			if task := d.ui.lesson.task(); task.Score().Points > 0 && task.Case.Answers()[0].FoundLine() || task.Score().Passes() {
				t.Errorf("%s scores %s", key, task.Score())
			}
		})
	}
}

func TestAStudentWhoRunsOutOfTriesIsShownTheLine(t *testing.T) {
	t.Parallel()
	session(t, setup{lab: "checkout"}, func(d *driver) {
		d.press("enter", "enter").see("READY").press("enter", "enter", "enter").see("No tries are left", "describe service checkout", "app=check-out")
	})
}

func TestNoGuideOpensBeforeTheCauseIsNamed(t *testing.T) {
	t.Parallel()
	session(t, setup{lab: "accounts"}, func(d *driver) {
		d.goTo("pod accounts").press("w").see("Where would you look?").press("esc", "l").see("DATABASE_URL").lack("▶")
		d.press("L", "keeps restarting", "enter", "w").see("shows this symptom").press("enter").see("Where would you look?")
	})
}

func TestALabThatStatesNoDiagnosisAsksForTheCauseAlone(t *testing.T) {
	t.Parallel()
	session(t, setup{lab: "storefront", change: func(lab *labs.Lab) { lab.Diagnosis = nil }}, func(d *driver) {
		d.wait(2 * time.Second).press("enter").see("What is the cause?").choose("A ConfigMap is missing").press("enter").see("The cause 2 of 2")
	})
}

func examOf(ids ...string) *labs.Exam {
	catalogue, _ := labs.Load()
	for seed := uint64(0); ; seed++ {
		exam := must(catalogue.Exam(len(ids), seed))
		if slices.EqualFunc(exam.Labs(), ids, func(lab *labs.Lab, id string) bool { return lab.ID == id }) {
			exam.Limit = 10 * time.Minute
			return exam
		}
	}
}

func TestAnExamTellsNothingUntilTimeIsUp(t *testing.T) {
	t.Parallel()
	exam := examOf("thumbnailer", "checkout")
	session(t, setup{exam: exam}, func(d *driver) {
		d.see("10 minutes left", "task 1 of 2").press("h").lack("Hint")
		d.press("enter").pickLine("describe pod", "OOMKilled").see("You picked").lack("decides it.")
		d.choose("outgrows").press("enter").see("Now repair it").lack("2 of 2")
		d.goTo("deployment thumbnailer").press("a", "roll back", "enter").agree("yes").see("Task 1 is repaired")
		d.press("B", "tab").see("task 2 of 2").press("enter", "enter").see("READY").press("enter").see("What is the cause?")
		d.choose("wrong port").press("enter").see("Now repair it").lack("would still list")
		d.press("enter").see("Task 2").lack("Task 1", "Its selector matches no pod")
		d.wait(10*time.Minute).see("Time is up", "NOT PASSED", "10 of 20", "Debrief").lack("left")
	})
	if took := exam.Ended.Sub(exam.Began); took != exam.Limit {
		t.Errorf("it took %s", took)
	}
}
