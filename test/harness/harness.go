// Package harness runs the built podmend against a real cluster from test/rig.
//
// A test package calls Main from its TestMain, and each test takes a cluster from Shared or Fresh.
// A process runs one cluster at a time, named by RIG_NAME and reached at RIG_PORT, so tests must not be parallel.
// test/cluster/lanes runs two processes, so a test must not claim a fixed port or path of the machine's.
package harness

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

// T is what a Proxy needs of a test, so that the benchmark can have one too.
type T interface {
	Helper()
	Fatal(args ...any)
	Fatalf(format string, args ...any)
	TempDir() string
	Cleanup(func())
}

// Main runs a package's tests, then stops the cluster and removes the binary.
func Main(m *testing.M) {
	code := m.Run()
	if err := stopRunning(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	if buildDir != "" {
		_ = os.RemoveAll(buildDir)
	}
	os.Exit(code)
}

// Root is the top folder of the repository.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

var buildDir string

var build = sync.OnceValues(func() (string, error) {
	if binary := os.Getenv("PODMEND_BINARY"); binary != "" {
		return filepath.Abs(binary)
	}
	var err error
	if buildDir, err = os.MkdirTemp("", "podmend-test-"); err != nil {
		return "", err
	}
	binary := filepath.Join(buildDir, "podmend")
	command := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "./cmd/podmend")
	command.Dir = Root()
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building podmend: %w\n%s", err, output)
	}
	return binary, nil
})

// Binary gives the path of podmend, built once. PODMEND_BINARY names one that is built already.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// Result is how a program ended.
type Result struct {
	Stdout, Stderr string
	Exit           int
}

func (r Result) String() string {
	return fmt.Sprintf("exit %d\nstdout:\n%s\nstderr:\n%s", r.Exit, r.Stdout, r.Stderr)
}

// Run runs a command to its end. Only a failure to start it fails the test.
func Run(t testing.TB, command *exec.Cmd) Result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	var exit *exec.ExitError
	if err := command.Run(); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}
