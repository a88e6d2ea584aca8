package logtext

import (
	"regexp"
	"strings"
)

var (
	property = regexp.MustCompile(`^(?:[\w$]+|\[[\w(). ]+\]|'[^']*'): `)
	// nestedError is a property that holds the error behind the one printed, such as parent or original.
	nestedError = regexp.MustCompile(`^(?:\w+|\[\w+\]): \w*(?:Error|Exception)\b(?: \[\w+\])?: `)
)

// markProperties sets aside the fields that Node.js prints between braces after an error's frames. One such as
// "fatal: true" or "chainedError: undefined" reads like a complaint.
func markProperties(entries []entry) {
	within := false
	for i := range entries {
		e := &entries[i]
		switch {
		case !e.indented && (!within || !e.stamped): // a field may be named as a level is
			within = false
		case strings.HasPrefix(e.Text, "at ") && strings.HasSuffix(e.Text, " {"):
			within = true
		case within && nestedError.MatchString(e.Text):
			e.thrown = true
		case within && property.MatchString(e.Text) && !strings.HasPrefix(e.Text, "[cause]: "), e.Text == "[cause]: undefined":
			e.role = furniture
		}
	}
}
