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
	for i, line := range lines {
		text := logtext.Message(line)
		if strings.TrimSpace(text) == "" {
			continue
		}
		if len(entries) > 0 && continues(&entries[len(entries)-1], text) {
			last := &entries[len(entries)-1]
			last.Lines = append(last.Lines, text)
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
	continuation = regexp.MustCompile(`^(?:\s|Caused by: |During handling of |The above exception |goroutine \d|[}\])])`)
	traceStart   = regexp.MustCompile(`^(?:Traceback \(|(?:[\w$]+\.)*[\w$]*(?:Error|Exception)(?::|$))`)
	ownLevel     = regexp.MustCompile(`(?i)(?:^|[\s\[="|(])(trace|debug|dbg|info|inf|log|note|notice|system|warn|warning|wrn|` +
		`error|eror|err|fail|severe|fatal|ftl|panic|crit|critical|emerg|alert)(?:$|[\s\]:"|)])`)
	klog = regexp.MustCompile(`^[IWEF]\d{4} `)
)

func continues(last *Entry, text string) bool {
	if continuation.MatchString(text) {
		return last.Level != Routine || !ownLevel.MatchString(text)
	}
	// An exception belongs to the complaint that logged it, or to the frames above it, but not to the exception before.
	above := last.Lines[len(last.Lines)-1]
	afterFrames := strings.HasPrefix(last.Lines[0], "Traceback (") && continuation.MatchString(above)
	announced := len(last.Lines) == 1 && !traceStart.MatchString(above)
	return last.Level != Routine && (afterFrames || announced && traceStart.MatchString(text))
}

func levelOf(text string) Level {
	const head = 80 // further on, such a word is part of the message
	word := ""
	if klog.MatchString(text) {
		word = text[:1]
	} else if groups := ownLevel.FindStringSubmatch(text[:min(len(text), head)]); groups != nil {
		word = groups[1]
	}
	switch strings.ToLower(word) {
	case "i", "trace", "debug", "dbg", "info", "inf", "log", "note", "notice", "system":
		return Routine
	case "w", "warn", "warning", "wrn":
		return Warning
	}
	if len(word) == 1 || word != "" && word == strings.ToUpper(word) || traceStart.MatchString(text) || logtext.Failure(text) {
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
		if strings.HasPrefix(text, "Traceback (") {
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
