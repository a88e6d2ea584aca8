package views

import (
	"cmp"
	"fmt"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/ui/styled"
)

// Header is what the top of every screen says.
type Header struct {
	cluster.Identity
	Connection cluster.Connection
	// Trail names the open screens, outermost first.
	Trail               []string
	Findings            []finding.Finding
	Loading             bool
	ReadOnly, Protected bool
	// OfHost says that one node is shown, which has no namespaces.
	OfHost bool
	// Tip, if set, says where to start.
	Tip string
	Now time.Time
}

// Lines draws the header, and under it whatever qualifies everything else on the screen.
func (h Header) Lines(width int) []styled.Line {
	brand, tone := styled.AccentBadge.Of(" podmend "), strong
	if h.Protected {
		brand, tone = styled.BadBadge.Of(" podmend PROTECTED "), bad
	}
	right := h.link()
	if h.ReadOnly {
		right = dim.Of("read-only  ").Then(right)
	}
	// A cloud's contexts begin alike, so a long name loses its start.
	name := tone.Of(cmp.Or(h.Context, h.Server))
	if excess := brand.Width() + name.Width() + right.Width() + 3 - width; excess > 0 {
		name = dim.Of("…").Then(name.Skip(excess + 1))
	}
	left := styled.Join(styled.Space(1), brand, name)
	room := width - left.Width() - right.Width() - 3
	place := h.place(room)
	if tally := h.tally(); place.Width()+tally.Width()+2 <= room {
		right = styled.Join(gap, tally, right)
	}
	lines := []line{styled.Spread(left.Then(place.Clip(room)), right.Add(plain, " "), width)}
	if h.Connection.Problem != "" {
		lines = append(lines, Notice(bad, h.Connection.Problem+h.staleness(), width)...)
	}
	if h.NamespaceWhy != "" && len(h.Trail) == 0 {
		lines = append(lines, Notice(warn, h.NamespaceWhy, width)...)
	}
	if h.Tip != "" {
		lines = append(lines, styled.Space(1).Then(prose(plain, h.Tip)).Clip(width))
	}
	return lines
}

// Notice draws a message in at most three rows. Its mark tells good news from bad.
func Notice(tone styled.Tone, text string, width int) []styled.Line {
	const most = 3
	if text == "" {
		return nil
	}
	mark := " ! "
	if tone == good {
		mark = " ✓ "
	}
	lines := styled.Hang(tone.Of(mark), tone.Of(text), width-1)
	return lines[:min(len(lines), most)]
}

func (h Header) staleness() string {
	if h.Connection.LastHeard.IsZero() {
		return " - retrying"
	}
	return " - showing the last known state; retrying"
}

// place is the namespace on the dashboard, and elsewhere as much of the trail's end as fits.
func (h Header) place(room int) line {
	if len(h.Trail) == 0 && h.Mode != "" && !h.OfHost {
		if h.Namespace == "" {
			return dim.Of("  all namespaces")
		}
		return dim.Of("  namespace ").Add(plain, h.Namespace)
	}
	var trail line
	for i := len(h.Trail) - 1; i >= 0; i-- {
		crumb := dim.Of(" › ").Add(plain, h.Trail[i])
		if len(trail) > 0 && crumb.Width()+trail.Width() > room {
			break
		}
		trail = crumb.Then(trail)
	}
	return trail
}

func (h Header) link() line {
	switch {
	case h.Connection.Problem != "" && h.Connection.LastHeard.IsZero():
		return styled.BadBadge.Of(" NOT CONNECTED ")
	case h.Connection.Problem != "":
		return styled.BadBadge.Of(" STALE " + since(h.Connection.LastHeard, h.Now) + " ")
	case h.Mode == "":
		return warn.Of("no cluster")
	case h.Mode == cluster.Simulated:
		return styled.WarnBadge.Of(" simulated ")
	case h.Loading:
		return warn.Of("loading…")
	case h.Mode == cluster.OnHost:
		return warn.Of("● on the node")
	case h.Mode == cluster.Saved:
		return warn.Of("saved " + h.Now.UTC().Format("Jan 2 15:04Z"))
	}
	return good.Of("● live")
}

func (h Header) tally() line {
	var critical, warnings int
	for i := range h.Findings {
		if h.Findings[i].Muted {
			continue
		}
		switch h.Findings[i].Severity {
		case finding.Critical:
			critical++
		case finding.Warning:
			warnings++
		case finding.Info:
		}
	}
	var tally line
	if critical > 0 {
		tally = bad.Fmt("%d critical", critical)
	}
	if warnings > 0 {
		tally = styled.Join(gap, tally, warn.Of(phrase.Count(warnings, "warning")))
	}
	return tally
}

// Key describes a key binding.
type Key struct {
	// Keys is how the key is written, Hint its name in the footer and Help its sentence in the help.
	Keys, Hint, Help string
	// Unavailable says why the key does nothing now.
	Unavailable string
}

// Footer draws as many hints as fit; those in always are never left out.
func Footer(hints, always []Key, width int) styled.Line {
	draw := func(key Key) line { return accent.Of(key.Keys).Add(dim, " "+key.Hint) }
	var first, last line
	for _, key := range always {
		last = styled.Join(gap, last, draw(key))
	}
	for _, key := range hints {
		if longer := styled.Join(gap, first, draw(key)); longer.Width()+last.Width()+4 <= width {
			first = longer
		}
	}
	return styled.Space(1).Then(styled.Join(gap, first, last))
}

// KeyGroup is the keys of one screen.
type KeyGroup struct {
	Title string
	Keys  []Key
}

// Help lists keys, with the reason beside each one that is unavailable.
func Help(groups []KeyGroup, width int) []styled.Line {
	p, keysWidth := page{width: width}, 0
	for _, group := range groups {
		for _, key := range group.Keys {
			keysWidth = max(keysWidth, gap.Add(strong, key.Keys).Then(gap).Width())
		}
	}
	for _, group := range groups {
		p.heading(group.Title)
		for _, key := range group.Keys {
			text := plain.Of(key.Help)
			if key.Unavailable != "" {
				text = dim.Of(key.Help).Add(warn, "  unavailable: "+key.Unavailable)
			}
			p.hang(gap.Add(strong, key.Keys).Fit(keysWidth), text)
		}
	}
	return p.lines
}

// Input draws a line being typed, scrolled so that its cursor, counted in runes, is in sight.
func Input(prompt styled.Line, text string, cursor, width int) styled.Line {
	runes := []rune(text + " ")
	before := plain.Of(string(runes[:cursor]))
	typed := before.Add(styled.Cursor, string(runes[cursor])).Add(plain, string(runes[cursor+1:]))
	return prompt.Then(typed.Skip(prompt.Width() + before.Width() + 3 - width)).Clip(width)
}

// Smallest is the least terminal that podmend draws in.
var Smallest = Size{Width: 50, Height: 14}

// TooSmall asks for a larger terminal.
func TooSmall(size Size) []styled.Line {
	return Paragraph(plain, fmt.Sprintf("Terminal too small: %dx%d. podmend needs %dx%d, and is best from 80x24. ctrl+c quits.",
		size.Width, size.Height, Smallest.Width, Smallest.Height), size.Width)
}
