package postmortem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/internal/text/phrase"
)

// summarise answers a post-mortem's questions about one fault.
func (in Incident) summarise(m *markdown, f *fault) {
	item := func(label string, texts ...string) {
		if len(texts) == 1 {
			m.line("- **%s:** %s", label, texts[0])
		} else if len(texts) > 1 {
			m.line("- **%s:**\n  - %s", label, strings.Join(texts, "\n  - "))
		}
	}
	if found := f.found; found == nil {
		item("Cause", "None was found.")
	} else {
		if !found.Subject.IsZero() {
			item("What broke", code(named(found.Subject))+", "+string(found.Severity)+".")
			item("Impact", impact(found)...)
			item("When", in.period(f))
		}
		item("Cause", fmt.Sprintf("%s (%s, %s).", prose(strings.TrimSuffix(found.Summary, ".")), prose(string(found.Confidence)),
			code(found.Cause)))
		item(leadingChanges(found))
	}
	item("What was done", in.done(f)...)
	item("Verdict", in.verdict(f))
	if in.stands(f) {
		item("Next", mapped(f.found.Next, report.ProseWithCode)...)
	}
	in.writeOwed(m, f, item)
}

func mapped[T any](values []T, word func(T) string) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = word(value)
	}
	return texts
}

// impact names the workloads and Services that suffered, and counts the pods by their state.
func impact(found *finding.Finding) (texts []string) {
	const mostNamed = 8
	var states []string
	pods, others := map[string]int{}, 0
	for _, hit := range found.Affected {
		if cluster.Pods.Is(hit.Ref) {
			if pods[hit.State]++; pods[hit.State] == 1 {
				states = append(states, hit.State)
			}
		} else if others++; others <= mostNamed {
			texts = append(texts, strings.TrimSuffix(code(named(hit.Ref))+": "+prose(hit.State), ": "))
		}
	}
	if others > mostNamed {
		texts = append(texts, phrase.Count(others-mostNamed, "more object"))
	}
	for _, state := range states {
		texts = append(texts, strings.TrimSuffix(phrase.Count(pods[state], "pod")+": "+prose(state), ": "))
	}
	if len(texts) == 0 {
		return []string{"podmend saw no other object suffer."}
	}
	return texts
}

func (in Incident) period(f *fault) string {
	began, ended := f.began(), f.recovered()
	switch {
	case began.IsZero() && !ended.IsZero():
		return "It ended at " + stamp(ended) + ". Nothing in the cluster tells when it began."
	case began.IsZero():
		return "Nothing in the cluster tells when it began."
	case !ended.IsZero():
		return fmt.Sprintf("From %s to %s, %s in all.", stamp(began), stamp(ended), in.lasted(f))
	case in.stands(f):
		return fmt.Sprintf("Since %s, %s.", stamp(began), in.lasted(f))
	}
	return "From " + stamp(began) + ". podmend did not see it end."
}

func (in Incident) lasted(f *fault) string {
	since := func(end time.Time) string { return duration.HumanDuration(max(end.Sub(f.began()), 0)) }
	switch {
	case f.began().IsZero():
	case !f.recovered().IsZero():
		return since(f.recovered())
	case in.stands(f):
		return since(in.seen(f)) + " so far"
	}
	return "unknown"
}

// leadingChanges tells a change that the diagnosis blames from one that only came first.
func leadingChanges(found *finding.Finding) (label, text string) {
	const mostFields, mostChanges = 5, 3
	var texts []string
	if change := found.Change; change != nil {
		fields := mapped(change.Fields[:min(len(change.Fields), mostFields)], func(field finding.Difference) string {
			before, after := cmp.Or(field.Old, "(absent)"), cmp.Or(field.New, "(absent)")
			return fmt.Sprintf("%s went from %s to %s", code(field.Path), code(before), code(after))
		})
		at := strings.TrimSuffix(" at "+stampOf(change.Time), " at ")
		return "The change that led to it", fmt.Sprintf("Revision %d replaced revision %d%s%s: %s.",
			change.To, change.From, at, authorOf(found), phrase.Some(fields, len(change.Fields)))
	}
	for _, entry := range found.ChangesBefore[:min(len(found.ChangesBefore), mostChanges)] {
		texts = append(texts, fmt.Sprintf("At %s, %s: %s.", stamp(entry.Time), code(named(entry.Object)), prose(entry.SummaryWithAuthor())))
	}
	switch {
	case found.Subject.IsZero():
		return "The change that led to it", "Not known."
	case len(texts) == 0:
		return "The change that led to it", "None is on record."
	case found.ChangesBefore[0].Object == found.Subject && found.ChangesBefore[0].Type == finding.ConfigWritten:
		return "The change that led to it", texts[0]
	}
	return "Changed just before, and perhaps to blame", strings.Join(texts, " ")
}

