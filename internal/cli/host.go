package cli

import (
	"context"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/triage"
)

// WatchHost gives a node's diagnosis to show, and then watches while the operator mends one finding after another.
// It writes nothing. It gives ErrUnproven if something is still wrong when the time is up.
func (m *Mender) WatchHost(ctx context.Context, wait time.Duration, show func(triage.State) error) error {
	state, err := m.diagnose(ctx)
	for deadline := time.Now().Add(wait); err == nil; state = m.Session.State() {
		if err := show(state); err != nil {
			return err
		}
		at := slices.IndexFunc(state.Findings, func(f finding.Finding) bool { return f.Severity != finding.Info })
		if at < 0 {
			return nil
		}
		m.say("")
		run := m.narrate(time.Until(deadline).Round(time.Second))
		if err = run.end(run.Watch(ctx, m.Session.Begin(state.Findings[at]))); err == nil {
			m.say("")
		}
	}
	return err
}
