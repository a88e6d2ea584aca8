// Package program_test runs the built podmend with no cluster, for what only a whole process shows: its memory and its terminal.
package program_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/test/fleet"
	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/terminal"
)

func TestMain(m *testing.M) { harness.Main(m) }

func alone(t *testing.T, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env = append(os.Environ(), "HOME="+t.TempDir(), "XDG_CONFIG_HOME=", "XDG_STATE_HOME=", "KUBECONFIG="+os.DevNull)
	return command
}

// scanCapped scans a file in a process that dies if it asks for more than 300 MiB.
func scanCapped(t *testing.T, text []byte) harness.Result {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux holds a process to its data limit")
	}
	file := filepath.Join(t.TempDir(), "saved")
	if err := os.WriteFile(file, text, 0o600); err != nil {
		t.Fatal(err)
	}
	command := alone(t, "sh", "-c", `ulimit -d 307200 && exec "$0" scan -o json --from "$1"`, harness.Binary(t), file)
	command.Env = append(command.Env, "GOMAXPROCS=2") // each thread's stack counts too
	return harness.Run(t, command)
}

// Held whole, the YAML of this dump takes over 600 MiB.
func TestADumpIsReadInLittleMemory(t *testing.T) {
	held := fleet.Fleet{Pods: 6_000, Now: time.Now()}
	for _, asYAML := range []bool{true, false} {
		var dump bytes.Buffer
		if err := held.Dump(&dump, asYAML); err != nil {
			t.Fatal(err)
		}
		result := scanCapped(t, dump.Bytes())
		if found := strings.Count(result.Stdout, `"cause": "oom-killed"`); result.Exit != 1 || found != held.Faults() {
			t.Errorf("YAML %v: found %d of %d; exit %d: %.500s", asYAML, found, held.Faults(), result.Exit, result.Stderr)
		}
	}
}

func TestFilesThatWouldTakeGigabytesAreRefusedInLittleMemory(t *testing.T) {
	const head = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: big}\ndata:\n"
	aliased := bytes.NewBufferString(head + "  first: &long " + strings.Repeat("x", 200_000) + "\n")
	for n := range 20_000 {
		fmt.Fprintf(aliased, "  key%d: *long\n", n)
	}
	for want, text := range map[string][]byte{
		"aliasing":        aliased.Bytes(),
		"limit of 32 MiB": []byte(head + "  one: " + strings.Repeat("x", 100<<20)),
	} {
		if result := scanCapped(t, text); result.Exit != 2 || !strings.Contains(result.Stderr, want) {
			t.Errorf("want a refusal with %q, got exit %d: %.500s", want, result.Exit, result.Stderr)
		}
	}
}

func TestOnlyTheUIQueriesTheTerminal(t *testing.T) {
	pod := filepath.Join(t.TempDir(), "pod.yaml")
	err := os.WriteFile(pod, []byte("{apiVersion: v1, kind: Pod, metadata: {name: done}, status: {phase: Succeeded}}"), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	const backgroundQuery, cursorQuery = "\x1b]11;?", "\x1b[6n"
	for args, shows := range map[string]string{
		"scan -o json --from " + pod: `"unseen"`, "scan --from " + pod: "No problems found", "version": "podmend", "--help": "Flags",
	} {
		screen := terminal.Start(t, alone(t, harness.Binary(t), strings.Fields(args)...), terminal.Options{Width: 200, Height: 400}).See(shows)
		got := string(screen.Received())
		if strings.Contains(got, backgroundQuery) || strings.Contains(got, cursorQuery) || strings.Contains(args, "json") && got[0] != '{' {
			t.Errorf("%s wrote %.80q", args, got)
		}
	}
	ui := terminal.Start(t, alone(t, harness.Binary(t), "--from", pod), terminal.Options{}).See("done")
	if !bytes.Contains(ui.Received(), []byte(backgroundQuery)) {
		t.Error("the UI did not ask for the background colour, so TERM was not put back")
	}
}
