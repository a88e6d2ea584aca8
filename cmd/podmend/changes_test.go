package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/podmend/podmend/internal/cli/report"
)

const editedShop = "../../guides/testdata/recorded/settings.tar.gz"

func TestChangesOfASnapshot(t *testing.T) {
	out, code := podmend(t, "changes", "--from", editedShop, "-n", "edited", "deploy/restarted", "-o", "json")
	var timeline report.Timeline
	if err := json.Unmarshal([]byte(out), &timeline); err != nil || code != 0 || len(timeline.Changes) != 5 {
		t.Fatalf("exit %d, %v:\n%s", code, err, out)
	}
	for _, want := range []string{`"type": "restart"`, `"summary": "data.MODE was written"`, `"by": "kubectl-patch"`, `"fields": []`, `"new": "1"`} {
		if !strings.Contains(out, want) {
			t.Errorf("no %s in:\n%s", want, out)
		}
	}
	folded, _ := podmend(t, "changes", "--from", editedShop)
	whole, _ := podmend(t, "changes", "--from", editedShop, "--routine")
	if label := "its metadata was written, by kubectl-label"; strings.Contains(folded, label) || !strings.Contains(whole, label) {
		t.Errorf("a new label is routine:\n%s\n%s", folded, whole)
	}
}

func TestAFindingListsTheChangesBeforeIt(t *testing.T) {
	for format, want := range map[string]string{"text": "ConfigMap/caller: data.DB_HOST was written", "markdown": "### Before", "json": `"changesBefore"`} {
		if out, _ := podmend(t, "scan", "--from", editedShop, "-n", "unedited", "-o", format); !strings.Contains(out, want) {
			t.Errorf("no %s in:\n%s", want, out)
		}
	}
}

func TestChangesSaysWhatIsWrongOrUnseen(t *testing.T) {
	bare := fileOf(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: alone, creationTimestamp: '2026-01-01T00:00:00Z'}}")
	for _, c := range []struct {
		args string
		code exitCode
		says string
	}{
		{"--from " + bare, 0, "Not read (saved without --show-managed-fields): edits"},
		{"--from " + bare + " --since 2d cm/alone", 0, "was created"},
		{"--from " + bare + " --now 2026-02-01T00:00:00Z", 0, "No changes are on record"},
		{"--from " + bare + " --since -1h", 2, "--since takes a span"},
		{"--from " + bare + " --since 2030-01-01T00:00:00Z", 2, "later than the cluster's clock"},
		{"--from " + bare + " alone", 2, "KIND/NAME"},
		{"--from " + bare + " cm/alon", 2, "did you mean alone?"},
		{"--from " + bare + " widget/alone", 2, "no kind widget"},
		{"--from " + bare + " -o markdown", 2, "-o takes text or json"},
		{"--from " + fileOf(t, "{apiVersion: v1, kind: Pod, metadata: {name: alone}}"), 2, "no change can be told"},
	} {
		if out, code := podmend(t, strings.Fields("changes "+c.args)...); code != c.code || !strings.Contains(out, c.says) {
			t.Errorf("%s: exit %d:\n%s", c.args, code, out)
		}
	}
}
