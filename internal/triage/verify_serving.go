package triage

import (
	"context"
	"slices"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logstats"
)

// servingHold is how long ready pods must look well: a new one's warming up, and one more reading of its log.
const servingHold = 40 * time.Second

// ofReadyPods reports whether a finding was made of pods that were ready, so that readiness proves no recovery from it.
func ofReadyPods(f finding.Finding) bool { return f.Origin.Guide == "serving" }

// witnessLogs asks for the logs of the ready pods that could show such a fault again.
func (v *verifier) witnessLogs(view *cluster.View) (needs []cluster.Need) {
	if !ofReadyPods(v.Finding) {
		return nil
	}
	for _, pod := range podsIn(view, v.scope) {
		for status := range health.Statuses(pod) {
			if health.Serving(pod) && status.State.Running != nil && len(needs) < sampleSize {
				needs = append(needs, cluster.LogOf(pod, status.Name, false))
			}
		}
	}
	return needs
}

// untested says why the finding's absence proves nothing yet, or gives "".
func (v *verifier) untested(view *cluster.View) string {
	if slices.ContainsFunc(v.Finding.Evidence, func(e finding.Evidence) bool { return e.Source == finding.FromCheck }) {
		return "Only a live test showed the fault, so only another can show that it is gone: press x on its trace, or run trace --active."
	}
	served := func(need cluster.Need) bool {
		log := view.Peek(need)
		return slices.ContainsFunc(logstats.Entries(log.Lines, log.Times, view.Now()), func(e logstats.Entry) bool {
			return e.Request != nil && !e.Request.Probe && !e.Request.Failed() && e.Time.After(v.Before.View.Now())
		})
	}
	if ofReadyPods(v.Finding) && v.Finding.Details["status"] != "" && !slices.ContainsFunc(v.witnessLogs(view), served) {
		return "Its log shows no request since the change, so nothing proves that they succeed now. Send one, or test its trace live."
	}
	return ""
}

// prove has the last word on a repair that looks done: the target must answer.
func (w Workflow) prove(ctx context.Context, verdict Verdict) Verdict {
	if w.Prove == nil || !verdict.Outcome.Final() {
		return verdict
	}
	result, err := w.Prove(ctx)
	said := result.String() + ": " + result.Result()
	switch {
	case err != nil:
		verdict.Aside = append(verdict.Aside, "the live test was not run: "+err.Error())
	case result.Well():
		if verdict.Proof = said; verdict.Untested {
			verdict.Outcome, verdict.Lessons = Recovered, nil
		}
	case !result.Fails():
		verdict.Aside = append(verdict.Aside, "the live test proves nothing: "+said)
	default:
		verdict.Outcome, verdict.Remains = NotRecovered, []string{said}
	}
	return verdict
}
