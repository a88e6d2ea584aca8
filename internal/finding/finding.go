// Package finding holds the types that every layer of podmend shares.
package finding

import (
	"cmp"
	"slices"
	"time"
)

// Ref names one object. APIVersion is set only for kinds that podmend does not watch.
type Ref struct {
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
}

// String gives "shop/Deployment/cart", or "Node/worker-1" outside a namespace.
func (r Ref) String() string {
	if r.Namespace == "" {
		return r.Short()
	}
	return r.Namespace + "/" + r.Short()
}

// Short gives "Deployment/cart".
func (r Ref) Short() string { return r.Kind + "/" + r.Name }

// IsZero reports whether r names nothing.
func (r Ref) IsZero() bool { return r == Ref{} }

// Severity says how much harm a fault does now.
type Severity string

// The severities, worst first.
const (
	Critical Severity = "critical"
	Warning  Severity = "warning"
	Info     Severity = "info"
)

// Worse reports whether s is more severe than other.
func (s Severity) Worse(other Severity) bool {
	return s == Critical && other != Critical || s == Warning && other == Info
}

// Confidence says how firmly the evidence points at the cause.
type Confidence string

// The confidences, firmest first.
const (
	Confirmed Confidence = "confirmed"
	Likely    Confidence = "likely"
	Possible  Confidence = "possible"
)

// Finding is one root cause with everything that follows from it.
type Finding struct {
	ID         string     `json:"id"`
	Cause      string     `json:"cause"`
	Severity   Severity   `json:"severity"`
	Confidence Confidence `json:"confidence"`
	// Headline names the fault in a few words, and Summary states it in a sentence with its particulars.
	Headline string `json:"headline,omitempty"`
	Summary  string `json:"summary"`
	// Muted says that the operator has set the finding aside for a while.
	Muted bool `json:"muted,omitempty"`
	// Explanation says in plain words how this kind of fault works.
	Explanation string     `json:"explanation,omitempty"`
	Since       time.Time  `json:"since,omitzero"`
	Subject     Ref        `json:"subject"`
	Affected    []Affected `json:"affected"`
	Details     Details    `json:"details"`
	Evidence    []Evidence `json:"evidence"`
	// Next holds steps to take by hand. Commands stand between backticks, already shell-quoted.
	Next  []string `json:"next"`
	Fixes []Fix    `json:"fixes"`
	// Discouraged holds the fixes that can be run, but are foreseen to fail.
	Discouraged []Fix `json:"discouraged,omitempty"`
	// Withheld says why each other fix of the cause cannot apply.
	Withheld []string `json:"-"`
	// Cycle lists the states of a deadlock; each causes the next, and the last the first.
	Cycle []string `json:"cycle,omitempty"`
	// Placement says why each node refuses a pending pod.
	Placement []Refusal `json:"placement,omitempty"`
	// Change is how the failing revision differs from the last healthy one.
	Change *Change `json:"change,omitempty"`
	// ChangesBefore lists, newest first, what changed on its objects and on what they use just before it began.
	ChangesBefore []ChangeEntry `json:"changesBefore,omitempty"`
	// Others counts the further subjects that have the same fault, and are reported with this one.
	Others int `json:"-"`
	// Variant is the key of the cause in its guide: the id, or "id/variant".
	Variant string `json:"-"`
	// Origin is the walk that shows this finding step by step.
	Origin Origin `json:"-"`
}

// Heading is the Headline. A finding that was saved without one gives its Summary.
func (f Finding) Heading() string { return cmp.Or(f.Headline, f.Summary) }

// Runnable lists the fixes that can be run, best first and so the discouraged ones last.
func (f Finding) Runnable() []Fix { return slices.Concat(f.Fixes, f.Discouraged) }

// Origin names a guide and the object that it starts from.
type Origin struct {
	Guide   string `json:"guide"`
	Subject Ref    `json:"subject"`
	// Container is set where several containers of the subject show the guide's symptom.
	Container string `json:"container,omitempty"`
	// Cause is set where the walk finds several causes, and this is not the first.
	Cause string `json:"cause,omitempty"`
}

// Details are the cause-specific values that scripts key on, such as "container". Guides name them.
type Details map[string]string

// Affected is an object that suffers from a cause.
type Affected struct {
	Ref
	// Via is the Short name of the link through which the cause reaches this object.
	Via string `json:"via,omitempty"`
	// State is the object's symptom in a word or two, such as "Pending".
	State string `json:"state,omitempty"`
}

// Source says where a piece of evidence was read.
type Source string

// The sources of evidence.
const (
	FromStatus   Source = "status"
	FromSpec     Source = "spec"
	FromEvent    Source = "event"
	FromLog      Source = "log"
	FromOperator Source = "operator"
)

// Evidence is one observation, with the kubectl command that shows the same.
type Evidence struct {
	Source Source    `json:"source"`
	Text   string    `json:"text"`
	Time   time.Time `json:"time,omitzero"`
	Look   string    `json:"look,omitempty"`
}

// Refusal is one row of the "why not here" table: nodes that refuse a pod for the same reasons.
type Refusal struct {
	// Nodes names the first few; Count counts them all.
	Nodes   []string `json:"nodes"`
	Count   int      `json:"count"`
	Reasons []string `json:"reasons"`
}

// Change is the difference between two revisions of a pod template.
type Change struct {
	From   int64        `json:"fromRevision"`
	To     int64        `json:"toRevision"`
	Time   time.Time    `json:"time,omitzero"`
	Fields []Difference `json:"fields"`
}

// Difference is one field that differs. An empty side means that the field is absent there.
type Difference struct {
	Path string `json:"path"`
	Old  string `json:"old,omitempty"`
	New  string `json:"new,omitempty"`
}

// Unseen is something that could not be read, and why.
type Unseen struct {
	What string `json:"what"`
	Why  string `json:"why"`
}
