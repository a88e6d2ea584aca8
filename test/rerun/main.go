// Command rerun reads the output of go test -v, or of several in a row, and prints the -run pattern of the tests
// that may run once more. If the failure must stand, it says why and exits 1.
package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/podmend/podmend/test/harness"
)

// mostTests is how many may time out by accident.
const mostTests = 3

// scenesTest has long subtests that share nothing, so only those that failed run again.
const scenesTest = "TestEveryStagedFaultIsNamed"

func main() {
	log, err := io.ReadAll(os.Stdin)
	var tests []string
	if err == nil {
		tests, err = rerunnable(string(log))
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%snot running again: %v\n", saidByFailures(string(log)), err)
		os.Exit(1)
	}
	fmt.Println(pattern(tests))
}

func pattern(tests []string) string {
	return "^" + strings.ReplaceAll(strings.Join(tests, "$|^"), "/", "$/^") + "$"
}

var (
	heading = regexp.MustCompile(`^=== (?:RUN|NAME|CONT) +(\S+)`)
	failure = regexp.MustCompile(`^ *--- FAIL: (\S+) `)
	// message matches the first line of what a test logs; further lines are indented more.
	message = regexp.MustCompile(`^ {4}\S+\.go:\d+: (.*)`)
	crash   = regexp.MustCompile(`^(panic: |fatal error: |WARNING: DATA RACE|FAIL\s.*\[(build|setup) failed\]|signal: |go test ended)`)
	// ending is the line by which a test binary shows that it ran every test.
	ending = regexp.MustCompile(`(?m)^FAIL$\n(?:exit status 1\n)?FAIL\t`)
	// verdict ends each go test that failed, for whatever reason. A log may hold several.
	verdict = regexp.MustCompile(`(?m)^FAIL\t`)
)

// A run is what a log tells of tests and subtests, by name.
type run struct {
	failed   map[string]bool
	messages map[string][]string
}

func parse(log string) (run, error) {
	r, current := run{failed: map[string]bool{}, messages: map[string][]string{}}, ""
	for line := range strings.Lines(log) {
		if crash.MatchString(line) {
			return r, errors.New(strings.TrimSpace(line))
		}
		if found := heading.FindStringSubmatch(line); found != nil {
			current = found[1]
		} else if found := failure.FindStringSubmatch(line); found != nil {
			r.failed[found[1]] = true
		} else if found := message.FindStringSubmatch(line); found != nil {
			r.messages[current] = append(r.messages[current], found[1])
		}
	}
	endings := len(ending.FindAllString(log, -1))
	if len(r.failed) == 0 || endings == 0 || endings != len(verdict.FindAllString(log, -1)) {
		return r, errors.New("the run did not end with failed tests alone")
	}
	return r, nil
}

// saidByFailures repeats what the failed tests logged, which is otherwise lost among the output of those that passed.
func saidByFailures(log string) string {
	const mostLines = 60
	said, current := map[string][]string{}, ""
	var out strings.Builder
	for line := range strings.Lines(log) {
		if found := heading.FindStringSubmatch(line); found != nil {
			current = found[1]
		} else if found := failure.FindStringSubmatch(line); found != nil {
			lines := said[found[1]]
			out.WriteString(line + strings.Join(lines[:min(len(lines), mostLines)], ""))
		} else if strings.HasPrefix(line, "    ") && !strings.HasPrefix(strings.TrimSpace(line), "--- ") {
			said[current] = append(said[current], line)
		}
	}
	return out.String()
}

// rerunnable lists the failed tests, provided that each failed only by waits that timed out.
func rerunnable(log string) ([]string, error) {
	r, err := parse(log)
	if err != nil {
		return nil, err
	}
	var tests []string
	for _, name := range slices.Sorted(maps.Keys(r.failed)) {
		if err := r.veto(name); err != nil {
			return nil, fmt.Errorf("%s %w", name, err)
		}
		if !strings.Contains(strings.TrimPrefix(name, scenesTest+"/"), "/") && (name != scenesTest || len(r.messages[name]) > 0) {
			tests = append(tests, name)
		}
	}
	if len(tests) > mostTests {
		return nil, fmt.Errorf("%d tests timed out, which is no accident", len(tests))
	}
	return tests, nil
}

// veto says why a failed test or subtest may not run again, or gives nil.
func (r run) veto(name string) error {
	failedBelow := false
	for other, messages := range r.messages {
		below := strings.HasPrefix(other, name+"/")
		if (below || other == name) && slices.ContainsFunc(messages, marked(harness.WriteSafetyMark)) {
			return errors.New("is about write safety")
		}
		failedBelow = failedBelow || below && r.failed[other]
	}
	// The output does not tell t.Log from t.Error, so any other message counts as an assertion.
	for _, text := range r.messages[name] {
		if !marked(harness.TimeoutMark)(text) {
			return fmt.Errorf("says: %s", text)
		}
	}
	if len(r.messages[name]) == 0 && !failedBelow {
		return errors.New("failed without a wait")
	}
	return nil
}

func marked(mark string) func(string) bool {
	return func(text string) bool { return strings.HasPrefix(text, mark) }
}
