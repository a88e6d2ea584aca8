package logtext

import (
	"regexp"
	"slices"
	"strings"
)

// lastResort matches the line with which Erlang's runtime ends. It has the reason, buried, where nothing else was logged.
var lastResort = regexp.MustCompile(`^(?:Kernel pid terminated|Runtime terminating during boot) \(`)

var erlangReport = regexp.MustCompile(`<\d+\.\d+\.\d+> {3}|\{file,"\w+\.erl"\}|\{failed_to_start_child,|^\{exit,`)

// isErlangReport reports whether a line is part of a supervisor's report or a crash report.
func isErlangReport(text string) bool {
	return strings.ContainsAny(text, "<{") && erlangReport.MatchString(text) && !lastResort.MatchString(text)
}

// settleReports sets such reports aside, unless they are all that tells of an error.
func settleReports(entries []entry) {
	if !slices.ContainsFunc(entries, func(e entry) bool { return e.role == repeating }) {
		return
	}
	settled := statement
	if slices.ContainsFunc(entries, func(e entry) bool { return e.role == statement && e.level >= Erred && !e.isVague() }) {
		settled = furniture
	}
	for i := range entries {
		if entries[i].role == repeating {
			entries[i].role = settled
		}
	}
}
