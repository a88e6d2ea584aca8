package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/podmend/podmend/internal/cli/report"
)

// twoFaults holds two failed Helm releases, of which a's ranks first.
const twoFaults = `
{apiVersion: v1, kind: Secret, metadata: {name: sh.helm.release.v1.a.v1, namespace: shop, labels: {owner: helm, name: a, version: "1", status: failed}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: sh.helm.release.v1.b.v1, namespace: shop, labels: {owner: helm, name: b, version: "1", status: failed}}}
---
{apiVersion: v1, kind: PodList, items: []}`

func TestAMutedFindingRanksLastAndDoesNotFailAScan(t *testing.T) {
	state, file := t.TempDir(), fileOf(t, "---"+twoFaults)
	run := func(want exitCode, says string, args ...string) string {
		t.Helper()
		out, code := podmendIn(t, state, append(args, "--from", file)...)
		if code != want || !strings.Contains(out, says) {
			t.Fatalf("%v: want exit %d and %q, got %d:\n%s", args, want, says, code, out)
		}
		return out
	}
	const a, b = "helm-release-failed:shop/Secret/sh.helm.release.v1.a.v1", "helm-release-failed:shop/Secret/sh.helm.release.v1.b.v1"
	run(0, "Nothing is muted", "mute")
	run(2, a, "mute", "helm-release-failed:shop/Secret/typo")
	run(2, "--for takes", "mute", a, "--for", "-1h")
	run(0, "Muted until", "mute", a, "--for", "1h")

	var scanned report.Report
	if err := json.Unmarshal([]byte(run(1, `"muted": true`, "scan", "-o", "json")), &scanned); err != nil {
		t.Fatal(err)
	}
	if found := scanned.Findings; len(found) != 2 || found[0].ID != b || found[0].Muted || !found[1].Muted {
		t.Errorf("got %+v", found)
	}
	if draft := run(0, "release b has failed", "report"); strings.Contains(draft, "release a has") {
		t.Errorf("the report has the muted finding:\n%s", draft)
	}
	run(0, "release a has failed", "report", a)
	run(0, "Muted until", "mute", b)
	run(0, "2 findings: 2 muted.", "scan")
	run(0, b, "mute")
	run(0, "Unmuted", "unmute", b)
	run(0, "is not muted", "unmute", b)
	run(1, "1 warning, 1 muted", "scan")

	if err := os.WriteFile(filepath.Join(state, "podmend", "mutes.json"), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	run(1, "is damaged", "scan")
}
