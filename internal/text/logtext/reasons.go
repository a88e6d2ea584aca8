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
		`abort(ed|ing)?|retrying|shutting down|terminat(ed|ing)|timed out|deadline exceeded|` +
		`error (while|during|starting|running))\b([^:]|:\d)*$`)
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
	deciding := entries[end].Line
	rest, later := restOfMessage(entries[end], entries[end+1:])
	weight := Decisive
	if slices.ContainsFunc(later, func(text string) bool { return wentOn(deciding.Text, text) }) {
		weight = Outlived
	}
	reasons := []Reason{weigh(deciding.Text, weight)}
	for _, text := range rest {
		reasons = append(reasons, weigh(text, reasons[0].Weight))
	}
	for _, text := range leadUp(deciding, lines) {
		reasons = append(reasons, weigh(text, max(weight, LeadUp)))
	}
	key, _ := root(entries, end)
	if text := entries[key].Text; !slices.ContainsFunc(reasons, func(reason Reason) bool { return reason.Text == text }) {
		reasons = append(reasons, weigh(text, max(weight, LeadUp)))
	}
	return reasons
}

// leadUp goes back from the deciding line for as long as each line only gives up, repeats or wraps the one before.
func leadUp(deciding Line, lines []string) (found []string) {
	const most = 5
	after := deciding.Text
	for _, line := range slices.Backward(lines[:deciding.Index]) {
		text := Message(line)
		if strings.TrimSpace(text) == "" || IsFrame(text) {
			continue
		}
		follows := givingUp.MatchString(after) || sameEnd(text, after) || isTrace(after) && isTrace(text)
		if !follows || !Failure(text) && !givingUp.MatchString(text) || bug.MatchString(after) || len(found) == most {
			break
		}
		after = strings.TrimSpace(text)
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

// restOfMessage splits what follows the deciding line into the further lines of its own message, and the later ones.
func restOfMessage(deciding entry, after []entry) (rest, later []string) {
	const longest = 4
	within := deciding.isTrace() || strings.HasSuffix(deciding.Text, ":") || givingUp.MatchString(deciding.Text)
	for i, e := range after {
		within = within && e.Index == deciding.Index+i+1 && i < longest && !newEntry.MatchString(e.Text) && !level.MatchString(e.Text)
		switch {
		case within, len(later) == 0 && detail.MatchString(e.body):
			rest = append(rest, e.Text)
		case e.role == statement && !e.indented:
			later = append(later, e.Text)
		}
	}
	return rest, later
}

// wentOn reports whether a later line shows that a complaint was not the end. After a plain error any
// other business does; after a stack trace or a fatal line, only another complaint with a reason of its own.
func wentOn(complaint, later string) bool {
	// A runtime logs a line of progress that was never finished only when the program ends, so after the error.
	unfinished := strings.HasSuffix(later, " ...")
	if unfinished || windingDown.MatchString(later) || givingUp.MatchString(later) || sameEnd(later, complaint) {
		return false
	}
	return Failure(later) || !isTrace(complaint) && !fatalWords.in(complaint) && !strings.HasPrefix(klogError.FindString(complaint), "F")
}
