package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// An object alone does not tell when it was saved, so the age of its state is unknown, and not zero.
func TestAnObjectAloneIsJudgedWithoutItsAge(t *testing.T) {
	const (
		made   = `namespace: shop, creationTimestamp: "2026-03-01T12:00:00Z"`
		widget = `{apiVersion: example.com/v1, kind: Widget, metadata: {name: one, ` + made + `},
  status: {conditions: [{type: Ready, status: "False", reason: NoLeader, lastTransitionTime: "2026-03-01T12:00:00Z"}]}}`
		held = `{apiVersion: example.com/v1, kind: Widget, metadata: {name: one, ` + made + `,
  deletionTimestamp: "2026-03-01T12:00:00Z", finalizers: [example.com/cleanup]}}`
		pod = `{apiVersion: v1, kind: Pod, metadata: {name: web, ` + made + `},
  spec: {nodeName: n1, containers: [{name: main, readinessProbe: {tcpSocket: {port: 80}}}]},
  status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: "2026-03-01T12:00:00Z"}],
    containerStatuses: [{name: main, started: true, state: {running: {startedAt: "2026-03-01T12:00:05Z"}}}]}}`
		record = `{apiVersion: v1, kind: Secret, metadata: {name: sh.helm.release.v1.shop.v2, ` + made + `,
  labels: {owner: helm, name: shop, version: "2", status: pending-upgrade}}}`
	)
	for _, c := range []struct{ object, flag, want string }{
		{widget, "", "resource-failing:shop/Widget/one"},
		{widget, "--now=2026-03-01T12:00:30Z", "No problems"},
		{strings.Replace(widget, "NoLeader", "Creating", 1), "", "No problems"},
		{held, "", "one was deleted, but finalizer example.com/cleanup"},
		{pod, "", "probe-failing:shop/Pod/web (possible"},
		{pod, "--now=2026-03-01T12:00:06Z", "No problems"},
		{record, "", "shop.v2 (possible"},
		{record, "--now=2026-03-01T12:00:30Z", "No problems"},
	} {
		file := filepath.Join(t.TempDir(), "object.yaml")
		if err := os.WriteFile(file, []byte("---\n"+c.object), 0o600); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		root := newRoot("podmend", append([]string{"scan", "--from", file}, strings.Fields(c.flag)...)...)
		root.SetOut(&out)
		if err := root.ExecuteContext(t.Context()); !strings.Contains(out.String(), c.want) {
			t.Errorf("%s %s: want %q, got %v:\n%s", c.object, c.flag, c.want, err, out.String())
		}
	}
}
