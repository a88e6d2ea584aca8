package probes

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/shell"
)

func yes(evidence ...finding.Evidence) Result { return Result{Answer: Yes, Evidence: evidence} }
func no(evidence ...finding.Evidence) Result  { return Result{Answer: No, Evidence: evidence} }

func answer(holds bool, evidence ...finding.Evidence) Result {
	if holds {
		return yes(evidence...)
	}
	return no(evidence...)
}

// unseen answers unknown because something could not be read.
func unseen(what string, coverage cluster.Coverage) Result {
	return Result{Answer: Unknown}.and(finding.Evidence{Source: finding.FromStatus, Text: what + ": " + coverage.String()})
}

// uncovered gives an unknown answer when a kind's list in a namespace is not complete.
func (q Query) uncovered(kind *cluster.Kind, namespace string) (Result, bool) {
	coverage := q.View.Coverage(kind, namespace)
	if coverage.Complete() {
		return Result{}, false
	}
	return unseen(kind.Resource.Resource, coverage), true
}

// with adds a fact. An empty value leaves it unset, which drops the text and fixes that use it.
func (r Result) with(name, value string) Result {
	if value == "" {
		return r
	}
	if r.Facts == nil {
		r.Facts = Facts{}
	}
	r.Facts[name] = value
	return r
}

func (r Result) withGroups(pattern *regexp.Regexp, text string) Result {
	if pattern == nil {
		return r
	}
	for i, value := range pattern.FindStringSubmatch(text) {
		if name := pattern.SubexpNames()[i]; name != "" {
			r = r.with(name, value)
		}
	}
	return r
}

// clone gives a copy to which facts and evidence can be added.
func (r Result) clone() Result {
	r.Facts, r.Evidence = maps.Clone(r.Facts), slices.Clip(r.Evidence)
	return r
}

func (r Result) suspecting(refs ...finding.Ref) Result {
	r.Suspects = append(r.Suspects, refs...)
	return r
}

func (r Result) and(evidence ...finding.Evidence) Result {
	r.Evidence = append(r.Evidence, evidence...)
	return r
}

// aside adds evidence that explains a step, but would only repeat itself in a finding.
func (r Result) aside(evidence finding.Evidence) Result {
	r.Asides = append(r.Asides, evidence)
	return r
}

// as says which of the probe's cases holds.
func (r Result) as(name string) Result { r.Case = name; return r }

// faultFact is set by probes that tell cases apart, for runbooks that ask about it rather than branch.
var faultFact = []Term{{"fault", "the case"}}

func (r Result) faulting(name string) Result { return r.as(name).with("fault", name) }

// provisionally marks a symptom that may yet pass by itself, if so.
func (r Result) provisionally(mayPass bool) Result { r.Provisional = mayPass; return r }

func (r Result) since(start time.Time) Result { r.Since = start; return r }
func (r Result) showing(state string) Result  { r.State = state; return r }

func (r Result) only(confidence finding.Confidence) Result { r.Confidence = confidence; return r }
func (r Result) rated(severity finding.Severity) Result    { r.Severity = severity; return r }

func (p Params) matches(text string) bool {
	return (p.Pattern == nil || p.Pattern.MatchString(text)) && (p.Unless == nil || !p.Unless.MatchString(text))
}

func (q Query) kubectl(namespace string, args ...string) string {
	return shell.Kubectl(q.View.Context, namespace, args...)
}

// sentence puts values from the cluster into words of our own. Only the values can hold a secret.
func (q Query) sentence(format string, values ...any) string {
	for i, value := range values {
		switch value := value.(type) {
		case string:
			if hidden := q.Secrets.Text(value); hidden != value {
				values[i] = hidden
			}
		case error:
			values[i] = q.Secrets.Text(value.Error())
		}
	}
	return brief(fmt.Sprintf(format, values...))
}

// quote shortens a message. Secrets go first, since half of one cannot be told.
func (q Query) quote(message string, most int) string { return shorten(q.Secrets.Text(message), most) }

// status is evidence from what an object reports.
func (q Query) status(object cluster.Object, format string, args ...any) finding.Evidence {
	ref := cluster.RefOf(object)
	return finding.Evidence{Source: finding.FromStatus, Text: q.sentence(format, args...),
		Look: q.kubectl(ref.Namespace, "describe", shell.Resource(ref), ref.Name)}
}

// spec is evidence from how an object is configured.
func (q Query) spec(object cluster.Object, format string, args ...any) finding.Evidence {
	ref := cluster.RefOf(object)
	return finding.Evidence{Source: finding.FromSpec, Text: q.sentence(format, args...),
		Look: q.kubectl(ref.Namespace, "get", shell.Resource(ref), ref.Name, "-o", "yaml")}
}

// listing is evidence from a list of objects; an empty namespace means all of them.
func (q Query) listing(kind *cluster.Kind, namespace, format string, args ...any) finding.Evidence {
	words := []string{"get", kind.Resource.Resource, "-o", "wide"}
	if !kind.Namespaced {
		namespace = ""
	} else if namespace == "" {
		words = append(words, "-A")
	}
	return finding.Evidence{Source: finding.FromStatus, Text: q.sentence(format, args...), Look: q.kubectl(namespace, words...)}
}

func (q Query) event(event *corev1.Event) finding.Evidence {
	about := cluster.Involved(event)
	text := brief(q.Secrets.Text(event.Message))
	if times := cluster.Occurrences(event); times > 1 {
		text += fmt.Sprintf(" (%d times in %s)", times, span(cluster.LastSeen(event).Sub(cluster.FirstSeen(event))))
	}
	return finding.Evidence{Source: finding.FromEvent, Text: text, Time: cluster.LastSeen(event),
		Look: q.eventsCommand(about)}
}

func (q Query) eventsCommand(about finding.Ref) string {
	return q.kubectl(about.Namespace, "events", "--for", shell.Argument(about))
}
