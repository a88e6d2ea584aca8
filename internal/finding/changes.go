package finding

import "time"

// ChangeEntry is one line of the timeline: something that was done to an object. Its text has its secrets hidden.
type ChangeEntry struct {
	Time   time.Time  `json:"time"`
	Object Ref        `json:"object"`
	Type   ChangeType `json:"type"`
	// Summary reads on from the object's name.
	Summary string `json:"summary"`
	// By is the field manager or controller that did it, where that is recorded.
	By string `json:"by"`
	// Fields are those that are known to have changed, with their values where those are known too. It is never nil.
	Fields []Difference `json:"fields"`
	// Routine marks what is seldom the reason for anything, such as a new label or a renewed lease.
	Routine bool `json:"routine,omitempty"`
}

// SummaryWithAuthor adds who did it, where that is recorded.
func (e ChangeEntry) SummaryWithAuthor() string {
	if e.By == "" {
		return e.Summary
	}
	return e.Summary + ", by " + e.By
}

// ChangeType says what sort of thing a ChangeEntry records.
type ChangeType string

// The types of change.
const (
	RolledOut     ChangeType = "rollout"
	RolledBack    ChangeType = "rollback"
	Restarted     ChangeType = "restart"
	Released      ChangeType = "helm"
	ConfigWritten ChangeType = "config"
	SpecWritten   ChangeType = "spec"
	Scaled        ChangeType = "scale"
	NodeChanged   ChangeType = "node"
	Fixed         ChangeType = "fix"
)
