package fixes

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

// Preview is all that an operator should know before confirming. Its text comes partly from the
// cluster, so escape it before drawing.
type Preview struct {
	// Fix is the fix's id; it is "undo" for an undo.
	Fix     string
	Title   string
	Context string
	Target  finding.Ref
	Risk    finding.Risk
	// Undo says whether the fix can be taken back.
	Undo bool
	// Steps names each operation, in order.
	Steps []string
	// Diffs shows each object that is changed, created, or deleted in a way that can be undone.
	Diffs []Diff
	// Restarts lists the pods that are stopped or replaced.
	Restarts []finding.Ref
	Warnings []string
	// Lasting says who will revert the fix, and where the change must go to last.
	Lasting []Lasting
	// Commands are the kubectl commands that do the same, shell-quoted.
	Commands []string
	// ConfirmText is what must be typed to confirm. When it is empty, a deliberate yes is enough.
	ConfirmText string
	// Blocked says why the fix cannot be applied though it can be shown, or is nil.
	Blocked error
	// Watch lists what must settle before the fix counts as having worked.
	Watch []finding.Ref
	// DebugContainer names the container that the "debug" planner adds.
	DebugContainer string
	// Finding is the id of the finding that the fix is for. The caller may set it for the journal.
	Finding string

	sealed *sealed
}

// sealed is the part of a Preview that callers cannot alter.
type sealed struct {
	runner      *Runner
	operations  []Operation
	confirmText string
	undoes      string
	stage       *Stage
	spent       atomic.Bool
}

// Diff is one object's change as a unified diff of its YAML: each line starts with "+", "-", " " or "@".
type Diff struct {
	Target finding.Ref
	Lines  []string
}

// Confirmation is an operator's consent to one Preview. The zero value confirms nothing.
type Confirmation struct{ of *sealed }

// Confirm records that the operator said yes, having typed this text if ConfirmText asks for one.
func (p *Preview) Confirm(typed string) (Confirmation, error) {
	switch {
	case p.Blocked != nil:
		return Confirmation{}, p.Blocked
	case p.sealed == nil:
		return Confirmation{}, ErrNotConfirmed
	case p.sealed.confirmText != "" && strings.TrimSpace(typed) != p.sealed.confirmText:
		return Confirmation{}, fmt.Errorf("%w: type %s", ErrNotConfirmed, p.sealed.confirmText)
	}
	return Confirmation{of: p.sealed}, nil
}

// Preview plans a fix and has the server try it. It writes nothing. Inputs that are not given take
// their defaults; a missing or wrong one gives an *InputError.
func (r *Runner) Preview(ctx context.Context, view *cluster.View, draft finding.Fix, given map[string]string) (*Preview, error) {
	fix, err := Offer(view, draft)
	if err != nil {
		return nil, err
	}
	p := r.newPlan(view, fix)
	if p.inputs, err = fillInputs(fix.Inputs, given); err != nil {
		return nil, err
	}
	p.preview.Title = retitle(fix, p.inputs)
	if err := planners[fix.Action.Planner].plan(ctx, p); err != nil {
		return nil, err
	}
	if err := p.restartReader(ctx); err != nil {
		return nil, err
	}
	return r.finish(ctx, p)
}

// retitle keeps a title true when it quotes a default that the operator has replaced.
func retitle(fix finding.Fix, filled inputs) string {
	var replaced []string
	words := strings.Fields(fix.Title)
	for _, input := range fix.Inputs {
		typed := filled.optional(input.Name)
		if typed == input.Default || input.Default == "" || !strings.Contains(fix.Title, input.Default) {
			continue
		}
		// Only a title's last word is surely the value, and what else is typed may be a secret.
		if input.Type != finding.Text && input.Type != finding.Command && words[len(words)-1] == input.Default {
			words[len(words)-1] = typed
		} else {
			replaced = append(replaced, input.Name)
		}
	}
	if len(replaced) > 0 {
		words = append(words, "(with another "+strings.Join(replaced, " and ")+")")
	}
	return strings.Join(words, " ")
}

