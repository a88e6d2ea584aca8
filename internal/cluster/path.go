package cluster

import "github.com/podmend/podmend/internal/finding"

// Path is the way from a trace's target down to its pods and what they call.
type Path struct {
	Hops []finding.Hop
	// Before gives, for each hop, the position of the one that leads to it, or -1.
	Before []int
	// Cut says that there were more hops than a trace follows.
	Cut    bool
	Checks []PlannedCheck
	// Proof is the request that shows the target to answer. It is zero if there is none to send.
	Proof Check
}

// PlannedCheck is a check, with the position of the hop that it tests.
type PlannedCheck struct {
	Check
	Hop int
}

// MostChecks bounds the checks that one confirmation covers.
const MostChecks = 40

// Below reports whether a hop is another, or is reached through it. Every hop is below -1.
func (p Path) Below(hop, other int) bool {
	for hop != other && hop >= 0 {
		hop = p.Before[hop]
	}
	return hop == other
}

// ChecksBelow lists the checks of a hop and of those that it leads to, and counts the further ones that the bound leaves out.
func (p Path) ChecksBelow(hop int) (checks []Check, leftOut int) {
	for _, planned := range p.Checks {
		if p.Below(planned.Hop, hop) {
			checks = append(checks, planned.Check)
		}
	}
	return checks[:min(len(checks), MostChecks)], max(len(checks)-MostChecks, 0)
}