func authorOf(found *finding.Finding) string {
	at := slices.IndexFunc(found.ChangesBefore, func(entry finding.ChangeEntry) bool { return isBlamedRollout(found, entry) })
	if at < 0 || found.ChangesBefore[at].By == "" {
		return ""
	}
	return ", by " + prose(found.ChangesBefore[at].By)
}

func isBlamedRollout(found *finding.Finding, entry finding.ChangeEntry) bool {
	return found.Change != nil && entry.Object == found.Subject && entry.Time.Equal(found.Change.Time)
}

func (in Incident) done(f *fault) []string {
	if len(f.repairs) == 0 {
		return []string{"Nothing, from podmend."}
	}
	return mapped(f.repairs, func(repair walks.Repair) string {
		outcome := cmp.Or(repair.Outcome, "not verified")
		if in.undone(repair) {
			outcome += ", and later undone"
		}
		who := cmp.Or(repair.Who, "the operator")
		return fmt.Sprintf("%s, by %s at %s: %s.", prose(repair.Title), prose(who), stamp(repair.Time), prose(outcome))
	})
}

// standing is the verdict in a word or two.
func (in Incident) standing(f *fault) string {
	switch {
	case !f.recovered().IsZero() && in.stands(f):
		return "recovered, but back"
	case !f.recovered().IsZero():
		return "recovered"
	case in.stands(f):
		return "still failing"
	case !in.seen(f).IsZero():
		return "no longer found"
	case len(f.repairs) > 0:
		return prose(cmp.Or(f.repairs[len(f.repairs)-1].Outcome, "not verified"))
	}
	return "open"
}

func (in Incident) verdict(f *fault) string {
	text := in.standing(f)
	text = strings.ToUpper(text[:1]) + text[1:]
	switch seen := in.seen(f); {
	case !f.recovered().IsZero() && !in.stands(f):
		last := f.repairs[len(f.repairs)-1]
		text += ". podmend watched it hold until " + stamp(last.Judged)
		if last.Proof != "" {
			text += ", and a live request answered: " + code(last.Proof)
		}
	case in.stands(f):
		text += ", at " + stamp(seen)
	case !seen.IsZero():
		text += ", at " + stamp(seen) + ". podmend did not prove a repair"
	}
	return text + "."
}

// writeOwed says where each fix that stands must also be made, so that the next deployment does not take it back.
func (in Incident) writeOwed(m *markdown, f *fault, item func(string, ...string)) {
	var texts, snippets []string
	for _, repair := range f.repairs {
		if repair.Fix == "undo" || repair.Fix == "restart" || repair.Applied == "not applied" || in.undone(repair) {
			continue
		}
		for _, owed := range repair.Owed {
			texts = append(texts, report.ProseWithCode(sentence(owed.Text)))
			if owed.Snippet != "" {
				snippets = append(snippets, owed.Snippet)
			}
		}
		if len(repair.Owed) == 0 && len(repair.Changes) > 0 {
			texts = append(texts, "The fix was made on the cluster only. If "+code(named(repair.Changes[0].Target))+
				" comes from Git or a chart, make the same change there; the appendix has the diff.")
		}
	}
	item("Still owed", slices.Compact(texts)...)
	for _, snippet := range slices.Compact(snippets) {
		m.block("yaml", snippet)
	}
}
