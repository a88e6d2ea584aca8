package logtext

import (
	"regexp"
	"slices"
	"strings"
)

var (
	aboutListening = regexp.MustCompile(`(?i)\b(?:bind|listen\w*|(?:open|create) [\w/ ]*(?:sockets?|ports?)$)`)
	absolutePath   = regexp.MustCompile(`(?:^|[\s'"(=])(/[\w.@+-]+/[\w./@+-]*\w)`)
	// reasonClause is a colon with words after it, and not just a path.
	reasonClause = regexp.MustCompile(`: [\w'"]`)
)

// forerunner finds the reason for an error that gives none. Many a server says in passing why it cannot bind a port or use a file,
// and only then that it has nowhere to listen or that the file has errors. The two lines must be about the same thing.
func forerunner(entries []entry, end int) (found int, ok bool) {
	last := entries[end]
	if systemError.MatchString(last.Text) {
		return 0, false
	}
	said := strings.TrimPrefix(Body(last.Text), "fatal error: ")
	if reasonClause.MatchString(said) && !givingUp.MatchString(said) && !summing.MatchString(said) {
		return 0, false
	}
	listens, file := aboutListening.MatchString(said), absolutePath.FindStringSubmatch(said)
	for at, e := range slices.Backward(entries[:end]) {
		if end-at > lastWords || recovered(entries[at:at+1]) {
			break
		}
		if e.role != statement || !complaint(e.body) || goesOn.MatchString(e.Text) {
			continue
		}
		if listens && aboutListening.MatchString(e.body) && systemError.MatchString(e.body) {
			return at, true
		}
		// Of a file's errors the first counts: a parser that has lost its way finds more.
		if file != nil && strings.Contains(e.body, file[1]) && !e.isVague() {
			found, ok = at, true
		}
	}
	return found, ok
}
