package casework

import "fmt"

// Score is the points that were earned, of those that could be.
type Score struct {
	Points int `json:"points"`
	Of     int `json:"of"`
}

// passMark is the percentage that passes a lab. Of one fault's five points, it takes both the line and the cause.
const passMark = 80

// Plus adds two scores.
func (s Score) Plus(other Score) Score { return Score{s.Points + other.Points, s.Of + other.Of} }

// Percent is rounded down.
func (s Score) Percent() int { return 100 * s.Points / max(s.Of, 1) }

// Passes reports whether the score passes a lab.
func (s Score) Passes() bool { return s.Percent() >= passMark }

func (s Score) String() string { return fmt.Sprintf("%d of %d", s.Points, s.Of) }

// Mark is the score of one step.
type Mark struct {
	Step string
	Score
}

// Marks scores the steps of one fault: a point for the place, two for the line at the first try or one at the second, and
// two for the cause at the first try.
func (a *Answer) Marks() []Mark {
	place, line, cause := Mark{"Where to look", Score{Of: 1}}, Mark{"The deciding line", Score{Of: 2}}, Mark{"The cause", Score{Of: 2}}
	if a.foundPlace {
		place.Points = place.Of
	}
	if a.foundLine {
		line.Points = max(line.Of+1-a.picks, 0)
	}
	if len(a.Named) > 0 && a.Choices[a.Named[0]].Why == "" {
		cause.Points = cause.Of
	}
	if a.Line == nil {
		return []Mark{cause}
	}
	return []Mark{place, line, cause}
}

// Score adds up the marks of every fault.
func (c *Case) Score() (total Score) {
	for _, a := range c.answers {
		for _, mark := range a.Marks() {
			total = total.Plus(mark.Score)
		}
	}
	return total
}
