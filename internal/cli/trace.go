package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/fixes/planners"
	"github.com/podmend/podmend/internal/triage"
)

// TraceRequest is one podmend trace.
type TraceRequest struct {
	Consent
	// Target is as it was typed, and Namespace is where its name is looked up.
	Target, Namespace string
	Active            bool
	// DebugImage, if set, is what to run the checks in where a caller's own image has no shell.
	DebugImage string
}

// Trace follows a target. It needs a Runner only for active checks.
func (m *Mender) Trace(ctx context.Context, request TraceRequest) (triage.Trace, error) {
	if request.Active {
		if err := m.admitChecks(request.Consent); err != nil {
			return triage.Trace{}, err
		}
	}
	if _, err := m.diagnose(ctx); err != nil {
		return triage.Trace{}, err
	}
	return m.trace(ctx, request)
}

func (m *Mender) admitChecks(consent Consent) error {
	switch {
	case m.Policy.ReadOnly:
		return fmt.Errorf("context %s is read-only, by --read-only or the settings, so no active check may run", m.Identity.Context)
	case !consent.Yes && !m.interactive():
		return errors.New("there is no terminal to confirm the active checks on: pass --yes")
	}
	return m.admit(consent)
}

func (m *Mender) trace(ctx context.Context, request TraceRequest) (triage.Trace, error) {
	target, err := routing.Parse(m.Session.State().View, request.Target, request.Namespace)
	if err != nil {
		return triage.Trace{}, err
	}
	trace, err := m.awaitTrace(ctx, target)
	if err != nil || !request.Active {
		return trace, err
	}
	if trace, err = m.test(ctx, trace, request.Consent, func(cluster.Check) bool { return true }); err != nil {
		return trace, err
	}
	for _, pod := range trace.Unequipped() {
		if request.DebugImage == "" {
			m.row("Note", pod.Name+" has no tools to test with. --debug-image busybox:1.37 would add a container to it that has.")
			continue
		}
		if err := m.equip(ctx, pod, request); err != nil {
			return trace, err
		}
		if trace, err = m.awaitTrace(ctx, target); err != nil {
			return trace, err
		}
		if trace, err = m.test(ctx, trace, request.Consent, func(check cluster.Check) bool { return check.From == pod }); err != nil {
			return trace, err
		}
	}
	return trace, nil
}

func (m *Mender) awaitTrace(ctx context.Context, target routing.Target) (triage.Trace, error) {
	trace := m.Session.AwaitTrace(ctx, target)
	return trace, errors.Join(context.Cause(ctx), trace.Err)
}

// test previews, confirms and runs some of a trace's checks, and traces again with their results.
func (m *Mender) test(ctx context.Context, trace triage.Trace, consent Consent, wanted func(cluster.Check) bool) (triage.Trace, error) {
	trace.Checks = slices.DeleteFunc(trace.Checks, func(planned cluster.PlannedCheck) bool { return !wanted(planned.Check) })
	if len(trace.Checks) == 0 {
		m.row("Note", "Nothing on this path runs, so there is nothing to test live.")
		return trace, nil
	}
	preview, err := trace.PreviewChecks(ctx, m.Runner, -1)
	if err != nil {
		return trace, err
	}
	m.row("Test", preview.Title)
	m.row("Context", m.Identity.Context)
	m.row("Checks", preview.Steps()...)
	m.row("Withheld", preview.Withheld...)
	m.row("Bounds", preview.Bounds())
	typed, err := m.agree(ctx, "run these checks", preview.ConfirmText, consent)
	var confirmation fixes.Confirmation
	if err == nil {
		confirmation, err = preview.Confirm(typed)
	}
	if err != nil {
		return trace, errors.New("the checks were not confirmed; nothing was sent")
	}
	results, err := m.Runner.RunChecks(ctx, preview, confirmation)
	if err != nil {
		return trace, err
	}
	m.say("")
	m.Session.Record(results)
	return m.awaitTrace(ctx, trace.Target)
}

// equip adds a debug container to a pod, as any fix is made, and waits until it runs.
func (m *Mender) equip(ctx context.Context, pod finding.Ref, request TraceRequest) error {
	view := m.Session.State().View
	fix, err := fixes.Offer(view, planners.Debug(pod, ""))
	if err != nil {
		return err
	}
	preview, err := m.Runner.Preview(ctx, view, fix, map[string]string{"image": request.DebugImage})
	if err != nil {
		return err
	}
	m.showPreview(preview)
	confirmation, err := m.confirm(ctx, preview, request.Consent)
	if err != nil {
		return err
	}
	if _, err := m.Runner.Apply(ctx, preview, confirmation, nil); err != nil {
		return err
	}
	late := fmt.Errorf("%s did not start in %s within a minute", preview.DebugContainer, pod.Name)
	ctx, cancel := context.WithTimeoutCause(ctx, time.Minute, late)
	defer cancel()
	for state := m.Session.State(); err == nil; state, err = m.Session.Next(ctx, state) {
		if cluster.DebugState(state.View, pod, preview.DebugContainer).Running != nil {
			break
		}
	}
	return err
}
