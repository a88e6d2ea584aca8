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

// Entries splits a log into its messages. times are the runtime's stamps; without them it goes by the program's own, up to now.
func Entries(lines []string, times []time.Time, now time.Time) []Entry {
	if len(times) != len(lines) {
		times = ownTimes(lines, now)
	}
	var entries []Entry
	for i := 0; i < len(lines); i++ {
		line, text := lines[i], logtext.Message(lines[i])
		if logtext.IsHeading(text) && i+1 < len(lines) {
			i++
			line = text + " " + strings.TrimSpace(logtext.Message(lines[i]))
			text = line
		}
		if strings.TrimSpace(text) == "" || len(entries) > 0 && entries[len(entries)-1].takes(text) {
			continue
		}
		entry := Entry{Time: times[i], Lines: []string{text}, Request: requestIn(line)}
		if entry.Request == nil {
			entry.Level = levelOf(text)
		}
		entries = append(entries, entry)
	}
	return entries
}

var (
	continuation = regexp.MustCompile(`^(?:\s|Caused by: |---> |During handling of |The above exception |[}\])])`)
	traceStart   = regexp.MustCompile(`^(?:Traceback \(|(?:[\w$]+\.)*[\w$]*(?:Error|Exception)(?::|$))`)
	// stackFrame is sure enough to make an error of the message above it, whatever its level.
	stackFrame = regexp.MustCompile(`^\s*at \S.*(?:\)|:line \d+|:\d+)$`)
	ownLevel   = regexp.MustCompile(`(?i)(?:^|[\s\[="|(])(trace|debug|dbg|info|inf|log|note|notice|system|warn|warning|wrn|` +
		`error|eror|err|fail|severe|fatal|ftl|panic|crit|critical|emerg|alert)(?:$|[\s\]:"|)])`)
)

// takes adds a line to the entry, if it goes on with its message.
func (e *Entry) takes(text string) bool {
	if e.Level == Routine && e.Request == nil && (strings.HasPrefix(strings.TrimSpace(text), "---> ") || stackFrame.MatchString(text)) {
		e.Level = Error
	}
	if !e.continuesIn(text) {
		return false
	}
	e.Lines = append(e.Lines, text)
	return true
}

func (e *Entry) continuesIn(text string) bool {
	if continuation.MatchString(text) {
		return e.Level != Routine || !ownLevel.MatchString(text)
	}
	if e.Level == Routine {
		return false
	}
	// An exception belongs to the complaint that logged it, or to the frames above it, but not to the exception before.
	above := e.Lines[len(e.Lines)-1]
	switch {
	case continuation.MatchString(above) && e.tracebackOpen():
		return true
	case traceStart.MatchString(text):
		return len(e.Lines) == 1 && !traceStart.MatchString(above)
	}
	return logtext.IsFrame(text) // Go does not indent all of its frames, and some collectors trim every line
}

func startsTraceback(text string) bool { return strings.HasPrefix(text, "Traceback (") }

// tracebackOpen reports whether a Python traceback still lacks its exception, or has announced another.
func (e *Entry) tracebackOpen() bool {
	for _, line := range slices.Backward(e.Lines) {
		if !strings.HasPrefix(line, " ") {
			return startsTraceback(line) || strings.HasPrefix(line, "During handling of ") || strings.HasPrefix(line, "The above exception ")
		}
	}
	return false
}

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
