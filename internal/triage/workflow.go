package triage

import (
	"context"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
)

// Workflow sees a repair through: it applies what was confirmed, verifies recovery, and concludes the
// journal's entry. The UI and the commands differ only in how they show its news.
type Workflow struct {
	Session *Session
	Runner  *fixes.Runner
	// Timeout bounds the verification. The writes have bounds of their own.
	Timeout time.Duration
	// Prove, if set, sends the request that has the last word. Apply takes it from the confirmed fix.
	Prove func(context.Context) (cluster.Checked, error)

	// The hooks may be nil. They are called in this order, on the goroutine that runs the Workflow.

	OnProgress func(fixes.Progress)
	// OnApplied is called when the writes are over, however they went.
	OnApplied func(Result)
	// OnVerify is called when verification begins, and OnVerdict every second or two from then on.
	OnVerify  func()
	OnVerdict func(Verdict)
}

// Result is how far a Workflow got.
type Result struct {
	Repair
	// Err says why the writes stopped short. Entry says which of them were made.
	Err error
	// Verdict is zero if nothing was verified.
	Verdict Verdict
	// JournalErr says why the verdict could not be recorded.
	JournalErr error
}

// Verified reports whether the Workflow went on to verify.
func (r Result) Verified() bool { return r.Verdict.Outcome != "" }

// Outcome says in a few words what came of the repair, or is empty while that is open.
func (r Result) Outcome() string {
	switch {
	case r.Err != nil:
		return r.Entry.Outcome()
	case r.Entry.Undoes != "":
		return "undone"
	case r.Verdict.Outcome == Unverified && r.Entry.ID != "":
		return "applied, " + string(Unverified)
	}
	return string(r.Verdict.Outcome)
}

// Begin notes how the cluster stands just before a repair of found, which is zero for a general action or an undo.
func (s *Session) Begin(found finding.Finding) Repair {
	state := s.State()
	return Repair{Before: state, Finding: state.asScanned(found)}
}

// asScanned gives what the scan calls a fault, which an operator's answers may have named otherwise.
func (s State) asScanned(found finding.Finding) finding.Finding {
	if whole, ok := s.Finding(found.ID); ok {
		return whole
	}
	for _, scanned := range s.Findings {
		if found.ID != "" && (scanned.Origin == found.Origin || scanned.Subject == found.Subject) {
			return scanned
		}
	}
	return found
}

// Apply makes a confirmed change and then verifies it. An undo and a debug container promise no
// recovery, so they are not verified.
func (w Workflow) Apply(ctx context.Context, repair Repair, preview *fixes.Preview, confirmation fixes.Confirmation) Result {
	result := Result{Repair: repair}
	result.Entry, result.Err = w.Runner.Apply(ctx, preview, confirmation, w.OnProgress)
	if w.OnApplied != nil {
		w.OnApplied(result)
	}
	if result.Err != nil || result.Entry.Undoes != "" || preview.DebugContainer != "" {
		return result
	}
	w.Prove = w.Runner.Proof(confirmation)
	return w.Watch(ctx, result.Repair)
}

// Watch verifies a repair that is made by hand, or once more one that was applied. It writes nothing to the cluster.
func (w Workflow) Watch(ctx context.Context, repair Repair) Result {
	limited, cancel := context.WithTimeout(ctx, w.Timeout)
	defer cancel()
	if w.OnVerify != nil {
		w.OnVerify()
	}
	w.Session.forgetChecks()
	verdict := w.Session.Verify(limited, repair, func(verdict Verdict) {
		if w.OnVerdict != nil && (w.Prove == nil || !verdict.Outcome.Final()) {
			w.OnVerdict(verdict)
		}
	})
	result := Result{Repair: repair, Verdict: w.prove(ctx, verdict)}
	if repair.Entry.ID != "" {
		result.JournalErr = w.Runner.Conclude(repair.Entry, string(result.Verdict.Outcome))
	}
	return result
}
