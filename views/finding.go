package views

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/ui/styled"
)

// Verdict states a finding's cause, and how sure it is.
func Verdict(found *finding.Finding, now time.Time, width int) []styled.Line {
	notes := dim.Of(string(found.Confidence))
	if !found.Since.IsZero() && found.Since.Before(now) {
		notes = styled.Join(dim.Of(", "), notes, dim.Of("for "+since(found.Since, now)))
	}
	if found.Muted {
		notes = notes.Add(dim, ", muted")
	}
	text := strong.Of(found.Summary)
	if len(notes) > 0 {
		text = text.Add(dim, " (").Then(notes).Add(dim, ")")
	}
	return styled.Hang(severityLabel(found.Severity).Then(gap), text, width)
}

// Finding draws all that is known of a cause, the particular before the general.
func Finding(found *finding.Finding, now time.Time, width int) []styled.Line {
	p := page{width: width, lines: Account(found, now, width)}
	if len(found.Evidence) > 0 {
		p.heading("Evidence")
		p.evidence(0, found.Evidence, now)
	}
	return p.lines
}

// Account is Finding without the evidence, which a guide shows with its steps.
func Account(found *finding.Finding, now time.Time, width int) []styled.Line {
	p := page{width: width}
	p.cycle(found.Cycle)
	p.placement(found.Placement)
	p.chain(found)
	p.change(found.Change, now)
	p.changesBefore(found, now)
	if len(found.Next) > 0 {
		p.heading("Next steps")
		for _, step := range found.Next {
			p.paragraphs(dim.Of("• "), plain, step)
		}
	}
	if found.Explanation != "" {
		p.heading("Why it happens")
		p.paragraphs(nil, plain, found.Explanation)
	}
	return p.lines
}

// Digest draws a finding with its fixes, for the dashboard's preview.
func Digest(found *finding.Finding, now time.Time, width int) []styled.Line {
	p := page{width: width, lines: Verdict(found, now, width)}
	if runnable := found.Runnable(); len(runnable) > 0 {
		p.heading("Fixes")
		for _, fix := range runnable {
			p.hang(dim.Of("• "), plain.Of(fix.Title))
			p.hang(gap, Stakes(fix))
			p.failure(gap, fix)
		}
	}
	p.blank()
	p.add(Finding(found, now, width)...)
	return p.lines
}

// evidence draws observations, and the command behind each unless the next has the same.
func (p *page) evidence(indent int, evidence []finding.Evidence, now time.Time) {
	for i, seen := range evidence {
		text := plain.Of(seen.Text)
		if !seen.Time.IsZero() {
			text = text.Add(dim, " ("+ago(seen.Time, now)+")")
		}
		p.hang(styled.Space(indent).Then(dim.Fmt("%-6s ", seen.Source)), text)
		if i+1 == len(evidence) || evidence[i+1].Look != seen.Look {
			p.command(indent, seen.Look)
		}
	}
}

func (p *page) placement(refusals []finding.Refusal) {
	if len(refusals) == 0 {
		return
	}
	p.heading("Why not here?")
	nodes := make([]line, len(refusals))
	room := len("NODES")
	for i, refusal := range refusals {
		nodes[i] = plain.Of(strings.Join(refusal.Nodes, ", "))
		if more := refusal.Count - len(refusal.Nodes); more > 0 {
			nodes[i] = nodes[i].Then(dim.Fmt(" and %d more", more))
		}
		room = min(max(room, nodes[i].Width()), p.width/4)
	}
	p.add(dim.Of("NODES").Fit(room+2).Add(dim, "REFUSE IT BECAUSE"))
	for i, refusal := range refusals {
		reasons := page{width: p.width - room - 2}
		for _, reason := range refusal.Reasons {
			reasons.hang(bad.Of("× "), plain.Of(reason))
		}
		p.add(styled.Beside(nodes[i].Wrap(room), room+2, reasons.lines)...)
	}
}

