package logstats

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/text/logtext"
)

// Entries splits a log into its messages. times are the runtime's stamps; without them it goes by the program's own, up to now.
func Entries(lines []string, times []time.Time, now time.Time) []Entry {
	if len(times) != len(lines) {
		times = ownTimes(lines, now)
	}
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = logtext.Message(line)
	}
	var entries []Entry
	for i := 0; i < len(lines); i++ {
		line, text := lines[i], texts[i]
		if logtext.IsHeading(text) && i+1 < len(lines) {
			i++
			text += " " + strings.TrimSpace(texts[i])
			line = text
		}
		if !strings.HasPrefix(line, "{") {
			line = text // without its colours
		}
		request := requestIn(line)
		if strings.TrimSpace(text) == "" || request == nil && len(entries) > 0 && entries[len(entries)-1].takes(text, texts[i+1:]) {
			continue
		}
		entry := Entry{Time: times[i], Lines: []string{text}, Request: request}
		if request == nil {
			entry.Level = levelOf(text)
		} else if logtext.GradeOf(text) >= logtext.Erred {
			entry.Level = Error
		}
		entries = append(entries, entry)
	}
	settleRequests(entries)
	return entries
}

// settleRequests decides what an error that names a request and its status is. Some servers log their failed requests so, and
// the others at a lower level. In other logs it comes beside the request's own line, or is all that is logged of requests, and
// would make it seem that every one fails.
func settleRequests(entries []Entry) {
	var graded, plain, plainFailed, routine int
	for _, e := range entries {
		switch {
		case e.Request == nil && e.Level == Routine:
			routine++
		case e.Request == nil:
		case e.Level != Routine:
			graded++
		case e.Request.Failed():
			plainFailed++
		default:
			plain++
		}
	}
	const fewMessagesEach = 3
	onlyErrors := plainFailed > 0 || plain == 0 && routine > fewMessagesEach*graded
	for i := range entries {
		if e := &entries[i]; e.Request != nil && e.Level != Routine {
			if onlyErrors {
				e.Request = nil
			} else {
				e.Level = Routine
			}
		}
	}
}

var (
	continuation  = regexp.MustCompile(`^(?:\s|Caused by: |---> |\*\* \(|During handling of |The above exception |[}\])])`)
	traceStart    = regexp.MustCompile(`^(?:Traceback \(|(?:[\w$]+\.)*[\w$]*(?:Error|Exception)(?::|$))`)
	nextTraceback = regexp.MustCompile(`^(?:During handling of|The above exception) `)
	// stackFrame is sure enough to make an error of the message above it, whatever its level.
	stackFrame = regexp.MustCompile(`^\s*(?:---> |at \S.*(?:\)|:line \d+|:\d+)$|\S+:\d+:in .[^']*'$)`)
)

// takes adds a line to the entry, if it goes on with its message.
func (e *Entry) takes(text string, later []string) bool {
	if e.Level == Routine && e.Request == nil && stackFrame.MatchString(text) {
		e.Level = Error
	}
	if !e.continuesIn(text, later) {
		return false
	}
	e.Lines = append(e.Lines, text)
	return true
}

func (e *Entry) continuesIn(text string, later []string) bool {
	if continuation.MatchString(text) {
		return e.Level != Routine || !ownLevel.MatchString(text)
	}
	// An exception belongs to the complaint that logged it, or to the frames above it, but not to the exception before.
	above := e.Lines[len(e.Lines)-1]
	switch {
	case e.Level == Routine:
		return e.Request != nil && logtext.IsFrame(text) && !startsTraceback(text)
	case continuation.MatchString(above) && e.tracebackOpen():
		return true
	case traceStart.MatchString(text):
		return len(e.Lines) == 1 && !traceStart.MatchString(above)
	}
	// Go does not indent all of its frames, and some collectors trim every line.
	return logtext.IsFrame(text) || (logtext.HasPrefix(e.Lines[0]) || !logtext.Hangs(above)) && leadsToFrames(text, later)
}

// leadsToFrames reports whether a line stands between a message and its stack trace, as the rest of a message does.
func leadsToFrames(text string, later []string) bool {
	const farthest = 4
	for _, next := range later[:min(len(later), farthest)] {
		switch {
		case logtext.HasPrefix(text) || traceStart.MatchString(text):
			return false
		case strings.TrimSpace(next) == "":
		case logtext.Hangs(next):
			return !startsTraceback(next)
		default:
			text = next
		}
	}
	return false
}

func startsTraceback(text string) bool {
	return strings.HasSuffix(text, "Traceback (most recent call last):")
}

// tracebackOpen reports whether a Python traceback still lacks its exception, or has announced another.
func (e *Entry) tracebackOpen() bool {
	for _, line := range slices.Backward(e.Lines) {
		if !strings.HasPrefix(line, " ") && !strings.HasPrefix(line, "> File ") {
			return startsTraceback(line) || nextTraceback.MatchString(line)
		}
	}
	return false
}
