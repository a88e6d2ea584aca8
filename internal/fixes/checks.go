package fixes

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/active"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/plan"
	"github.com/podmend/podmend/internal/fixes/planners"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/phrase"
)

// CheckPreview is some active checks, as they will be run once confirmed.
type CheckPreview struct {
	Title  string
	Checks []cluster.Check
	// Withheld says why each of the others cannot be run.
	Withheld []string
	// ConfirmText is what must be typed, or "" if a yes will do.
	ConfirmText string

	target finding.Ref
	sealed *sealed
}

// Steps words each check, with the way that it takes.
func (p *CheckPreview) Steps() (steps []string) {
	for _, check := range p.Checks {
		_, way := check.Subresource()
		steps = append(steps, redact.Text(check.String())+" ("+way+")")
	}
	return steps
}

// Bounds says how much the checks may do.
func (p *CheckPreview) Bounds() string {
	return fmt.Sprintf("Each sends at most %d connections or GETs, and all end within %.0f s. They write no object, and are journalled.",
		cluster.CheckTries, active.Timeout.Seconds())
}

// PreviewChecks keeps those of the checks that this user may run. It sends no traffic.
func (r *Runner) PreviewChecks(ctx context.Context, title string, target finding.Ref, checks []cluster.Check) (*CheckPreview, error) {
	if r.options.ReadOnly {
		return nil, ErrReadOnly
	}
	preview := &CheckPreview{Title: title, ConfirmText: r.SessionConfirmText(), target: target}
	reviewed := map[planners.Permission]error{}
	for _, check := range checks {
		need := permissionFor(check)
		if _, done := reviewed[need]; !done {
			reviewed[need] = r.review(ctx, need)
		}
		switch err := reviewed[need]; {
		case err == nil:
			preview.Checks = append(preview.Checks, check)
		case !errors.Is(err, ErrNotAllowed):
			return nil, err
		case !slices.Contains(preview.Withheld, err.Error()):
			preview.Withheld = append(preview.Withheld, err.Error())
		}
	}
	if len(preview.Checks) == 0 {
		return nil, fmt.Errorf("no check can be run here: %s", phrase.Few(append(preview.Withheld, "nothing else that runs is on the way")))
	}
	preview.sealed = &sealed{runner: r, confirmText: preview.ConfirmText, checks: slices.Clone(preview.Checks)}
	return preview, nil
}

func permissionFor(check cluster.Check) planners.Permission {
	need := planners.Permission{Verb: "create"}
	if need.Ref, need.Subresource = check.Subresource(); need.Subresource == "proxy" {
		need.Verb = "get"
	}
	return need
}

// Confirm records that the operator said yes, having typed this text if ConfirmText asks for one.
func (p *CheckPreview) Confirm(typed string) (Confirmation, error) {
	return (&Preview{sealed: p.sealed}).Confirm(typed)
}

// RunChecks journals and runs the checks that were confirmed, once.
func (r *Runner) RunChecks(ctx context.Context, preview *CheckPreview, confirmation Confirmation) ([]cluster.Checked, error) {
	if confirmation.of != preview.sealed {
		return nil, ErrNotConfirmed
	}
	return r.runChecks(ctx, preview.Title, preview.target, confirmation)
}

// ProveWith adds to a fix the request that will show whether it worked, so that its confirmation covers that too.
func (p *Preview) ProveWith(check cluster.Check) {
	if p.sealed != nil && check.Kind != "" {
		p.sealed.checks = []cluster.Check{check}
		p.Warnings = append(p.Warnings,
			fmt.Sprintf("To prove it, podmend will then send up to %d requests: %s.", cluster.CheckTries, check))
	}
}

// Proof gives what runs the request of ProveWith, or nil if the confirmed fix has none.
func (r *Runner) Proof(confirmation Confirmation) func(context.Context) (cluster.Checked, error) {
	if confirmation.of == nil || len(confirmation.of.checks) == 0 {
		return nil
	}
	return func(ctx context.Context) (cluster.Checked, error) {
		results, err := r.runChecks(ctx, "Prove a fix live", confirmation.of.checks[0].To, confirmation)
		if err != nil {
			return cluster.Checked{}, err
		}
		return results[0], nil
	}
}

func (r *Runner) runChecks(ctx context.Context, title string, target finding.Ref, confirmation Confirmation) ([]cluster.Checked, error) {
	confirmed := confirmation.of
	switch {
	case r.options.ReadOnly:
		return nil, ErrReadOnly
	case confirmed == nil || confirmed.runner != r || confirmed.checked.Swap(true):
		return nil, ErrNotConfirmed
	}
	entry := Entry{Fix: "check", Title: title, Target: target, Risk: finding.Safe}
	for _, check := range confirmed.checks {
		through, _ := check.Subresource()
		operation := plan.Operation{Verb: plan.Exec, Target: through, Container: check.Container}
		entry.Steps = append(entry.Steps, Step{Operation: operation, State: Applied, Note: redact.Text(check.String())})
	}
	r.identify(ctx)
	run, err := r.begin(entry, nil)
	if err != nil {
		return nil, err
	}
	defer run.end()
	return active.Run(ctx, r.config, confirmed.checks)
}
