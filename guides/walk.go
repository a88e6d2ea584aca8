package guides

import (
	"cmp"
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/probes"
)

// Start is all that a walk depends on besides the cluster, so saving it saves the walk.
// To step back, remove a reply and walk again.
type Start struct {
	Guide   string      `json:"guide"`
	Subject finding.Ref `json:"subject"`
	// Container picks one of a pod's containers; without it the walk is about the first that shows the symptom.
	Container string `json:"container,omitempty"`
	// Cause picks the finding to show, where the walk ends in several.
	Cause string `json:"cause,omitempty"`
	// Replies are the operator's answers and overrides, by Step.Key.
	Replies map[string]Reply `json:"replies,omitempty"`
}

// StartOf gives the start of the walk that shows a finding step by step.
func StartOf(origin finding.Origin) Start {
	return Start{Guide: origin.Guide, Subject: origin.Subject, Container: origin.Container, Cause: origin.Cause}
}

// Reply answers a question to the operator, or overrides a probe.
type Reply struct {
	Answer probes.Answer `json:"answer,omitempty"`
	// Text is what was typed for a Question that is Typed; the guide derives the answer from it.
	Text string `json:"text,omitempty"`
}

// Walk is the path taken through the guides from one Start.
type Walk struct {
	Start
	Title string
	Steps []Step
	// Finding is where the path ends. It is nil when no cause was found.
	Finding *finding.Finding
	// Pending says that a log or a list is still on its way, so the path may yet change.
	Pending bool
	// Gone says that the subject no longer exists.
	Gone bool
}

// Step is one question on the path, with its answer.
type Step struct {
	// Key names this step of this guide on this object, the same in every walk.
	Key string
	// Subject is the object asked about. It changes, and Depth grows, where the path follows a
	// symptom to the object behind it.
	Subject  finding.Ref
	Depth    int
	Ask      string
	Answer   probes.Answer
	Evidence []finding.Evidence
	// Overridden says that the operator replaced the cluster's answer, which is then in Found.
	Overridden bool
	Found      probes.Answer
	// Question is set when only the operator can answer. Until then the answer is unknown.
	Question *Question
	// RuledOut holds the titles of what the other answer would have led to.
	RuledOut []string
}

// Question is something that the API cannot tell.
type Question struct {
	// Do says how to find out; commands stand between backticks.
	Do string
	// Typed asks for text rather than yes or no.
	Typed bool
	// Choices, if there are any, are the answers to pick from. The Reply's Text is the one picked.
	Choices []string
	// Manual marks a step to take rather than a question; yes means done.
	Manual bool
}

// Walk follows a guide from start. It also gives what the walk read, which names the logs that it lacks.
func (l *Library) Walk(view *cluster.View, start Start) (Walk, *cluster.Reads) {
	walk, reads := l.walk(view, start)
	if overdue := view.Overdue(); overdue != nil && !walk.Pending && (walk.Finding == nil || walk.Finding.Severity == finding.Info) {
		if later, reads := l.walk(overdue, start); later.Finding != nil && later.Finding.Severity != finding.Info {
			later.Finding = new(undated(*later.Finding))
			return later, reads
		}
	}
	return walk, reads
}

func (l *Library) walk(view *cluster.View, start Start) (Walk, *cluster.Reads) {
	view, reads := view.Track()
	walk := Walk{Start: start.Migrated()}
	t, object := l.byID[start.Guide], view.Get(start.Subject)
	if t != nil {
		walk.Title = cmp.Or(t.Title, t.ID)
	}
	walk.Gone = object == nil
	if t != nil && object != nil {
		w := walker{library: l, view: view, narrator: &narrator{replies: walk.Replies}}
		outcomes := w.enter(t, object, w.symptom(t, object, start.Container))
		walk.Steps = w.narrator.steps
		if len(outcomes) > 0 {
			found := outcomes[max(slices.IndexFunc(outcomes, func(o *outcome) bool { return causeID(o.key) == start.Cause }), 0)]
			found.origin = finding.Origin{Guide: start.Guide, Subject: start.Subject, Container: start.Container, Cause: start.Cause}
			walk.Finding = new(l.render(view, []*outcome{found}, fixes.Foresee))
			walk.reinstate(l.causes[found.key].Title)
		}
	}
	walk.Pending = reads.Partial()
	return walk, reads
}

// reinstate takes a cause off what was ruled out: a step may have ruled out another variant of the very one that was found.
func (w *Walk) reinstate(title string) {
	for i := range w.Steps {
		w.Steps[i].RuledOut = slices.DeleteFunc(w.Steps[i].RuledOut, func(other string) bool { return other == title })
	}
}
