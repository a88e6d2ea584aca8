package finding

import (
	"slices"
	"strings"
)

// FromCheck is the source of evidence from an active check.
const FromCheck Source = "check"

// HopState says how one hop of a trace stands.
type HopState string

// The states of a hop.
const (
	HopOK      HopState = "ok"
	HopFailing HopState = "failing"
	HopUnknown HopState = "unknown"
)

// Hop is one object on the way from a trace's target to its pods and what they call.
type Hop struct {
	Ref
	State HopState `json:"state"`
	// Summary says in a few words what was checked.
	Summary string `json:"summary"`
	// Via is the Short name of the hop that leads here.
	Via      string     `json:"via,omitempty"`
	Evidence []Evidence `json:"evidence"`
	// Findings are the ids of those that reach this hop, most urgent first.
	Findings []string `json:"findings,omitempty"`
	// Depth counts the calls between the target and this hop.
	Depth int `json:"-"`
	// Shared marks a hop that other traffic passes too, such as a controller, so that not all its trouble is this path's.
	Shared bool `json:"-"`
}

// Mark gives the word that stands before a hop.
func (s HopState) Mark() string {
	return map[HopState]string{HopOK: "ok", HopFailing: "FAIL", HopUnknown: "?"}[s]
}

// Further gives the evidence that the summary does not already tell.
func (h Hop) Further() []Evidence {
	return slices.DeleteFunc(slices.Clone(h.Evidence), func(e Evidence) bool {
		return strings.HasSuffix(e.Text, h.Summary) || strings.Contains(h.Summary, e.Text)
	})
}
