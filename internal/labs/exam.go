package labs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/labs/casework"
)

const (
	// RepairPoints is what the repair of one of an exam's tasks earns: as much as its diagnosis.
	RepairPoints = 5
	// ExamPassMark is the percentage that passes an exam. Neither diagnoses alone nor repairs alone reach it.
	ExamPassMark = 66
)

// Exam is several labs' faults on one practice cluster, against a clock.
type Exam struct {
	Student string
	// Seed decides the faults, so a class that shares one sits the same exam.
	Seed  uint64
	Limit time.Duration
	Tasks []*Task
	// Began and Ended are zero until it has.
	Began, Ended time.Time
}

// Exam draws labs with one fault each and no cause in common. It takes only those that stay within their own namespace.
func (c *Catalogue) Exam(faults int, seed uint64) (*Exam, error) {
	pool, random := slices.Clone(c.labs), rand.New(rand.NewPCG(seed, 0))
	random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	exam := &Exam{Seed: seed}
	for _, lab := range pool {
		twin := func(task *Task) bool { return len(lab.Causes) > 0 && slices.Equal(task.Causes, lab.Causes) }
		if lab.Real() && len(lab.Diagnosis) == 1 && !slices.ContainsFunc(exam.Tasks, twin) {
			rules := lab.rules()
			rules.Exam = true
			exam.Tasks = append(exam.Tasks, &Task{Lab: lab, Case: casework.New(lab.Diagnosis, rules, rand.Uint64())})
		}
	}
	const most = 8
	if most := min(len(exam.Tasks), most); faults < 1 || faults > most {
		return nil, fmt.Errorf("an exam has from 1 to %d faults, not %d", most, faults)
	}
	exam.Tasks = exam.Tasks[:faults]
	return exam, nil
}

// Labs lists those to stage.
func (e *Exam) Labs() []*Lab {
	labs := make([]*Lab, len(e.Tasks))
	for i, task := range e.Tasks {
		labs[i] = task.Lab
	}
	return labs
}

// Left gives the time that remains.
func (e *Exam) Left(now time.Time) time.Duration { return max(e.Began.Add(e.Limit).Sub(now), 0) }

// End stops the clock, unless it has stopped.
func (e *Exam) End(now time.Time) {
	if e.Ended.IsZero() {
		e.Ended = e.Began.Add(e.Limit - e.Left(now))
	}
}

// RepairScore is the part of an exam's score that a task's repair earns.
func (t *Task) RepairScore() casework.Score {
	if t.Repaired.IsZero() {
		return casework.Score{Of: RepairPoints}
	}
	return casework.Score{Points: RepairPoints, Of: RepairPoints}
}

// Score adds up the diagnoses and the repairs.
func (e *Exam) Score() (total casework.Score) {
	for _, task := range e.Tasks {
		total = total.Plus(task.Score()).Plus(task.RepairScore())
	}
	return total
}

// Passed reports whether the score reaches the pass mark.
func (e *Exam) Passed() bool { return e.Score().Percent() >= ExamPassMark }
