// Package redact hides tokens, passwords and keys in whatever leaves podmend: reports, JSON and snapshots.
//
// It hides values and keeps the words around them, so that what is left can still be diagnosed.
package redact

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Mark stands where a secret was.
const Mark = "[redacted]"

// A Redactor hides secrets, including those that it has learned. The zero value is ready for one goroutine.
type Redactor struct {
	// Numbered gives each distinct secret its own mark, so that revisions which differed still do.
	Numbered bool

	numbers map[string]int
	learned map[string]bool
	// longestFirst is learned in the order in which to replace; it is nil when out of date.
	longestFirst []string
}

// Text hides the secrets in text of any number of lines: a log, a message, a command, YAML or a diff.
func Text(text string) string { return new(Redactor).Text(text) }

func (r *Redactor) mark(secret string) string {
	switch {
	case harmless.MatchString(secret):
		return secret
	case !r.Numbered:
		return Mark
	case r.numbers == nil:
		r.numbers = map[string]int{}
	}
	if r.numbers[secret] == 0 {
		r.numbers[secret] = len(r.numbers) + 1
	}
	return fmt.Sprintf("[redacted-%d]", r.numbers[secret])
}

var (
	numberedMark = regexp.MustCompile(`\[redacted-\d+\]`)
	// In each of these, the first group is the secret.
	shapes = []struct {
		hint    string
		pattern *regexp.Regexp
	}{
		{"PRIVATE KEY", regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----\s*((?s:.*?))\s*(?:-----END|$)`)},
		{"@", regexp.MustCompile(`://[^\s:/@"']*:([^\s/"']+)@`)},
		{"@", regexp.MustCompile(`://[^\s:/@"']*:([^\s\d/@"'][^\s@"']*)@`)}, // a password with a slash, which no port can be
		{"@", regexp.MustCompile(`://([\w-]{20,})@`)},
		{"@", regexp.MustCompile(`\w:([^\s:"']+)@(?:tcp|unix)\(`)},
		{"=", regexp.MustCompile(`[?&](?i:key|sig|signature|x-amz-signature|x-goog-signature|code)=([^\s&"']{8,})`)},
		{"earer ", regexp.MustCompile(`\b[Bb]earer +([\w.~+/-]*[\d._-][\w.~+/-]{5,}=*|[\w.~+/-]{16,}=*)`)},
		{"uthorization", regexp.MustCompile(`[Aa]uthorization\W{1,5}(?i:basic|bearer|token|digest) +(\[redacted[\d-]*\]|[^\s"'\]]+)`)},
		{"eyJ", regexp.MustCompile(`\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)},
		{"hooks.slack.com", regexp.MustCompile(`hooks\.slack\.com/services/([\w/]+)`)},
		{"curl ", regexp.MustCompile(`curl .*?(?:-u|--user) +["']?[^\s:]+:([^\s"']+)`)},
		{" -p", regexp.MustCompile(`\b(?:mysql|mariadb)\w* (?:.*? )?-p([^\s"']+)`)},
		{"_", regexp.MustCompile(`\b(gh[pousr]_\w{20,}|github_pat_\w{20,}|[sr]k_(?:live|test)_\w{10,}|npm_\w{30,}|hf_\w{30,})`)},
		{"-", regexp.MustCompile(`\b(xox[abeprs]-[\w-]{10,}|glpat-[\w-]{16,}|sk-[\w-]*[A-Z][\w-]{20,})`)},
		{"IA", regexp.MustCompile(`\b(A[KS]IA[A-Z0-9]{16})\b`)},
		{"AIza", regexp.MustCompile(`\b(AIza[\w-]{30,})`)},
	}
	// envEntry matches a name and its value in a container's env, as YAML, a diff of it, or JSON.
	envEntry = regexp.MustCompile(`\bname"?: *"?([\w.-]+)"?(?:, *"?value"?: *("(?:[^"\\]|\\.)*"|[^\s,}]+)|((?:\n[-+ ]*value: .*)+))`)
	envValue = regexp.MustCompile(`value: (.*)`)
	// label matches a name up to where its value starts.
	label = regexp.MustCompile(`(--[\w.-]+)(?: +|", ?)|([A-Za-z_][\w.-]*)\\?["']?( ?=>? ?| ?: *)`)
	// labelled matches that value.
	labelled = regexp.MustCompile(`^(?:\\"(.*?)\\"|"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|(\[redacted[\d-]*\]|[^\s"',;&]+))`)
)

// Text hides the secrets in text of any number of lines.
func (r *Redactor) Text(text string) string {
	if !r.Numbered && strings.Contains(text, "[redacted-") {
		text = numberedMark.ReplaceAllString(text, Mark)
	}
	for _, shape := range shapes {
		if strings.Contains(text, shape.hint) {
			text = r.hideGroup(shape.pattern, text)
		}
	}
	if mentionsSecret(text) {
		text = r.hideLabelled(r.hideEnv(text))
	}
	if r.longestFirst == nil {
		r.longestFirst = slices.SortedFunc(maps.Keys(r.learned), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	}
	for _, secret := range r.longestFirst {
		if strings.Contains(text, secret) {
			text = strings.ReplaceAll(text, secret, r.mark(secret))
		}
	}
	return text
}

// Value hides all of a value whose name says that it is a secret, and otherwise the secrets within it.
func (r *Redactor) Value(name, value string) string {
	if holdsSecret(name, value) && !numberedMark.MatchString(value) {
		return r.mark(value)
	}
	return r.Text(value)
}

func (r *Redactor) hideGroup(pattern *regexp.Regexp, text string) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		out.WriteString(text[done:at[2]] + r.mark(text[at[2]:at[3]]))
		done = at[3]
	}
	return out.String() + text[done:]
}

func (r *Redactor) hideEnv(text string) string {
	if !strings.Contains(text, "value") {
		return text
	}
	return envEntry.ReplaceAllStringFunc(text, func(entry string) string {
		match := envEntry.FindStringSubmatch(entry)
		if !secretName(match[1]) {
			return entry
		}
		if inline := match[2]; inline != "" {
			bare := strings.Trim(inline, `"`)
			return strings.TrimSuffix(entry, inline) + strings.Replace(inline, bare, r.mark(bare), 1)
		}
		return r.hideGroup(envValue, entry)
	})
}

func (r *Redactor) hideLabelled(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		done := 0
		for _, at := range labelsIn(line) {
			if start, end, ok := secretAfter(line, at); ok && start >= done {
				out.WriteString(line[done:start] + r.mark(line[start:end]))
				done = end
			}
		}
		out.WriteString(line[done:])
	}
	return out.String()
}

func labelsIn(line string) [][]int {
	if !mentionsSecret(line) {
		return nil
	}
	return label.FindAllStringSubmatchIndex(line, -1)
}

// secretAfter finds the secret, if any, that follows one match of label.
func secretAfter(line string, at []int) (start, end int, ok bool) {
	flag := at[2] >= 0
	name := line[max(at[2], at[4]):max(at[3], at[5])]
	if !secretName(name) || at[0] > 0 && line[at[0]-1] == '/' && line[at[1]-1] != '=' { // a path, as in "open /run/token: ..."
		return 0, 0, false
	}
	value := labelled.FindStringSubmatchIndex(line[at[1]:])
	if value == nil {
		return 0, 0, false
	}
	start = at[1] + max(value[2], value[4], value[6], value[8])
	end = at[1] + max(value[3], value[5], value[7], value[9])
	word, quoted := line[start:end], value[8] < 0
	switch {
	case !holdsSecret(name, word):
		return 0, 0, false
	case quoted || !flag && strings.Contains(line[at[6]:at[7]], "="):
		return start, end, true
	case flag:
		return start, end, word[0] != '-'
	case verdicts[strings.ToLower(strings.TrimRight(word, ".:"))], slices.Contains([]string{"bearer", "basic"}, strings.ToLower(word)),
		strings.HasPrefix(word, "//"), strings.ContainsAny(word[:1], "{["):
		return 0, 0, false
	case strings.Trim(line[:at[0]], " \t+-") == "": // a line of YAML, whose value may hold spaces
		return start, len(strings.TrimRight(line, " \r\n")), true
	}
	// After a colon in prose, a plain word that more words follow is part of the sentence.
	plain := !strings.ContainsFunc(strings.TrimRight(word, ".:"), func(r rune) bool { return !unicode.IsLetter(r) })
	return start, end, line[at[1]-1] == ' ' && (isPassword(name) || !plain || len(word) >= 16 || strings.TrimSpace(line[end:]) == "")
}
