package fixes

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/plan"
)

// sealed is the part of a Preview that callers cannot alter.
type sealed struct {
	runner      *Runner
	operations  []plan.Operation
	confirmText string
	undoes      string
	stage       *Stage
	spent       atomic.Bool
	// checks are the active checks that the confirmation covers, and checked says that they have been run.
	checks  []cluster.Check
	checked atomic.Bool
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
