package logtext

import (
	"regexp"
	"strings"
)

// systemError is an error of the kernel's, by its number or in the C library's words.
var systemError = regexp.MustCompile(`(?i)\berrno\b|\(os error \d|permission denied|operation not permitted|read-only file ?system|` +
	`no such file|no space left|address (?:already )?in use|cannot assign requested address`)

// bareSystemError is the C library's words with at most the name of a call, or PostgreSQL's DETAIL, before them.
var bareSystemError = regexp.MustCompile(`(?:^|[\]:] +)(?:\w*: +)?((?:Permission denied|Read-only file system|No space left on device|` +
	`No such file or directory|Address already in use)(?: \(\d+\))?)$`)

// joinSystemErrors puts a system's error that has a line to itself behind the line above, which says what it was for.
func joinSystemErrors(entries []entry) (joined []entry) {
	const longestBare = 60
	for _, e := range entries {
		if last := len(joined) - 1; last >= 0 && joined[last].Index+1 == e.Index && !e.isTrace() && len(e.body) < longestBare {
			above, words := &joined[last], bareSystemError.FindStringSubmatch(e.Text)
			if words != nil && !strings.Contains(e.body, "/") && strings.Contains(above.body, "file") &&
				complaint(above.body) && !systemError.MatchString(above.body) {
				above.Text, above.body, above.Index = above.Text+": "+words[1], above.body+": "+words[1], e.Index
				continue
			}
		}
		joined = append(joined, e)
	}
	return joined
}

var failedCleanup = regexp.MustCompile(`(?i)\b(?:unlink|remove|close)(?:\(\))? (?:\S+ )?failed|` +
	`\b(?:failed to|unable to|error on) (?:unlink|remove|close) `)

// markCleanup takes a failure to tidy up for a consequence of the error just before it.
func markCleanup(entries []entry) {
	for i := 1; i < len(entries); i++ {
		before := entries[i-1]
		if before.level == Mild || before.level == Warned || entries[i].isTrace() || !failedCleanup.MatchString(entries[i].body) {
			continue
		}
		if systemError.MatchString(before.body) || before.isGrave() && before.isHollow() {
			entries[i].role = epilogue
		}
	}
}
