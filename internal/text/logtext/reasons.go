package logtext

import (
	"regexp"
	"slices"
	"strings"
)

// Weight says how surely a line is what ended a program.
type Weight int

// The weights, from the most to the least.
const (
	// Decisive is the deciding line, or the rest of its message.
	Decisive Weight = iota
	// LeadUp is a complaint just before a line that only says that the program gives up.
	LeadUp
	// Remark is a last word that the program itself does not call an error.
	Remark
	// Outlived is a complaint after which the program went on to something else.
	Outlived
)

// Reason is a line that may name why a program failed.
type Reason struct {
	Text   string
	Weight Weight
}

var (
	// A line gives up if it ends in the failure itself, and not in a reason for it.
	givingUp = regexp.MustCompile(`(?i)\b(fail(ed|ure|s)?|unable to|cannot|can't|could not|couldn't|giving up|exit(ed|ing)?|` +
		`abort(ed|ing)?|retrying|max(imum)? (number of )?retries|shutting down|terminat(ed|ing)|timed out|deadline exceeded|` +
		`error (while|during|starting|running))\b([^:]|:\d|://|: /\S*$)*$`)
	// What programs print between their last complaint and their end: the shutdown, a retry, or advice.
	windingDown = regexp.MustCompile(`(?i)^\s|^\W*$|shut(ting)? ?down|\bstop|\bexit|\bbye\b|\bclos(ed|ing)\b|terminat|abort|` +
		`retry|waiting|sleeping|core dumped|https?://|--help|` +
		`\b(usage|hint|note|detail|action|please|see|check|make sure|more (info|detail)\w*|stack ?trace)\b|` +
		`^(npm|yarn|---|#\d|Emitted )|\?$`)
	level = regexp.MustCompile(`(?i)(?:^|[\s\[="|])(trace|debug|info|note|notice|warn|\w*warning|` +
		`error|eror|err|fatal|panic|crit|critical|emerg|alert)(?:$|[\s\]:"|])`)
	mildLevel = regexp.MustCompile(`(?i)^(trace|debug|info|note|notice|warn|\w*warning)$`)
	goesOn    = regexp.MustCompile(`^[IW]\d{4} |(?i)continuing|\bignor(ed|ing)\b|falling back|skipping|(using|use) (the )?default|` +
		`defaulting|will be disabled|non-?fatal`)
	newEntry = regexp.MustCompile(`^\W?\d{2,4}[-/:]|^[IWEF]\d{4} |^(time|ts|level)=`)
)

// Reasons is stricter than Ending: it gives only the lines from which a cause may be read, the weightiest first.
func Reasons(lines []string) []Reason {
	entries := read(lines)
	end, ok := deciding(entries)
	if !ok {
		ending := Ending(lines)
		if len(ending) == 0 {
			return nil
		}
		return []Reason{weigh(ending[0], Decisive)}
	}
	rest := restOfMessage(entries[end], entries[end+1:])
	weight := weightAfter(entries, end, end+1+len(rest))
	reasons := []Reason{weigh(entries[end].Text, weight)}
	for _, text := range rest {
		reasons = append(reasons, Reason{text, reasons[0].Weight})
	}
	key, _ := root(entries, end)
	if at, ok := forerunner(entries, key); ok { // its own level does not matter, since the program then died of it
		reasons = append(reasons, Reason{entries[at].Text, max(weight, LeadUp)})
	}
	for _, text := range append(leadUp(entries, end), entries[key].Text) {
		if !slices.ContainsFunc(reasons, func(reason Reason) bool { return reason.Text == text }) {
			reasons = append(reasons, weigh(text, max(weight, LeadUp)))
		}
	}
	return reasons
}

// leadUp goes back from the deciding line for as long as each line only gives up, repeats or wraps the one before.
func leadUp(entries []entry, end int) (found []string) {
	const most = 5
	after := entries[end].Text
	for _, e := range slices.Backward(entries[:end]) {
		follows := givingUp.MatchString(after) || sameEnd(e.Text, after) || isTrace(after) && isTrace(e.Text) || sameCommand(e.Text, after)
		fails := e.isTrace() || Failure(e.Text) || givingUp.MatchString(e.Text) || sameCommand(e.Text, after)
		if !follows || !fails || bug.MatchString(after) || len(found) == most {
			break
		}
		after = e.Text
		found = append(found, after)
	}
	return found
}

