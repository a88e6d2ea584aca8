package guides

import (
	"cmp"
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/probes"
)

// Start is all that a walk depends on besides the cluster, so saving it saves the walk.
// To step back, remove a reply and walk again.
type Start struct {
	Guide   string      `json:"guide"`
	Subject finding.Ref `json:"subject"`
	// Replies are the operator's answers and overrides, by Step.Key.
	Replies map[string]Reply `json:"replies,omitempty"`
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
	view, reads := view.Track()
	walk := Walk{Start: start}
	t, object := l.byID[start.Guide], view.Get(start.Subject)
	if t != nil {
		walk.Title = cmp.Or(t.Title, t.ID)
	}
	walk.Gone = object == nil
	if t != nil && object != nil {
		w := walker{library: l, view: view, replies: start.Replies, narrate: true}
		if found := w.enter(t, object, true); found != nil {
			found.origin = finding.Origin{Guide: start.Guide, Subject: start.Subject}
			rendered := l.render(view, []*outcome{found})
			walk.Finding = &rendered
			// A step may have ruled out another variant of the very cause that was found.
			for i := range w.steps {
				w.steps[i].RuledOut = slices.DeleteFunc(w.steps[i].RuledOut, func(title string) bool { return title == l.causes[found.key].Title })
			}
		}
		walk.Steps = w.steps
	}
	walk.Pending = reads.Partial()
	return walk, reads
}
