package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
)

// The wording that text and Markdown share.

// mostListed bounds a list of affected objects; the JSON has them all.
const mostListed = 8

func (r Report) title() string {
	title := cmp.Or(r.Context, r.identity.Server)
	if r.identity.Mode != cluster.Live {
		title += " (" + string(r.identity.Mode) + ")"
	}
	return title
}

func (r Report) where() string {
	if r.Namespace != "" {
		return "namespace " + r.Namespace
	}
	return "all namespaces"
}

func (r Report) scope() string {
	at := r.Time.Format("2006-01-02 15:04:05 MST")
	if r.Host != nil {
		return fmt.Sprintf("%s node %s, %s", r.Host.Distribution, r.Host.Name, at)
	}
	seen := phrase.Count(r.pods, "pod")
	if r.nodes > 0 {
		seen += " and " + phrase.Count(r.nodes, "node")
	}
	return fmt.Sprintf("%s, %s, %s", r.where(), seen, at)
}

const muted = "muted"

// labelOf gives the word that stands before a finding.
func labelOf(f finding.Finding) string {
	if f.Muted {
		return muted
	}
	return string(f.Severity)
}

func (r Report) tally() string {
	var counts []string
	for _, label := range []string{string(finding.Critical), string(finding.Warning), string(finding.Info), muted} {
		of := slices.DeleteFunc(slices.Clone(r.Findings), func(f finding.Finding) bool { return labelOf(f) != label })
		if len(of) > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", len(of), label))
		}
	}
	switch {
	case len(counts) > 0:
		return phrase.Count(len(r.Findings), "finding") + ": " + strings.Join(counts, ", ") + "."
	case len(r.Unseen) > 0:
		return "No problems found in what could be read."
	}
	return "No problems found."
}

// Gaps gives one line for each reason why something was not read.
func (r Report) Gaps() []string {
	var reasons, lines []string
	what := map[string][]string{}
	for _, gap := range r.Unseen {
		if what[gap.Why] == nil {
			reasons = append(reasons, gap.Why)
		}
		what[gap.Why] = append(what[gap.Why], gap.What)
	}
	for _, why := range reasons {
		lines = append(lines, fmt.Sprintf("Not read (%s): %s", why, firstFew(what[why], len(what[why]))))
	}
	if r.Host != nil && r.Host.Root != "" && r.Failing() {
		lines = append(lines, "Note: the steps edit files below "+r.Host.Root+". Their other commands are for the node itself.")
	}
	if r.identity.NamespaceWhy != "" {
		lines = append(lines, "Note: "+r.identity.NamespaceWhy)
	}
	return lines
}

func firstFew(names []string, total int) string {
	return phrase.Some(names[:min(len(names), mostListed)], total)
}

func (r Report) standing(f finding.Finding) string {
	if f.Since.IsZero() || !f.Since.Before(r.Time) {
		return string(f.Confidence)
	}
	return fmt.Sprintf("%s, for %s", f.Confidence, duration.HumanDuration(r.Time.Sub(f.Since)))
}

// A section is a titled list within a finding.
type section struct {
	title string
	items []item
}

type item struct {
	text string
	// quoted says that text comes from the cluster word for word, and commands that it has some between backticks.
	quoted, commands bool
	look             string
}

func sections(f finding.Finding, now time.Time) []section {
	all := []section{
		{"Evidence", itemsOf(f.Evidence, func(e finding.Evidence) item {
			return item{text: e.Text, quoted: e.Source == finding.FromLog, look: e.Look}
		})},
		{"Deadlock", itemsOf(f.Cycle, func(state string) item { return item{text: state} })},
		{"Nodes", itemsOf(f.Placement, func(refusal finding.Refusal) item {
			return item{text: firstFew(refusal.Nodes, refusal.Count) + ": " + strings.Join(refusal.Reasons, "; ")}
		})},
		{"Changed", changed(f.Change)},
		{"Before", itemsOf(f.ChangesBefore, func(entry finding.ChangeEntry) item {
			return item{text: fmt.Sprintf("%s %s: %s", phrase.Clock(entry.Time, now), entry.Object.Short(), entry.SummaryWithAuthor())}
		})},
		{"Affects", affected(f.Affected)},
		{"Next", itemsOf(f.Next, func(step string) item { return item{text: step, commands: true} })},
		{"Fixes", itemsOf(f.Fixes, func(fix finding.Fix) item {
			undo := "can be undone"
			if !fix.Undo {
				undo = "cannot be undone"
			}
			if fix.Effect != "" {
				undo = string(fix.Effect) + ", " + undo
			}
			return item{text: fmt.Sprintf("%s: %s (%s, %s)", fix.ID, fix.Title, fix.Risk, undo)}
		})},
		{"Avoid", itemsOf(f.Discouraged, func(fix finding.Fix) item {
			return item{text: fmt.Sprintf("%s: %s. %s", fix.ID, fix.Title, fix.Failure)}
		})},
	}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.items) == 0 })
}

func itemsOf[T any](values []T, word func(T) item) []item {
	var items []item
	last := ""
	for _, value := range values {
		next := word(value)
		if look := next.look; look == last {
			next.look = "" // one command often shows several pieces of evidence
		} else {
			last = look
		}
		items = append(items, next)
	}
	return items
}

func changed(change *finding.Change) []item {
	if change == nil {
		return nil
	}
	return append([]item{{text: fmt.Sprintf("from revision %d to %d", change.From, change.To)}},
		itemsOf(change.Fields, func(field finding.Difference) item { return item{text: difference(field)} })...)
}

func difference(field finding.Difference) string {
	return fmt.Sprintf("%s: %s -> %s", field.Path, cmp.Or(field.Old, "(absent)"), cmp.Or(field.New, "(absent)"))
}

func affected(objects []finding.Affected) []item {
	items := itemsOf(objects[:min(len(objects), mostListed)], func(object finding.Affected) item {
		text := object.String()
		if object.State != "" {
			text += " (" + object.State + ")"
		}
		if object.Via != "" {
			text += " via " + object.Via
		}
		return item{text: text}
	})
	if len(objects) > mostListed {
		items = append(items, item{text: fmt.Sprintf("and %d more", len(objects)-mostListed)})
	}
	return items
}
