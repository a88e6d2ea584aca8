// Package casework is a student's diagnosis of a lab: where they look, which line they pick and which cause they name.
package casework

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// Fault is what there is to find, as a lab.yaml states it.
type Fault struct {
	// Line matches the lines that decide the case, in whichever output they stand. Without it, only the cause is asked for.
	Line  *regexp.Regexp `yaml:"line"`
	Cause string         `yaml:"cause"`
	// Not lists the causes that it could be taken for.
	Not []LookAlike `yaml:"not"`
}

// LookAlike is a wrong cause, and the reason why it is wrong.
type LookAlike struct {
	Cause string `yaml:"cause"`
	Why   string `yaml:"why"`
}

// Check says what a fault lacks.
func (f Fault) Check() error {
	switch {
	case f.Cause == "" || len(f.Not) == 0:
		return errors.New("it needs a cause, and under not at least one look-alike")
	case f.Line != nil && f.Line.MatchString(""):
		return errors.New("line matches every line")
	case slices.ContainsFunc(f.Not, func(l LookAlike) bool { return l.Cause == "" || l.Why == "" || l.Cause == f.Cause }):
		return errors.New("each look-alike needs a cause of its own, and why")
	}
	return nil
}

// Rules say how a Case is run.
type Rules struct {
	// Looks is how many places the student may open for each fault, and still earn the point for the place.
	Looks int
	// Exam allows one try at each step, and tells nothing of how it went.
	Exam bool
}

// Stage is what a Case asks for next.
type Stage int

// The stages. Looking and Naming come once for each fault.
const (
	Looking Stage = iota
	Naming
	Closed
)

// mostPicks is how many lines a student may try before the right one is shown.
const mostPicks = 3

// Answer is the student's work on one fault.
type Answer struct {
	Fault
	// Choices are the fault's cause and its look-alikes, shuffled, and then noneOfThese. The right one has no Why.
	Choices []LookAlike
	// Named holds the positions of the choices that were tried, in order.
	Named []int
	// Picked is the last line that was picked, and Place the command that printed it.
	Picked, Place string

	foundPlace, foundLine, closed bool
	picks                         int
}

// Case is a diagnosis in progress.
type Case struct {
	rules   Rules
	answers []*Answer
	looked  []string
	// naming is the fault whose line has been settled, until its cause is.
	naming *Answer
}

// noneOfThese comes last, so that neither ruling the others out nor running down the list gives the answer away.
var noneOfThese = LookAlike{Cause: "None of these", Why: "One of them fits that line, and all else that the cluster shows."}

// New opens a case. The seed decides the order of the choices.
func New(faults []Fault, rules Rules, seed uint64) *Case {
	c, random := &Case{rules: rules}, rand.New(rand.NewPCG(seed, 0))
	for _, fault := range faults {
		choices := append([]LookAlike{{Cause: fault.Cause}}, fault.Not...)
		random.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
		c.answers = append(c.answers, &Answer{Fault: fault, Choices: append(choices, noneOfThese)})
	}
	return c
}

// Answers gives the work on each fault.
func (c *Case) Answers() []*Answer { return c.answers }

func (c *Case) open() []*Answer {
	return slices.DeleteFunc(slices.Clone(c.answers), func(a *Answer) bool { return a.closed })
}

// Current gives the fault that is being worked on, or nil once the case is closed.
func (c *Case) Current() *Answer {
	if open := c.open(); c.naming == nil && len(open) > 0 {
		return open[0]
	}
	return c.naming
}

// Stage says what the case asks for next.
func (c *Case) Stage() Stage {
	switch current := c.Current(); {
	case current == nil:
		return Closed
	case c.naming != nil || current.Line == nil:
		return Naming
	}
	return Looking
}

// Looked reports whether a place has been opened.
func (c *Case) Looked(place Place) bool { return slices.Contains(c.looked, place.Command) }

// LooksLeft counts the further places that may be opened without losing the point for the place.
func (c *Case) LooksLeft() int { return max(c.rules.Looks*len(c.answers)-len(c.looked), 0) }

// Look notes that the student has seen a place's output.
func (c *Case) Look(place Place, lines []string) {
	inTime := c.LooksLeft() > 0 || place.Free
	if !place.Free && !c.Looked(place) {
		c.looked = append(c.looked, place.Command)
	}
	for _, a := range c.open() {
		a.foundPlace = a.foundPlace || inTime && a.In(lines) >= 0
	}
}

// In gives the position of the first deciding line in an output, or -1.
func (f Fault) In(lines []string) int {
	if f.Line == nil {
		return -1
	}
	return slices.IndexFunc(lines, f.Line.MatchString)
}

// Pick takes the line that the student holds to be the deciding one. For a wrong one that may be tried again, it says what is wrong.
func (c *Case) Pick(place Place, lines []string, at int) (objection string) {
	if c.Stage() != Looking {
		return ""
	}
	open := c.open()
	hit := slices.IndexFunc(open, func(a *Answer) bool { return a.In(lines[at:at+1]) >= 0 })
	a := open[max(hit, 0)]
	a.picks++
	a.Picked, a.Place, a.foundLine = strings.TrimSpace(lines[at]), place.Command, hit >= 0
	if a.foundLine || c.rules.Exam || a.picks >= mostPicks {
		c.naming = a
		return ""
	}
	objection = "Nothing in this output says why it fails. Look somewhere else."
	if slices.ContainsFunc(open, func(a *Answer) bool { return a.In(lines) >= 0 }) {
		objection = "Not that line, but another one here says why it fails."
	}
	return fmt.Sprintf("%s Tries left: %d.", objection, mostPicks-a.picks)
}

// Name takes the choice at a position as the cause. Outside an exam, a wrong one leaves the question open.
func (c *Case) Name(at int) {
	a := c.Current()
	if c.Stage() != Naming || slices.Contains(a.Named, at) {
		return
	}
	if a.Named = append(a.Named, at); a.Choices[at].Why == "" || c.rules.Exam {
		a.closed, c.naming = true, nil
	}
}

// FoundLine reports whether the line that was picked last is a deciding one.
func (a *Answer) FoundLine() bool { return a.foundLine }
