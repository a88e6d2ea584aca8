// Package logstats sums up the log of a program that runs: its requests by status, and its complaints by template.
package logstats

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/text/logtext"
)

// Level is how bad a program calls one of its own messages.
type Level int

// The levels.
const (
	Routine Level = iota
	Warning
	Error
)

// Entry is one message of a log, with the stack trace or other lines that continue it.
type Entry struct {
	// Time is zero if the log does not tell it.
	Time  time.Time
	Lines []string
	Level Level
	// Request is set for a line of an access log.
	Request *Request
}

var ownLevel = regexp.MustCompile(`(?i)(?:^|[\s\[="|(])(trace|debug|dbg|info|inf|log|note|notice|system|warn|warning|wrn|` +
	`error|eror|err|fail|severe|fatal|ftl|panic|crit|critical|emerg|alert)(?:$|[\s\]:"|)])`)

func levelOf(text string) Level {
	switch logtext.GradeOf(text) {
	case logtext.Mild:
		return Routine
	case logtext.Warned:
		return Warning
	case logtext.Erred, logtext.Died:
		return Error
	case logtext.Ungraded: // a prefix of the program's own making may hold a level all the same
	}
	const head = 80 // further on, such a word is part of the message
	word := ""
	if groups := ownLevel.FindStringSubmatch(text[:min(len(text), head)]); groups != nil {
		word = groups[1]
	}
	switch strings.ToLower(word) {
	case "trace", "debug", "dbg", "info", "inf", "log", "note", "notice", "system":
		return Routine
	case "warn", "warning", "wrn":
		return Warning
	}
	if word != "" && word == strings.ToUpper(word) || traceStart.MatchString(text) || logtext.Failure(text) {
		return Error
	}
	return Routine
}

// Group is the entries that differ only in their numbers, ids and quoted values.
type Group []Entry

// Last gives the newest entry.
func (g Group) Last() Entry { return g[len(g)-1] }

var variable = regexp.MustCompile(`[\w.:/+-]*\d[\w.:/+-]*|'[^'\s]*'`)

// Complaints groups the warnings and errors by template, errors and the commonest first.
func Complaints(entries []Entry) []Group {
	var groups []Group
	position := map[string]int{}
	for _, entry := range entries {
		if entry.Level == Routine {
			continue
		}
		text := entry.Lines[0]
		if startsTraceback(text) {
			text = entry.Lines[len(entry.Lines)-1]
		}
		template := strings.Join(strings.Fields(variable.ReplaceAllString(text, "#")), " ")
		at, known := position[template]
		if !known {
			at, position[template], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], entry)
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(b[0].Level, a[0].Level), cmp.Compare(len(b), len(a)))
	})
	return groups
}
