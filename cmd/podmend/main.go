// Command podmend finds out why workloads on a Kubernetes cluster fail, and mends them.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"strconv"

	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/redact"
)

// gcPercent trades a little CPU for memory: the heap is mostly a cache, and bastions are small.
const gcPercent = 55

func main() {
	discardLogs()
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	err := newRoot(os.Args[0], os.Args[1:]...).ExecuteContext(context.Background())
	code := exitCode(0)
	if err != nil && !errors.As(err, &code) {
		code = 2
		fmt.Fprintln(os.Stderr, "podmend:", report.Message(redact.Credentials(err.Error())))
	}
	slog.Debug("exit", "code", int(code)) // not the error, which may quote the server or a flag's value
	os.Exit(int(code))
}

// exitCode is the error of a command that has said all it has to. Any other error is printed and exits with 2.
type exitCode int

func (c exitCode) Error() string { return "exit status " + strconv.Itoa(int(c)) }
