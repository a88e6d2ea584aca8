package logtext

import (
	"regexp"
	"slices"
	"strings"
)

// Gist gives what a line says, without its time, level, thread and logger, in at most so many bytes.
// A longer one loses its wrappers and its advice before it loses the words that decide.
func Gist(line string, most int) string { return GistWith(line, "", most) }

// GistWith is Gist for a line whose deciding words are known.
func GistWith(line, words string, most int) string {
	text := Message(line)
	if body := Body(text); body != "" {
		text = body
	}
	return fit(oneLine(text), oneLine(words), most)
}

// Body gives a message without its prefix.
func Body(text string) string {
	_, body, _ := split(text)
	if at := errorField.FindStringSubmatchIndex(body); at != nil {
		body = body[:at[0]] + ": " + strings.ReplaceAll(body[at[2]:at[3]], `\"`, `"`)
	}
	return strings.TrimPrefix(body, traceLead.FindString(body))
}

var (
	traceLead = regexp.MustCompile(`^(?:Exception in thread "[^"]*" |Caused by: |Unhandled exception\. |-+> |` +
		`(?:\[cause\]|cause|parent|original): |\S+:\d+:in .[^']*': |- |\[[\da-f-]{32,}\] )`)
	qualified = regexp.MustCompile(`\b(?:[a-zA-Z]\w*\.){2,}(\w*(?:Error|Exception)\b)`)
	bareError = regexp.MustCompile(`(?i)\berr(or)?\b`)
	// zap ends a line with its fields, as JSON.
	errorField = regexp.MustCompile(`\t\{.*"err(?:or)?": ?"((?:[^"\\]|\\.)*)".*\}$`)
	clauseEnd  = regexp.MustCompile(`[:;.] `)
)

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

const gap = " ... "

func fit(text, words string, most int) string {
	if len(text) > most {
		text, words = qualified.ReplaceAllString(text, "$1"), qualified.ReplaceAllString(words, "$1")
	}
	if len(text) <= most {
		return text
	}
	starts := []int{0}
	for _, end := range clauseEnd.FindAllStringIndex(text, -1) {
		starts = append(starts, end[1])
	}
	from, to := decidingSpan(text, words, starts)
	if to+len(gap) <= most {
		return cut(text, most)
	}
	// The first clause says what was being done, so it stays if there is room.
	head := "... "
	if len(starts) > 1 && starts[1] <= from && starts[1] <= most/3 {
		head = text[:starts[1]] + head
	}
	fits := func(start int) bool { return len(head)+to-start+len(gap) <= most }
	if at := slices.IndexFunc(starts, func(start int) bool { return start <= from && fits(start) }); at >= 0 {
		from = starts[at]
	}
	if !fits(from) && to-starts[len(starts)-1] > 0 && words == "" && fits(starts[len(starts)-1]) { // a long chain ends in its cause
		from = starts[slices.IndexFunc(starts, fits)]
	}
	if from == 0 || len(head) > len(gap) && from == starts[1] {
		return cut(text, most)
	}
	return cut(head+text[from:], most)
}

// decidingSpan finds the known words or else, since wrapped errors end in their cause, the last clause
// that complains before any advice, with the clauses that it introduces.
func decidingSpan(text, words string, starts []int) (from, to int) {
	if at := strings.Index(text, words); words != "" && at >= 0 {
		return at, at + len(words)
	}
	ends := append(slices.Clone(starts[1:]), len(text))
	for i, start := range starts {
		clause := text[start:ends[i]]
		if to > 0 && adviceStart.MatchString(clause) {
			break
		}
		if to > 0 && strings.Contains(clause, `:{"`) { // a dump of fields, which adds nothing
			break
		}
		if complaint(bareError.ReplaceAllString(clause, "")) {
			from, to = start, ends[i]
		} else if to == start && strings.HasSuffix(text[:to], ": ") {
			to = ends[i]
		}
	}
	return from, to
}

// cut drops the end of a text, at a space if there is one near.
func cut(text string, most int) string {
	const more, longestWord = " ...", 24
	if len(text) <= most {
		return text
	}
	if most <= len(more) {
		return strings.ToValidUTF8(text[:max(most, 0)], "")
	}
	text = text[:most-len(more)]
	if space := strings.LastIndex(text, " "); space > 0 && len(text)-space < longestWord {
		text = text[:space]
	}
	return strings.ToValidUTF8(text, "") + more
}
