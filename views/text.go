package views

import (
	"hash/fnv"
	"regexp"
	"strings"

	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/ui/logtail"
	"github.com/podmend/podmend/internal/ui/styled"
)

// TextStyle says how lines of a log or a document are drawn.
type TextStyle struct {
	Wrap, Timestamps bool
	// Gist draws a line of JSON as its level, message and error.
	Gist bool
	// Picking draws the Found line as a cursor.
	Picking bool
	// Keys colours the "key:" that starts a line of YAML or of describe.
	Keys bool
	// Shift is how many columns are scrolled off to the left when lines are not wrapped.
	Shift  int
	Search *regexp.Regexp
	// Deciding is the line that says why a container died; Found is the search's current match.
	Deciding, Found *logtail.Line
	Width           int
}

var leadingKey = regexp.MustCompile(`^[\s-]*[\w./-]+( [\w-]+){0,2}:(\s|$)`)

// Rows draws one line, on several rows if it wraps.
func (s TextStyle) Rows(source *logtail.Line) []styled.Line {
	said := source.Text
	// A search reads the whole line, so a line that it finds is shown whole unless its gist has the match.
	if s.Gist && strings.HasPrefix(said, "{") {
		if gist := logtext.Message(said); s.Search == nil || s.Search.MatchString(gist) || !s.Search.MatchString(said) {
			said = gist
		}
	}
	gutter, text := gap, plain.Of(said)
	switch {
	case source.Note:
		return styled.Hang(gap.Then(s.origin(source)).Add(dim, "── "), warn.Of(source.Text), s.Width)
	case source == s.Deciding:
		gutter, text = bad.Of("▶ "), bad.Of(said)
	case s.Keys:
		text = text.Retone(0, len(leadingKey.FindString(text.String())), code)
	}
	if source == s.Found {
		gutter = accent.Of("> ")
	}
	if s.Search != nil {
		const mostMarks = 20
		for _, found := range s.Search.FindAllStringIndex(text.String(), mostMarks) {
			text = text.Retone(found[0], found[1], styled.Match)
		}
	}
	gutter = gutter.Then(s.origin(source))
	var rows []line
	if s.Wrap || source == s.Deciding {
		rows = styled.Hang(gutter, text, s.Width)
	} else {
		rows = []line{gutter.Then(text.Skip(s.Shift)).Clip(s.Width)}
	}
	for i := 0; s.Picking && source == s.Found && i < len(rows); i++ {
		rows[i] = rows[i].Fit(s.Width).Selected()
	}
	return rows
}

func (s TextStyle) origin(source *logtail.Line) line {
	var origin line
	if s.Timestamps && !source.Time.IsZero() {
		origin = dim.Of(source.Time.UTC().Format("15:04:05.000Z "))
	}
	if source.Source == "" {
		return origin
	}
	hash := fnv.New32a()
	hash.Write([]byte(source.Source))
	tones := []styled.Tone{code, good, warn, accent}
	suffix := source.Source[strings.LastIndexByte(source.Source, '-')+1:]
	return origin.Then(tones[hash.Sum32()%uint32(len(tones))].Fmt("%-5s ", suffix))
}
