package logtext

import (
	"slices"
	"strings"
)

// phrases are whole words in lower case. Every line is searched for some, which a pattern would do ten times slower.
type phrases []string

func phrasesOf(lists ...string) phrases { return strings.Split(strings.Join(lists, ", "), ", ") }

func (p phrases) in(text string) bool {
	text = strings.ToLower(text)
	inWord := func(at int) bool {
		return at >= 0 && at < len(text) && (text[at] == '_' || 'a' <= text[at] && text[at] <= 'z' || '0' <= text[at] && text[at] <= '9')
	}
	return slices.ContainsFunc(p, func(phrase string) bool {
		for from := 0; ; from++ {
			at := strings.Index(text[from:], phrase)
			if at < 0 {
				return false
			}
			if from += at; !inWord(from-1) && !inWord(from+len(phrase)) {
				return true
			}
		}
	})
}

var (
	fatalWords   = phrasesOf("fatal, panic, emerg, critical")
	failureWords = phrasesOf("err, error, errors, exception, failed, failure, cannot, can't, could not, couldn't, unable",
		"denied, refused, invalid, not found, no such, not set, missing, required, timed out, unauthorized, forbidden",
		"read-only, bad address, already in use, must be set, is too low")
	// objections are too common to call a line an error, but mark the reason among a program's last words.
	objections = phrasesOf("unknown, unrecognized, unrecognised, unsupported, unexpected, undefined, illegal, incompatible",
		"corrupt, corrupted, corruption, malformed, pid terminated, expired, mismatch, conflict, exceeded, exhausted, unreachable",
		"unavailable, insufficient, requires, must be, must have, must not, must specify, wrong, refusing, in use",
		"already running, already exists, already locked, out of memory, out of range, out of space, no space",
		"too many, too large, too long, too old, too small, not defined, not empty, not allowed, not permitted, not supported",
		"not compatible, not valid, not writable, not provided, not specified, not a valid, not a directory",
		"does not exist, doesn't exist, does not match, doesn't match, does not support, doesn't support")
)
