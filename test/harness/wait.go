package harness

import (
	"path"
	"runtime"
	"testing"
	"time"
)

// These marks in a test's output tell test/rerun whether it may run again.
const (
	TimeoutMark     = "WAIT TIMED OUT:"
	WriteSafetyMark = "WRITE SAFETY:"
)

// WriteSafety marks a test of read-only mode, confirmation, the journal, undo or the fix path. Call it first.
func WriteSafety(t testing.TB) {
	t.Helper()
	t.Log(WriteSafetyMark, "never run again after a failure")
}

// TimedOut fails a test because the named wait ran out, which a slow machine may explain.
func TimedOut(t T, wait string, after time.Duration, state any) {
	t.Helper()
	t.Fatalf("%s %s, after %s\n%v", TimeoutMark, wait, after, state)
}

// Eventually waits until check returns nil, and fails the test with its last error when time is up.
// The wait is named after the function that calls it. An error means "not yet": for what must never
// be, such as a wrong finding, check fails the test itself.
func Eventually(t T, within time.Duration, check func() error) {
	t.Helper()
	const interval = 300 * time.Millisecond
	for deadline := time.Now().Add(within); ; time.Sleep(interval) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			caller, _, _, _ := runtime.Caller(1)
			TimedOut(t, path.Base(runtime.FuncForPC(caller).Name()), within, err)
		}
	}
}