func (r *Runner) newPlan(view *cluster.View, fix finding.Fix) *plan {
	return &plan{Action: fix.Action, view: view, client: r.client, preview: &Preview{
		Fix: fix.ID, Title: fix.Title, Context: r.options.Identity.Context, Target: fix.Action.Target, Risk: fix.Risk,
	}}
}

// finish checks a plan and draws it up. Every plan passes here, whoever made it.
func (r *Runner) finish(ctx context.Context, p *plan) (*Preview, error) {
	r.identify(ctx)
	preview := p.preview
	for _, s := range p.steps {
		if err := forbidden(s); err != nil {
			return nil, err
		}
	}
	if err := r.try(ctx, p, p.steps); err != nil {
		return nil, err
	}
	planned := len(p.steps)
	for _, s := range slices.Clone(p.steps) {
		p.followRollout(s)
	}
	if err := r.try(ctx, p, p.steps[planned:]); err != nil {
		return nil, err
	}

	preview.sealed = &sealed{runner: r}
	for _, s := range p.steps {
		preview.sealed.operations = append(preview.sealed.operations, s.Operation)
		preview.Risk = worse(preview.Risk, riskOf(s))
		preview.Undo = preview.Undo || s.reversible()
		p.noteManagers(s)
		p.show(s)
	}
	if preview.Target.IsZero() {
		preview.Target = p.steps[0].Target
	}
	if r.options.ReadOnly {
		preview.Blocked = ErrReadOnly
	}
	preview.ConfirmText = r.confirmText(preview)
	preview.sealed.confirmText = preview.ConfirmText
	return preview, nil
}

func (r *Runner) confirmText(preview *Preview) string {
	var parts []string
	if r.options.Protected {
		parts = append(parts, preview.Context)
	}
	if preview.Risk == finding.Destructive {
		parts = append(parts, preview.Target.Name)
	}
	return strings.Join(parts, "/")
}

// try has the server dry-run the steps, which checks permission, validation and admission at once.
func (r *Runner) try(ctx context.Context, p *plan, steps []*step) error {
	ctx = hearWarnings(ctx, &p.preview.Warnings)
	for _, s := range steps {
		if !r.options.ReadOnly {
			if err := r.tryStep(ctx, p, s); err != nil {
				return fmt.Errorf("the server's dry run refuses to %s %s: %w", s.Verb, s.Target, withoutEcho(err))
			}
		}
		if s.Verb == Change && len(s.Changes) == 0 {
			return fmt.Errorf("nothing to do: %s already has these values", s.Target)
		}
	}
	if len(p.steps) == 0 {
		return errors.New("nothing to do")
	}
	return nil
}

var echoedObject = regexp.MustCompile(`(?s)Invalid value: "(?:\{|map\[).{200,}": `)

// withoutEcho drops the whole object, which the server quotes before it says what is wrong with a value's type.
func withoutEcho(err error) error {
	if text := echoedObject.ReplaceAllString(err.Error(), ""); text != err.Error() {
		return errors.New(text)
	}
	return err
}

func (r *Runner) tryStep(ctx context.Context, p *plan, s *step) error {
	switch s.Verb {
	case Change:
		return r.tryChange(ctx, s)
	case Create:
		_, err := r.client.create(ctx, s.Operation, dryRun)
		return err
	}
	err := r.client.remove(ctx, s.Operation, dryRun)
	if why, blocked := budgetRefusal(err); blocked {
		p.warn("%s cannot be evicted now. %s.", s.Target, why)
		return nil
	}
	if s.onlyNeedsGone() && (apierrors.IsNotFound(err) || replaced(err)) {
		return nil
	}
	return err
}

func (r *Runner) tryChange(ctx context.Context, s *step) error {
	for attempt := 1; ; attempt++ {
		stored, err := r.client.patch(ctx, s.Operation, s.before, dryRun)
		if err == nil {
			s.Changes, s.after = s.Changes.AsStored(stored.Object), stored
			return nil
		}
		if !apierrors.IsConflict(err) || attempt == conflictAttempts {
			return err
		}
		if s.before, err = r.client.get(ctx, s.Target); err != nil {
			return err
		}
		if err := stillAsPlanned(s.Operation, s.before); err != nil {
			return err
		}
	}
}