func weigh(text string, weight Weight) Reason {
	groups := level.FindStringSubmatch(text)
	if goesOn.MatchString(text) || groups != nil && mildLevel.MatchString(groups[1]) && !isTrace(text) {
		weight = max(weight, Remark)
	}
	return Reason{text, weight}
}

func isTrace(text string) bool {
	return isException(text) || causedBy.MatchString(text) || goPanic.MatchString(text)
}

// sameEnd reports whether two lines end in the same reason, as a message does that is logged twice.
func sameEnd(a, b string) bool {
	return strings.HasSuffix(b, a[strings.LastIndex(a, ": ")+1:])
}

var scriptLine = regexp.MustCompile(`^\S+: line \d+: `)

// sameCommand reports whether a shell gave two errors for one line of its script.
func sameCommand(a, b string) bool {
	place := scriptLine.FindString(a)
	return place != "" && strings.HasPrefix(b, place)
}

// restOfMessage gives the further lines of the deciding line's own message.
func restOfMessage(deciding entry, after []entry) (rest []string) {
	const longest = 4
	within := deciding.isTrace() || strings.HasSuffix(deciding.Text, ":") || givingUp.MatchString(deciding.Text)
	for i, e := range after {
		begins := newEntry.MatchString(e.Text) || level.MatchString(e.Text) && !e.indented
		if within = within && e.Index == deciding.Index+i+1 && i < longest && !begins; !within && !detail.MatchString(e.body) {
			break
		}
		rest = append(rest, e.Text)
	}
	return rest
}

var declaresEnd = regexp.MustCompile(`(?i)\b(?:aborting|terminating|exiting|shutting down|shutdown)\b`)

// weightAfter weighs a complaint by what the program said after it, from the entry next on.
func weightAfter(entries []entry, complaint, next int) Weight {
	const mostHeldBack = 6
	said, later := entries[complaint], entries[next:]
	if !goesOnWorking(said, entries[complaint:next], later) {
		return Decisive
	}
	// Some programs hold their log back until they have started, and let it go after the error on which they end.
	heldBack := strings.HasPrefix(said.Text, "Error ") && len(later) <= mostHeldBack &&
		!slices.ContainsFunc(entries[:next], func(e entry) bool { return e.stamped }) &&
		!slices.ContainsFunc(later, func(e entry) bool { return e.level != Mild }) && !recovered(later)
	if heldBack {
		return LeadUp
	}
	return Outlived
}

// goesOnWorking reports whether any line after a complaint and the rest of its message shows that it was not the end.
// Once a program has declared its end, what it says in passing is its shutdown, in whatever words.
func goesOnWorking(complaint entry, message, later []entry) bool {
	declares := func(e entry) bool { return e.isGrave() && declaresEnd.MatchString(e.body) }
	leaving := slices.ContainsFunc(message, declares) || complaint.isGrave() && len(later) > 0 && declaresEnd.MatchString(later[0].body)
	for _, e := range later {
		leaving = leaving || declares(e)
		shutsDown := leaving && e.level == Mild && !recovered([]entry{e})
		if e.role == statement && !e.indented && !shutsDown && wentOn(complaint, e) {
			return true
		}
	}
	return false
}

// wentOn reports whether a later line shows that a complaint was not the end. After a plain error any
// other business does; after a stack trace or a fatal line, only another error with a reason of its own.
func wentOn(complaint, later entry) bool {
	// A runtime logs a line of progress that was never finished only when the program ends, so after the error.
	unfinished := strings.HasSuffix(later.Text, " ...")
	tidies := cleaningUp.MatchString(later.body) && !Failure(later.Text) && !later.stamped
	ends := windingDown.MatchString(later.Text) || givingUp.MatchString(later.Text)
	if unfinished || tidies || ends || sameEnd(later.Text, complaint.Text) {
		return false
	}
	if isTrace(complaint.Text) || fatalWords.in(complaint.Text) || complaint.level == Died {
		return Failure(later.Text) && later.level != Mild && later.level != Warned // a buffer is flushed at the exit
	}
	return true
}
