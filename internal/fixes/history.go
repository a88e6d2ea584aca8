package fixes

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/podmend/podmend/internal/finding"
)

// History lists the journal's entries for this Runner's cluster, newest first.
func (r *Runner) History() ([]Entry, error) {
	entries, err := r.options.Journal.Entries()
	return slices.DeleteFunc(entries, func(entry Entry) bool { return !r.owns(entry) }), err
}

// Conclude records in the journal what verification found.
func (r *Runner) Conclude(entry Entry, verdict string) error {
	return r.options.Journal.Conclude(entry.ID, verdict)
}

// Interrupted finds the fixes that a podmend died in the middle of, asks the cluster which of their
// operations landed, and closes them in the journal. So each is given once: show it, and offer undo.
// It writes nothing to the cluster. An entry that cannot be checked now is given again next time.
func (r *Runner) Interrupted(ctx context.Context) ([]Entry, error) {
	entries, err := r.options.Journal.Entries()
	if len(entries) > 0 {
		r.identify(ctx)
	}
	var interrupted []Entry
	for _, entry := range entries {
		if entry.Ended || entry.Running || !r.owns(entry) {
			continue
		}
		entry, settleErr := r.settle(ctx, entry)
		err = errors.Join(err, settleErr)
		if !entry.IsSession() {
			interrupted = append(interrupted, entry)
		}
	}
	return interrupted, err
}

// settle replaces each unknown outcome by what the cluster shows.
func (r *Runner) settle(ctx context.Context, entry Entry) (Entry, error) {
	release, err := r.options.Journal.storage.claim(entry.ID)
	if err != nil {
		return entry, err
	}
	entry.Steps = slices.Clone(entry.Steps)
	run := &run{Runner: r, entry: entry, release: release}
	for i, step := range entry.Steps {
		if step.State != Unknown {
			continue
		}
		current, lookErr := r.look(ctx, step.Operation)
		if lookErr != nil {
			err = errors.Join(err, fmt.Errorf("checking %s: %w", step.Target, lookErr))
			continue
		}
		news := stepNews{State: NotApplied}
		if step.shownBy(current) {
			news = step.appliedAs(current)
		} else if changed := stillAsPlanned(step.Operation, current); changed != nil {
			news.Note = fmt.Sprintf("It is not in effect, but may have been for a while: %s.", errors.Unwrap(changed))
		}
		news.Index = i
		err = errors.Join(err, run.note(news))
	}
	run.end()
	return run.entry, err
}

// Session is an interactive session in a container.
type Session struct {
	Pod       finding.Ref
	Container string
	// Attach joins the container's own process, as for a debug container, where a shell starts a new one.
	Attach bool
	// Typed is the operator's answer to SessionConfirmText.
	Typed string
}

// SessionConfirmText is what must be typed before a shell is opened, or "" if nothing need be.
func (r *Runner) SessionConfirmText() string {
	return r.confirmText(&Preview{Context: r.options.Identity.Context})
}

// ShellAllowed says why this user may not open a shell in a pod, or gives nil. It writes nothing.
func (r *Runner) ShellAllowed(ctx context.Context, pod finding.Ref) error {
	return r.review(ctx, access{verb: "create", ref: pod, subresource: "exec"})
}

// OpenSession admits and journals a session, since anything can be changed from one. The caller
// runs the session only if there is no error, and calls done when it is over.
func (r *Runner) OpenSession(ctx context.Context, session Session) (done func(), err error) {
	if r.options.ReadOnly {
		return nil, ErrReadOnly
	}
	fix, title, subresource := "shell", "Shell in ", "exec"
	if session.Attach {
		fix, title, subresource = "attach", "Attach to ", "attach"
	}
	if text := r.SessionConfirmText(); session.Typed != text && text != "" {
		return nil, fmt.Errorf("%w: type %s", ErrNotConfirmed, text)
	}
	if err := r.review(ctx, access{verb: "create", ref: session.Pod, subresource: subresource}); err != nil {
		return nil, err
	}
	r.identify(ctx)
	run, err := r.begin(Entry{
		Fix: fix, Title: title + session.Pod.Name + ", container " + session.Container, Target: session.Pod, Risk: finding.Safe,
		Steps: []Step{{Operation: Operation{Verb: Exec, Target: session.Pod, Container: session.Container}, State: Applied}},
	}, nil)
	if err != nil {
		return nil, err
	}
	return run.end, nil
}
