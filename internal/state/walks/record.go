// Package walks keeps an operator's walks through the guides on disk, so that one survives a dropped
// connection and an incident can be written up afterwards.
package walks

import (
	"cmp"
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/probes"
)

// version is that of the stored format.
const version = 1

// Record is one walk and all that was done on the way.
type Record struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Title   string `json:"title"`
	// Context and Server are empty for a walk by hand.
	Context string       `json:"context,omitempty"`
	Server  string       `json:"server,omitempty"`
	Start   guides.Start `json:"start"`
	ByHand  bool         `json:"byHand,omitempty"`
	Began   time.Time    `json:"began"`
	Updated time.Time    `json:"updated"`
	// Open stays set on a walk that was on screen when podmend ended.
	Open bool `json:"open,omitempty"`

	// Steps and Finding are the diagnosis, redacted, which outlives the fault.
	Steps   []Step           `json:"steps,omitempty"`
	Finding *finding.Finding `json:"finding,omitempty"`
	Events  []Event          `json:"events,omitempty"`
	Repairs []Repair         `json:"repairs,omitempty"`
}

// Step is a question as it was last answered.
type Step struct {
	Ask      string             `json:"ask"`
	Subject  finding.Ref        `json:"subject"`
	Answer   probes.Answer      `json:"answer"`
	Evidence []finding.Evidence `json:"evidence,omitempty"`
	// Overrode is the cluster's answer, where the operator replaced it.
	Overrode probes.Answer `json:"overrode,omitempty"`
}

// Event is something that the operator did.
type Event struct {
	Time time.Time `json:"time"`
	Who  string    `json:"who"`
	Text string    `json:"text"`
	// Note marks the operator's own words.
	Note bool `json:"note,omitempty"`
}

// Repair is a fix, an undo, or work by hand that was watched.
type Repair struct {
	Time  time.Time `json:"time"`
	Who   string    `json:"who"`
	Title string    `json:"title"`
	// Fix is the fix's id, and Entry the journal's; work by hand has neither.
	Fix      string   `json:"fix,omitempty"`
	Entry    string   `json:"entry,omitempty"`
	Changes  []Change `json:"changes,omitempty"`
	Commands []string `json:"commands,omitempty"`
	// Applied says how much was written, and Outcome what verification found, at Judged.
	Applied string    `json:"applied,omitempty"`
	Outcome string    `json:"outcome,omitempty"`
	Judged  time.Time `json:"judged,omitzero"`
	// WellSince is when a recovery began to hold, and Proof the live request that showed it.
	WellSince time.Time `json:"wellSince,omitzero"`
	Proof     string    `json:"proof,omitempty"`
	// Owed says where else the change must be made, so that it lasts.
	Owed []Owed `json:"owed,omitempty"`
}

// Owed is a change that is still to be made in a chart's values or in Git.
type Owed struct {
	Text    string `json:"text"`
	Snippet string `json:"snippet,omitempty"`
}

// Wrote takes what was written.
func (r *Repair) Wrote(entry fixes.Entry) {
	if entry.ID != "" {
		r.Entry, r.Applied = entry.ID, entry.Outcome()
	}
}

// Judge takes a verdict.
func (r *Repair) Judge(result triage.Result, now time.Time) {
	r.Outcome, r.Judged, r.Proof = result.Outcome(), now, redact.Text(result.Verdict.Proof)
	if result.Verdict.Outcome == triage.Recovered {
		r.WellSince = now.Add(-result.Verdict.Held)
	}
}

// Change is the unified diff of one object.
type Change struct {
	Target finding.Ref `json:"target"`
	Diff   string      `json:"diff"`
}

// New begins the record of a walk on a cluster.
func New(identity cluster.Identity, start guides.Start, now time.Time) *Record {
	return &Record{
		Version: version, ID: strings.ToLower(rand.Text()[:10]), Context: identity.Context, Server: identity.Server,
		Start: start, Began: now, Updated: now,
	}
}

// On reports whether the walk was made on a cluster.
func (r *Record) On(identity cluster.Identity) bool {
	return !r.ByHand && r.Context == identity.Context && r.Server == identity.Server
}

// Touched reports whether the operator did more than look.
func (r *Record) Touched() bool { return len(r.Events)+len(r.Repairs) > 0 }

// Notes lists the operator's notes.
func (r *Record) Notes() []Event {
	return slices.DeleteFunc(slices.Clone(r.Events), func(event Event) bool { return !event.Note })
}

// Outcome says in a few words how the walk stands.
func (r *Record) Outcome() string {
	if len(r.Repairs) == 0 {
		return "nothing was changed from podmend"
	}
	last := r.Repairs[len(r.Repairs)-1]
	return cmp.Or(last.Outcome, "not verified") + ", after: " + last.Title
}

// Clone gives a copy that later changes to r do not reach.
func (r *Record) Clone() *Record {
	clone := *r
	clone.Start.Replies, clone.Events, clone.Repairs = maps.Clone(r.Start.Replies), slices.Clone(r.Events), slices.Clone(r.Repairs)
	return &clone
}

// Diagnosis is what a Record keeps of a guides.Walk.
type Diagnosis struct {
	steps   []Step
	finding *finding.Finding
	replied bool
}

// Diagnose keeps a walk, which must not be one that reveals secrets.
func Diagnose(view *cluster.View, walk guides.Walk) Diagnosis {
	diagnosis := Diagnosis{replied: len(walk.Replies) > 0}
	for _, step := range walk.Steps {
		kept := Step{Ask: step.Ask, Subject: step.Subject, Answer: step.Answer, Evidence: step.Evidence}
		if step.Overridden {
			kept.Overrode = step.Found
		}
		diagnosis.steps = append(diagnosis.steps, kept)
	}
	if walk.Finding != nil {
		diagnosis.finding = new(redact.For(view).Finding(*walk.Finding))
	}
	return diagnosis
}

// Learn takes a newer diagnosis. The one that a repair was made for stands, as does one whose fault has gone.
func (r *Record) Learn(d Diagnosis) {
	if r.Finding == nil || len(r.Repairs) == 0 && len(d.steps) > 0 && (d.finding != nil || d.replied) {
		r.Steps, r.Finding = d.steps, d.finding
	}
}

// RepairOf records a previewed fix.
func RepairOf(preview *fixes.Preview) Repair {
	repair := Repair{Title: preview.Title, Fix: preview.Fix, Commands: preview.Commands}
	for _, lasting := range preview.Lasting {
		repair.Owed = append(repair.Owed, Owed{lasting.Text, lasting.Snippet})
	}
	for _, diff := range preview.Diffs {
		repair.Changes = append(repair.Changes, Change{diff.Target, strings.Join(diff.Lines, "\n")})
	}
	return repair
}
