package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/state/walks"
)

// Request is one podmend fix.
type Request struct {
	Consent
	Finding string
	// Fix is the id of one of the finding's fixes; empty means the best.
	Fix    string
	Inputs map[string]string
	Wait   time.Duration
	// Check, if set, is a target to test live before the fix, and again to prove it. Namespace is where its name is.
	Check, Namespace string
}

// Fix previews, confirms, applies and verifies. It gives nil for a recovery or a clean dry run.
func (m *Mender) Fix(ctx context.Context, request Request) error {
	if err := m.admit(request.Consent); err != nil {
		return err
	}
	if _, err := m.look(ctx); err != nil {
		return err
	}
	var proof cluster.Check
	if request.Check != "" {
		test := TraceRequest{Consent: request.Consent, Target: request.Check, Namespace: request.Namespace, Active: true}
		trace, err := m.trace(ctx, test)
		if proof = trace.Proof; err != nil {
			return err
		}
		if proof.Kind == "" {
			m.row("Note", "No request can prove the fix: the target has no path, and its pods no HTTP probe.")
		}
	}
	f, err := m.find(request.Finding)
	if err != nil {
		return err
	}
	fix, err := m.choose(ctx, f, request)
	if err != nil {
		return err
	}
	if !m.Policy.ReadOnly {
		if err := m.Runner.Allowed(ctx, m.Session.State().View, fix); err != nil {
			return fmt.Errorf("%s: %w", fix.ID, err)
		}
	}
	preview, err := m.preview(ctx, fix, request)
	if err != nil {
		return err
	}
	preview.Finding = f.ID
	preview.ProveWith(proof)
	m.showPreview(preview)
	if request.DryRun {
		m.endDryRun()
		return nil
	}
	if request.Yes && request.Fix == "" && preview.Risk == finding.Destructive {
		return fmt.Errorf("%s is destructive, so --yes runs it only with --fix %s; nothing was written", fix.ID, fix.ID)
	}
	if request.Yes && request.Fix == "" && preview.Failure != "" {
		return fmt.Errorf("%s is foreseen to fail, so --yes runs it only with --fix %s; nothing was written", fix.ID, fix.ID)
	}
	confirmation, err := m.confirm(ctx, preview, request.Consent)
	if err != nil {
		return err
	}
	run, recorded := m.narrate(request.Wait), m.recording(f, walks.RepairOf(preview))
	return run.end(recorded(run.Apply(ctx, m.Session.Begin(f), preview, confirmation)))
}

// Watch writes nothing: it gives a finding's manual steps, and verifies what the operator does by hand.
func (m *Mender) Watch(ctx context.Context, id string, wait time.Duration) error {
	m.writesNothing = true
	if _, err := m.look(ctx); err != nil {
		return err
	}
	f, err := m.find(id)
	if err != nil {
		return err
	}
	m.row("By hand", f.Next...)
	run, recorded := m.narrate(wait), m.recording(f, walks.Repair{Title: "A repair by hand"})
	return run.end(recorded(run.Watch(ctx, m.Session.Begin(f))))
}

func (m *Mender) find(id string) (finding.Finding, error) {
	state := m.Session.State()
	f, found := state.Finding(id)
	if !found {
		return f, NoSuchFinding(id, state.Findings)
	}
	m.row("Finding", f.Summary)
	return f, nil
}

// NoSuchFinding is the error for an id that is not among the findings. It lists those that may have been meant.
func NoSuchFinding(id string, findings []finding.Finding) error {
	if len(findings) == 0 {
		return fmt.Errorf("there is no finding %s: podmend finds nothing wrong now", id)
	}
	var all, alike []string
	_, subject, _ := strings.Cut(id, ":")
	for _, f := range findings {
		if all = append(all, f.ID); strings.Contains(f.ID, id) || f.Subject.String() == subject {
			alike = append(alike, f.ID)
		}
	}
	if len(alike) > 0 {
		all = alike
	}
	const most = 10
	listed := strings.Join(all[:min(len(all), most)], "\n  ")
	return fmt.Errorf("there is no finding %s now. `podmend scan` lists these, among any others:\n  %s", id, listed)
}

func (m *Mender) choose(ctx context.Context, f finding.Finding, request Request) (finding.Fix, error) {
	var ids, choices []string
	runnable := f.Runnable()
	for i, fix := range runnable {
		ids, choices = append(ids, fix.ID), append(choices, fmt.Sprintf("%d  %s (%s, %s)", i+1, fix.Title, fix.ID, fix.Risk))
		if fix.Failure != "" {
			choices[i] += "\n   Not advised. " + fix.Failure
		}
	}
	switch at := slices.Index(ids, request.Fix); {
	case len(ids) == 0:
		m.row("By hand", f.Next...)
		m.row("Withheld", f.Withheld...)
		return finding.Fix{}, errors.New("this finding has no fix to run; add --watch to have your own repair verified")
	case at >= 0:
		return runnable[at], nil
	case request.Fix != "":
		m.row("Withheld", f.Withheld...)
		return finding.Fix{}, fmt.Errorf("this finding has no fix %s; it has %s", request.Fix, strings.Join(ids, ", "))
	case len(ids) == 1:
		return runnable[0], nil
	}
	m.row("Fixes", choices...)
	for m.prompts(request) {
		typed, err := m.ask(ctx, "Which one? [1] ")
		if err != nil {
			return finding.Fix{}, err
		}
		if typed == "" {
			break
		}
		for i, fix := range runnable {
			if typed == strconv.Itoa(i+1) || typed == fix.ID {
				return fix, nil
			}
		}
	}
	return runnable[0], nil
}

func (m *Mender) prompts(request Request) bool {
	return m.interactive() && !request.Yes && !request.DryRun
}

// preview plans the fix, asking again for as long as a typed input is missing or wrong.
func (m *Mender) preview(ctx context.Context, fix finding.Fix, request Request) (*fixes.Preview, error) {
	given := map[string]string{}
	maps.Copy(given, request.Inputs)
	for {
		preview, err := m.Runner.Preview(ctx, m.Session.State().View, fix, given)
		var wrong *fixes.InputError
		if !errors.As(err, &wrong) {
			return preview, err
		}
		if !slices.ContainsFunc(fix.Inputs, func(input finding.Input) bool { return input.Name == wrong.Name }) {
			return nil, fmt.Errorf("%s: %w", fix.ID, err)
		}
		if _, flagged := request.Inputs[wrong.Name]; flagged || !m.prompts(request) {
			return nil, fmt.Errorf("%s: %w; give it with --set %s=VALUE", fix.ID, err, wrong.Name)
		}
		m.row("Input", wrong.Name+": "+wrong.Problem)
		if given[wrong.Name], err = m.ask(ctx, wrong.Name+": "); err != nil {
			return nil, err
		}
	}
}
