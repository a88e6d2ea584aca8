// Package logtext finds the lines of a log that say why a program failed.
package logtext

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// Line is one line of a log.
type Line struct {
	// Index counts from zero.
	Index int
	// Text is the line's message: without colours, and out of its JSON if the log is JSON.
	Text string
}

var (
	colour  = regexp.MustCompile(`\x1b\[[0-9;]*m`)
	goPanic = regexp.MustCompile(`^(?:panic: |fatal error: |thread '.*' (\(\d+\) )?panicked at|Observed a panic|terminate called )`)
	// causedBy is an inner error, in Java, Node.js or Rust.
	causedBy = regexp.MustCompile(`^(Caused by:( |$)|\[cause\]: |(cause|parent|original|reason): \w*(Error|Exception)\b)`)
	// .NET puts its inner errors right below the outer one, before any frame.
	innerError = regexp.MustCompile(`^---> [\w.]+(Exception|Error)`)
	exception  = regexp.MustCompile(`^(Exception in thread |Unhandled exception|Uncaught |\*\* \([\w.]+\) |\S+:\d+:in .*\([\w:]+\)$)|` +
		`^([\w.$\\]|::)*(Error|Exception)\b( \[\w+\]| \(\w+\))?(:|$)|^([a-z_]\w*\.)+(exceptions?|errors?|exc)\.[A-Z]\w+: |` +
		`^(\[[\w-]+\] )*[A-Z]\w*(::\w+|Error|Exception)+ \(.+\):$`)
	segfault  = phrasesOf("segmentation fault")
	klogError = regexp.MustCompile(`^[EF]\d{4} `)
	calm      = regexp.MustCompile(`(?i)^\W{0,3}(\S+\s+){0,3}\W?(debug|trace)\b|\b(0|no|without) errors?\b|\berr(or)?=(null|nil|<nil>)|` +
		`\berror log may\b`)
)

// Deciding picks the line on which a program ended: the root of the last stack trace, else the last fatal line,
// else the last that speaks of failure. Advice, usage texts and wrappers' epilogues do not count. It reports false if none does.
func Deciding(lines []string) (Line, bool) {
	entries := read(lines)
	if at, ok := deciding(entries); ok {
		return entries[at].Line, true
	}
	return Line{}, false
}

// A trace or fatal line outranks later errors only if it is among so many last words.
const lastWords = 12

func deciding(entries []entry) (int, bool) {
	last := func(within int, test func(entry) bool) int {
		for at := len(entries) - 1; at >= 0 && within > 0; at-- {
			if e := entries[at]; e.role == statement {
				if test(e) && !calm.MatchString(e.Text) {
					return at
				}
				if !e.indented {
					within--
				}
			}
		}
		return -1
	}
	if at := last(lastWords, func(e entry) bool { return e.described }); at >= 0 {
		return at, true
	}
	if at := last(lastWords, func(e entry) bool { return e.matches(goPanic) }); at >= 0 {
		return at, true
	}
	// An error gives way to a later one if the program did other business between them.
	final := last(reach, func(e entry) bool { return e.complains() && e.level != Mild && e.level != Warned && !e.isVague() })
	stands := func(at int) bool {
		return at >= 0 && (final <= at || !slices.ContainsFunc(entries[at:final], entry.isBusiness))
	}
	if at := last(lastWords, entry.isTrace); stands(at) && !recovered(entries[at+1:]) {
		// A program that dies of something else may have logged a trace on its way.
		if later := last(lastWords, func(e entry) bool { return e.level == Died && !e.isVague() }); later > at {
			return later, true
		}
		return at, true
	}
	for _, test := range []func(entry) bool{
		func(e entry) bool { return segfault.in(e.Text) },
		func(e entry) bool { return e.level == Died || e.level == Ungraded && fatalWords.in(e.Text) },
	} {
		if at := last(lastWords, test); stands(at) {
			return at, true
		}
	}
	at := last(reach, entry.complains)
	// What is said in passing while a program shuts down does not displace its error.
	if grave := last(lastWords, entry.isGrave); grave >= 0 && at > grave && entries[at].level == Mild && !recovered(entries[grave+1:]) {
		at = grave
	}
	if at >= 0 && !outlived(entries[at], entries[at+1:]) {
		return at, true
	}
	at = slices.IndexFunc(entries, func(e entry) bool { return e.role == epilogue && strings.HasPrefix(e.Text, "npm ") })
	return at, at >= 0
}

var (
	recovery = regexp.MustCompile(`(?i)^connected|connected to|listening on|connection established|started successfully|` +
		`started \w+ in \d|startup complete|ready to accept`)
	recoveryWords = phrasesOf("connected, listening, established, started, complete, ready")
	// Advice after an error uses the same words: "make sure that the server is listening on that port".
	advice = regexp.MustCompile(`(?i)\b(already|not|that|whether|ensure|sure|check|verify)\b|\?$`)
)

