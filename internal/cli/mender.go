// Package cli is the dialogue of the commands. It takes the fix path line by line, for podmend fix, undo
// and history; its subfolders serve scan, guides and lab.
package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/state/settings"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/triage"
)

// ErrUnproven ends a command that wrote, or may have, and has said why that is not the end of it.
// After any other error, nothing was written.
var ErrUnproven = errors.New("applied, but not recovered")

// Mender runs one command against one cluster.
type Mender struct {
	*Console
	Runner   *fixes.Runner
	Session  *triage.Session
	Identity cluster.Identity
	Policy   settings.Policy
	// Walks, if set, is where a repair is recorded for a report, as done by Operator.
	Walks    walks.Folder
	Operator string
	// writesNothing is set by a command that has promised so.
	writesNothing bool
}

// Consent is what the command line says in place of an operator's answer.
type Consent struct {
	DryRun bool
	Yes    bool
	// Context must name the context if it is protected.
	Context string
}

// admit refuses, before anything is sent, a command that could never be confirmed.
func (m *Mender) admit(consent Consent) error {
	m.writesNothing = consent.DryRun
	switch context := m.Identity.Context; {
	case consent.Context != "" && consent.Context != context:
		return fmt.Errorf("--confirm names %s, but the context is %s", consent.Context, context)
	case consent.DryRun:
	case m.Policy.ReadOnly:
		return fmt.Errorf("context %s is read-only, by --read-only or the settings; --dry-run shows what would be done", context)
	case !consent.Yes && !m.interactive():
		return errors.New("there is no terminal to confirm on: see the change with --dry-run, then pass --yes")
	case consent.Yes && m.Policy.Protected && consent.Context == "":
		return fmt.Errorf("context %s is protected: --yes also needs --confirm %s", context, shell.Quote(context))
	}
	return nil
}

// look is diagnose for a command that may write, which first deals with any fix that was interrupted.
func (m *Mender) look(ctx context.Context) (triage.State, error) {
	state, err := m.diagnose(ctx)
	if err != nil {
		return state, err
	}
	return state, m.TellInterrupted(ctx)
}

// diagnose starts the session and gives its first diagnosis. The session ends with ctx.
func (m *Mender) diagnose(ctx context.Context) (triage.State, error) {
	go m.Session.Run(ctx)
	// In a storm, some log is always on its way.
	const settleTimeout = 15 * time.Second
	var listed time.Time
	for state := m.Session.State(); ; {
		if listed.IsZero() && state.Sequence > 0 && !state.View.Loading() {
			listed = time.Now()
		}
		if state.Settled || !listed.IsZero() && time.Since(listed) > settleTimeout {
			return state, state.Blind()
		}
		var err error
		if state, err = m.Session.Next(ctx, state); err != nil {
			return state, err
		}
	}
}

// agree asks for a yes, or for the text that must be typed, and gives what was typed.
func (m *Mender) agree(ctx context.Context, verb, text string, consent Consent) (string, error) {
	if consent.Yes {
		return text, nil
	}
	question := strings.ToUpper(verb[:1]) + verb[1:] + "? Type yes: "
	if text != "" {
		question = "To " + verb + ", type " + text + ": "
	}
	typed, err := m.ask(ctx, question)
	if err == nil && text == "" && !saysYes(typed) {
		err = fixes.ErrNotConfirmed
	}
	return typed, err
}

func (m *Mender) confirm(ctx context.Context, preview *fixes.Preview, consent Consent) (fixes.Confirmation, error) {
	if consent.Yes {
		return preview.Confirm(preview.ConfirmText)
	}
	typed, err := m.agree(ctx, "apply this", preview.ConfirmText, consent)
	if err != nil {
		return fixes.Confirmation{}, fmt.Errorf("%w; nothing was written", err)
	}
	confirmation, err := preview.Confirm(typed)
	if err != nil {
		err = fmt.Errorf("%w; nothing was written", err)
	}
	return confirmation, err
}

func (m *Mender) endDryRun() {
	if m.Policy.ReadOnly {
		m.say("Dry run: nothing was written. Being read-only, podmend did not ask the server to try the change.")
		return
	}
	m.say("Dry run: the server accepts this. Nothing was written.")
}
