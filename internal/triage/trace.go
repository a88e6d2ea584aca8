package triage

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/routing"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/redact"
	"github.com/podmend/podmend/internal/text/logstats"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/probes"
)

// Trace is a target's path, with the findings of the scan that lie on it.
type Trace struct {
	Target routing.Target
	cluster.Path
	// State holds only the findings on the path.
	State
	// Err says why nothing serves the target.
	Err error
}

// Trace follows a target on a state without blocking. Until it is Settled, what it lacks has been asked for: trace again on the next.
func (s *Session) Trace(state State, target routing.Target) Trace {
	view, reads := state.View.Track()
	trace := Trace{Target: target, State: state}
	trace.Path, trace.Err = probes.Path(view, target)
	s.fetcher.want(state.View, reads.Needs())
	trace.Settled, trace.Needs, trace.Findings = state.Settled && !reads.Partial(), reads.Needs(), nil
	hops := len(trace.Hops)
	for _, f := range state.Findings {
		trace.place(f, hops)
	}
	order := []finding.Severity{finding.Critical, finding.Warning, finding.Info}
	slices.SortStableFunc(trace.Findings, func(a, b finding.Finding) int {
		return slices.Index(order, a.Severity) - slices.Index(order, b.Severity)
	})
	return trace
}

// AwaitTrace follows a target until the trace is settled, with the checks that were recorded before it began.
// In a storm some log is always on its way, so after a while it gives the trace as it stands.
func (s *Session) AwaitTrace(ctx context.Context, target routing.Target) Trace {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	for state := s.State(); ; {
		trace := s.Trace(state, target)
		if trace.Settled && s.knowsChecks(state) {
			return trace
		}
		var err error
		if state, err = s.Next(ctx, state); err != nil {
			return trace
		}
	}
}

// place marks the hops that a finding reaches, among the first few, which are the path's own. It adds a cause that lies off the path.
func (t *Trace) place(f finding.Finding, own int) {
	if route := f.Details["route"]; route != "" && route == logstats.Route(t.Target.Path) {
		f.Severity = finding.Critical // one path of many is all that this trace is about
	}
	last, subject := -1, slices.IndexFunc(t.Hops, func(hop finding.Hop) bool { return hop.Ref == f.Subject })
	for i := range t.Hops[:own] {
		if hop := &t.Hops[i]; t.reaches(f, i) {
			hop.Findings, last = append(hop.Findings, f.ID), i
			// What stands behind a Service that is at fault is not at fault itself.
			behindCause := subject >= 0 && subject != i && cluster.Services.Is(f.Subject) && t.Below(i, subject)
			if f.Severity != finding.Info && !behindCause {
				hop.State = finding.HopFailing
			}
		}
	}
	if last < 0 {
		return
	}
	t.Findings = append(t.Findings, f)
	if subject < 0 && f.Severity != finding.Info {
		t.Before = append(t.Before, last)
		t.Hops = append(t.Hops, finding.Hop{
			Ref: f.Subject, State: finding.HopFailing, Summary: f.Summary, Via: t.Hops[last].Short(),
			Evidence: []finding.Evidence{}, Findings: []string{f.ID}, Depth: t.Hops[last].Depth,
		})
	}
}

func (t *Trace) reaches(f finding.Finding, at int) bool {
	hop := t.Hops[at]
	// Reading a route unpacks it, so this is asked only of a hop that the finding names.
	isEntrance := func() bool { return len(routing.RulesOf(t.View, t.View.Get(hop.Ref))) > 0 }
	if f.Subject == hop.Ref {
		// An Ingress may be broken in one rule and serve by another.
		backend := f.Details["backend"]
		return backend == "" || !isEntrance() || slices.ContainsFunc(t.Hops, func(other finding.Hop) bool {
			return other.Name == backend && other.Via == hop.Short() && other.State == finding.HopFailing
		})
	}
	// A Service that does not exist may be an optional part, unless a finding lays a fault to its address.
	if address := f.Details["address"]; address != "" && cluster.Services.Is(hop.Ref) && t.View.Absent(hop.Ref) {
		name := address[:strings.IndexAny(address+":", ".:")]
		return name == hop.Name && slices.ContainsFunc(t.Hops[:at], func(caller finding.Hop) bool {
			return slices.Contains(caller.Findings, f.ID)
		})
	}
	return slices.ContainsFunc(f.Affected, func(affected finding.Affected) bool {
		pod, isPod := t.View.Get(affected.Ref).(*corev1.Pod)
		if hop.Shared { // it counts only if its own pods are unwell
			return isPod && health.Ailing(pod) && (affected.Ref == hop.Ref || t.View.Workload(pod) == hop.Ref)
		}
		return affected.Ref == hop.Ref && (!isEntrance() || slices.Contains(gatewayCauses, f.Cause))
	})
}

// gatewayCauses reach every rule of a route.
var gatewayCauses = []string{"gateway-not-programmed"}

// PreviewChecks prepares the active checks of a hop and of those that it leads to, or of all for -1.
func (t Trace) PreviewChecks(ctx context.Context, runner *fixes.Runner, hop int) (*fixes.CheckPreview, error) {
	checks, leftOut := t.ChecksBelow(hop)
	preview, err := runner.PreviewChecks(ctx, "Test "+redact.For(t.View).Text(t.Target.Text)+" live", t.Hops[max(hop, 0)].Ref, checks)
	if err == nil && leftOut > 0 {
		preview.Withheld = append(preview.Withheld, phrase.Count(leftOut, "further check")+"; trace from a later hop for those")
	}
	return preview, err
}

func (t Trace) results() []cluster.Checked {
	return t.View.Checks(func(result *cluster.Checked) bool {
		return slices.ContainsFunc(t.Checks, func(planned cluster.PlannedCheck) bool { return planned.Check == result.Check })
	})
}

// Tested reports whether any of the path's checks has a result.
func (t Trace) Tested() bool { return slices.ContainsFunc(t.results(), cluster.Checked.Ran) }

// Unequipped lists the callers in which a check found no tools.
func (t Trace) Unequipped() (pods []finding.Ref) {
	for _, result := range t.results() {
		if result.Outcome == cluster.NoTools && !slices.Contains(pods, result.From) {
			pods = append(pods, result.From)
		}
	}
	return pods
}

// Cause gives the position of the hop that holds the most urgent finding's cause, or else of the last that fails, or -1.
func (t Trace) Cause() int {
	if len(t.Findings) > 0 && t.Findings[0].Severity != finding.Info {
		if at := slices.IndexFunc(t.Hops, func(hop finding.Hop) bool { return hop.Ref == t.Findings[0].Subject }); at >= 0 {
			return at
		}
	}
	for i, hop := range slices.Backward(t.Hops) {
		if hop.State == finding.HopFailing {
			return i
		}
	}
	return -1
}