func (p *page) change(change *finding.Change, now time.Time) {
	if change == nil || len(change.Fields) == 0 {
		return
	}
	note := fmt.Sprintf("revision %d → %d", change.From, change.To)
	if !change.Time.IsZero() {
		note += ", " + ago(change.Time, now)
	}
	p.heading("What changed", dim.Of(note))
	p.differences(change.Fields)
}

// changesBefore leaves out the rollout that "What changed" has shown in full.
func (p *page) changesBefore(found *finding.Finding, now time.Time) {
	entries := slices.DeleteFunc(slices.Clone(found.ChangesBefore), func(entry finding.ChangeEntry) bool {
		return found.Change != nil && entry.Object == found.Subject && entry.Type == finding.RolledOut &&
			entry.Time.Equal(found.Change.Time)
	})
	if len(entries) == 0 {
		return
	}
	note := "UTC"
	if !found.Since.IsZero() {
		note = "at " + phrase.Clock(found.Since, now) + " UTC"
	}
	p.heading("Changed before it began", dim.Of(note))
	for _, entry := range entries {
		text := dim.Of(entry.Object.Kind+" ").Add(strong, entry.Object.Name+"  ").Add(plain, entry.Summary)
		if entry.By != "" {
			text = text.Add(dim, ", by "+entry.By)
		}
		p.hang(dim.Of(phrase.Clock(entry.Time, now)+"  "), text)
	}
}

// differences draws each field on one line where it fits, else as a small diff.
func (p *page) differences(fields []finding.Difference) {
	for _, field := range fields {
		short := plain.Of(field.Path+"  ").Add(good, cmp.Or(field.Old, "(absent)")).Add(dim, " → ").Add(warn, cmp.Or(field.New, "(absent)"))
		if short.Width() <= p.width {
			p.add(short)
			continue
		}
		p.wrap(plain.Of(field.Path))
		p.hang(dim.Of("  from "), good.Of(cmp.Or(field.Old, "(absent)")))
		p.hang(dim.Of("  to   "), warn.Of(cmp.Or(field.New, "(absent)")))
	}
}

// Stakes says what a fix risks, and whether it can be undone.
func Stakes(fix finding.Fix) styled.Line {
	risk := good.Of("safe")
	switch fix.Risk {
	case finding.RestartsPods:
		risk = warn.Of(cmp.Or(string(fix.Effect), "restarts pods"))
	case finding.Destructive:
		risk = bad.Of("destructive")
	case finding.Safe:
	}
	if fix.Undo {
		return risk.Add(dim, ", can be undone")
	}
	return risk.Add(dim, ", no undo")
}

// failure draws why a fix is foreseen to fail, if it is.
func (p *page) failure(indent styled.Line, fix finding.Fix) {
	if fix.Failure != "" {
		p.hang(indent, bad.Of("Not advised. "+fix.Failure))
	}
}

// Offer is a fix as the guide screen lists it.
type Offer struct {
	finding.Fix
	// Unavailable says why it cannot be run from here.
	Unavailable string
}

// Offers numbers the fixes of a finding.
func Offers(offers []Offer, width int) []styled.Line {
	p := page{width: width}
	for i, offer := range offers {
		number := strconv.Itoa(i+1) + "  "
		if offer.Unavailable == "" {
			title, stakes := accent.Of(number).Add(plain, offer.Title), Stakes(offer.Fix)
			if title.Width()+stakes.Width()+2 <= width {
				p.add(styled.Spread(title, stakes, width))
			} else {
				p.hang(accent.Of(number), plain.Of(offer.Title))
				p.add(styled.Spread(nil, stakes, width))
			}
			p.failure(styled.Space(len(number)), offer.Fix)
			continue
		}
		p.hang(dim.Of(number), dim.Of(offer.Title))
		if i+1 == len(offers) || offers[i+1].Unavailable != offer.Unavailable {
			p.hang(styled.Space(len(number)), warn.Of("unavailable: "+offer.Unavailable))
		}
	}
	return p.lines
}