// outlived reports whether a program got past a complaint.
func outlived(complaint entry, later []entry) bool {
	later = slices.DeleteFunc(slices.Clone(later), func(e entry) bool { return e.role != statement || e.indented })
	if len(later) == 0 {
		return false
	}
	// A program that logs, and then prints a bare line, has most often said why it ends.
	final := later[len(later)-1]
	printed := !final.stamped && !windingDown.MatchString(final.Text) && slices.ContainsFunc(later, entry.isBusiness)
	shrugged := complaint.level < Erred && warning.MatchString(complaint.Text) || shrug.MatchString(complaint.Text)
	return printed || shrugged || recovered(later)
}

var shrug = regexp.MustCompile(`(?i)\bcontinuing\b|falling back`)

// isBusiness reports whether a line tells of ordinary work, and not of a shutdown.
func (e entry) isBusiness() bool {
	return e.role == statement && e.level == Mild &&
		!windingDown.MatchString(e.body) && !cleaningUp.MatchString(e.body) && !complaint(e.body)
}

var cleaningUp = regexp.MustCompile(`(?i)\b(?:clos|destroy|dispos|clean|flush|disconnect|releas|drain|paus|unregister|halt|kill|remov)`)

func recovered(entries []entry) bool {
	return slices.ContainsFunc(entries, func(e entry) bool {
		return e.role == statement && recoveryWords.in(e.Text) && recovery.MatchString(e.Text) &&
			!advice.MatchString(e.Text) && !Failure(e.Text)
	})
}

// isException spares most lines the pattern, by their first word.
func isException(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	may := strings.ContainsAny(first, "EU*") || strings.Contains(first, ".e") || strings.HasSuffix(first, ":in") ||
		strings.HasSuffix(text, "):")
	return may && exception.MatchString(text)
}

// Failure reports whether a line speaks of something going wrong.
func Failure(text string) bool {
	return (failureWords.in(text) || fatalWords.in(text) || klogError.MatchString(text) || isException(text)) && !calm.MatchString(text)
}

var (
	warning = regexp.MustCompile(`(?i)\bwarn(ing)?\b|^W\d{4} |\bnotice\b|continuing|ignor(ed|ing)|falling back|skipping`)
	// A bug is its own cause, whatever was logged before it.
	bug = regexp.MustCompile(`runtime error|NullPointer|TypeError|AttributeError|IndexError|ZeroDivision|` +
		`SyntaxError|ReferenceError|[Ss]egmentation`)
)

// Ending gives the deciding line, then the complaints that run right up to it: a program often says
// what went wrong, and only then that it gives up. A log without complaints ends in its last line.
func Ending(lines []string) []string {
	deciding, ok := Deciding(lines)
	if !ok {
		if key := Explain(lines, nil).Key; key != "" {
			return []string{key}
		}
		return nil
	}
	const most = 4
	ending := []string{deciding.Text}
	for i := deciding.Index - 1; i >= 0 && len(ending) < most && !bug.MatchString(deciding.Text); i-- {
		text := Message(lines[i])
		if strings.TrimSpace(text) == "" || IsFrame(text) {
			continue
		}
		if !Failure(text) || warning.MatchString(text) {
			break
		}
		ending = append(ending, strings.TrimSpace(text))
	}
	return ending
}

// Message gives what a log line says: for a JSON line its level, message and error.
func Message(line string) string {
	if strings.Contains(line, "\x1b") {
		line = colour.ReplaceAllString(line, "")
	}
	line = strings.TrimRight(line, "\r\n")
	var fields map[string]json.RawMessage
	if !strings.HasPrefix(line, "{") || json.Unmarshal([]byte(line), &fields) != nil {
		return line
	}
	var parts []string
	for _, keys := range [][]string{
		{"level", "severity", "lvl", "log.level", "levelname", "@level", "@l", "s", "LogLevel"},
		messageKeys,
		{"error", "err", "exception", "error.message", "cause", "reason", "exc_info", "stack_trace", "@x", "Exception", "attr"},
	} {
		if part := firstOf(fields, keys); part != "" {
			if len(parts) == 0 && levelNames[part] != "" {
				part = levelNames[part]
			}
			parts = append(parts, part)
		}
	}
	if firstOf(fields, append([]string{"error", "err"}, messageKeys...)) == "" {
		return line
	}
	return strings.Join(parts, ": ")
}

// levelNames spells out MongoDB's letters, and the numbers of pino and Bunyan.
var levelNames = map[string]string{
	"I": "info", "W": "warn", "E": "error", "F": "fatal", "30": "info", "40": "warn", "50": "error", "60": "fatal",
}

var messageKeys = []string{"msg", "message", "event", "log", "@message", "@m", "@mt", "Message"}

func firstOf(fields map[string]json.RawMessage, keys []string) string {
	for _, key := range keys {
		var text string
		var nested map[string]json.RawMessage
		if json.Unmarshal(fields[key], &text) != nil && json.Unmarshal(fields[key], &nested) == nil {
			text = firstOf(nested, []string{"message", "msg", "errmsg", "error", "reason"})
		}
		if key == "level" && text == "" {
			text = levelNames[string(fields[key])]
		}
		if lines := strings.Split(strings.TrimSpace(text), "\n"); len(lines) > 1 {
			text = lines[0]
			if root, ok := Deciding(lines); ok {
				text = root.Text
			}
		}
		if text = strings.TrimSpace(text); text != "" {
			return text
		}
	}
	return ""
}
