package labs_test

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/podmend/podmend/internal/cluster/host/local"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/labs/casework"
)

// A desk holds what each of a lab's commands prints.
type desk struct {
	places  []casework.Place
	outputs [][]string
}

func deskOf(ctx context.Context, places []casework.Place) desk {
	d := desk{places: places}
	for _, place := range places {
		d.outputs = append(d.outputs, place.Lines(ctx))
	}
	return d
}

// atEveryDesk stages each built-in lab, and reads all its places.
func atEveryDesk(t *testing.T, work func(*testing.T, *labs.Lab, desk)) {
	for _, lab := range builtin(t).All() {
		if !lab.OnHost() {
			onPractice(t, lab.ID, lab, func(d fixture) {
				work(d.T, lab, deskOf(d.Context(), lab.Places(d.session.Source(), d.session.State().View)))
			})
			continue
		}
		t.Run(lab.ID, func(t *testing.T) {
			folder := lab.HostFolder(t.TempDir())
			if err := lab.StageHost(folder, time.Now()); err != nil {
				t.Fatal(err)
			}
			source := must(local.Folder(t.Context(), folder, time.Time{}))
			work(t, lab, deskOf(t.Context(), lab.Places(source, source.Store().View())))
		})
	}
}

// seeds are enough to put the right cause in every position.
const seeds = 24

func TestEveryLabsScore(t *testing.T) {
	atEveryDesk(t, func(t *testing.T, lab *labs.Lab, d desk) {
		if len(lab.Diagnosis) != len(lab.Causes) {
			t.Fatalf("it has %d causes, and %d to diagnose", len(lab.Causes), len(lab.Diagnosis))
		}
		if task := d.solve(t, lab.Begin(0)); task.Score().Points != task.Score().Of {
			t.Errorf("the right answers score %s", task.Score())
		}
		for seed := range uint64(seeds) {
			for _, always := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, math.MaxInt} {
				if task := d.repeat(lab.Begin(seed), always); task.Score().Passes() {
					t.Fatalf("always taking the choice at %d passes, with %s", always, task.Score())
				}
			}
		}
	})
}

func (d desk) solve(t *testing.T, task *labs.Task) *labs.Task {
	for task.Case.Stage() != casework.Closed {
		fault := task.Case.Current().Fault
		at := slices.IndexFunc(d.outputs, func(lines []string) bool { return fault.In(lines) >= 0 })
		if at < 0 {
			t.Fatalf("no output holds the line %s", fault.Line)
		}
		t.Logf("%s: %s", d.places[at].Command, d.outputs[at][fault.In(d.outputs[at])])
		task.Case.Look(d.places[at], d.outputs[at])
		task.Case.Pick(d.places[at], d.outputs[at], fault.In(d.outputs[at]))
		task.Case.Name(slices.IndexFunc(task.Case.Current().Choices, func(c casework.LookAlike) bool { return c.Cause == fault.Cause }))
	}
	return task
}

// repeat answers every question with the choice at one position, or with the last where there are fewer.
func (d desk) repeat(task *labs.Task, position int) *labs.Task {
	const presses = 20
	at := min(position, len(d.places)-1)
	for range presses {
		switch task.Case.Stage() {
		case casework.Looking:
			task.Case.Look(d.places[at], d.outputs[at])
			task.Case.Pick(d.places[at], d.outputs[at], min(position, len(d.outputs[at])-1))
		case casework.Naming:
			task.Case.Name(min(position, len(task.Case.Current().Choices)-1))
		case casework.Closed:
		}
	}
	return task
}

func TestAnExamsSeedDecidesItsFaults(t *testing.T) {
	ids := func(seed uint64) (ids []string) {
		var causes []string
		for _, lab := range must(builtin(t).Exam(8, seed)).Labs() {
			if slices.Contains(causes, lab.Causes[0]) || !lab.Real() {
				t.Errorf("seed %d draws %s after %v", seed, lab.ID, ids)
			}
			ids, causes = append(ids, lab.ID), append(causes, lab.Causes[0])
		}
		return ids
	}
	if first, again, other := ids(1), ids(1), ids(2); !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Errorf("seed 1 draws %v and %v, and seed 2 %v", first, again, other)
	}
	if _, err := builtin(t).Exam(9, 1); err == nil {
		t.Error("nine faults are accepted")
	}
}
