package main

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGuidesCommands(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	const example, stuck = "../../docs/example", "../../docs/example/clusters/stuck"
	broken := t.TempDir()
	if err := os.WriteFile(filepath.Join(broken, "bad.yaml"), []byte("version: 1\ntitel: x\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	copyWith := func(old, replacement string) string {
		folder := t.TempDir()
		text, err := os.ReadFile(filepath.Join(example, "maintenance.yaml"))
		if err = cmp.Or(err, os.WriteFile(filepath.Join(folder, "maintenance.yaml"), bytes.Replace(text, []byte(old), []byte(replacement), 1), 0o600)); err != nil {
			t.Fatal(err)
		}
		return folder
	}
	slipped, misaimed := copyWith("object.spec", "object.spek"), copyWith("    fixes:\n", "    fixes:\n      - {id: drain}\n")
	for _, c := range []struct {
		line, want string
		fails      bool
	}{
		{"guides lint " + example, "1 of your own", false},
		{"guides lint --guides " + broken, `bad.yaml:2: unknown field "titel"; did you mean "title"?`, true},
		{"guides lint absent", "absent: no such file", true},
		{"guides test --guides " + example, "ok    " + stuck, false},
		{"guides test " + example + " --from " + stuck + " --expect oom-killed", "oom-killed is not found; found: maintenance-left-on", true},
		{"guides test " + example + " --from " + stuck + " --never oom-kiled", `did you mean "oom-killed"?`, true},
		{"guides lint " + t.TempDir(), "holds no guide", true},
		{"guides test " + slipped + " --from " + stuck + " --expect maintenance-left-on", "no such key: spek", true},
		{"guides test " + misaimed + " --from " + stuck + " --expect maintenance-left-on", "is not offered fix drain:", false},
		{"guides test --guides " + slipped + " " + example, "ok    " + stuck, false},
		{"guides test", "nothing to test", true},
		{"guides show pendng", `did you mean "pending"?`, true},
		{"guides show -o mermaid " + example + "/maintenance.yaml", "flowchart TD", false},
		{"guides list -o json --guides " + example + " maintenance mode: refusing orders", `"id": "maintenance"`, false},
		{"scan --guides " + broken + " --guides " + example + " --from " + stuck, "checkout is in maintenance mode, and refuses orders", true},
	} {
		var out strings.Builder
		root := newRoot("podmend", strings.Fields(c.line)...)
		root.SetOut(&out)
		root.SetErr(&out)
		err := root.ExecuteContext(t.Context())
		if err != nil {
			out.WriteString(err.Error())
		}
		if (err != nil) != c.fails || !strings.Contains(out.String(), c.want) {
			t.Errorf("%s: want %q, got:\n%s", c.line, c.want, out.String())
		}
	}
}

func TestTheManualsFirstRunbookFindsItsFaultAndNoOther(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	page, err := os.ReadFile("../../docs/runbooks.md")
	_, runbook, _ := strings.Cut(string(page), "```yaml\n")
	runbook, _, _ = strings.Cut(runbook, "```")
	folder := t.TempDir()
	if err = cmp.Or(err, os.WriteFile(filepath.Join(folder, "maintenance.yaml"), []byte(runbook), 0o600)); err != nil {
		t.Fatal(err)
	}
	for cluster, verdict := range map[string]string{"stuck": "--expect", "open": "--never"} {
		var out strings.Builder
		root := newRoot("podmend", "guides", "test", folder, "--from", "../../docs/example/clusters/"+cluster, verdict, "maintenance-left-on")
		root.SetOut(&out)
		if err := root.Execute(); err != nil {
			t.Errorf("%s: %v\n%s", cluster, err, &out)
		}
	}
}
