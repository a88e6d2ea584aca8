package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const ledgerRunbook = `
version: 1
id: ledger
title: A ledger takes no entries
kinds: [Ledger.example.com]
when: {cel: "object.spec.mode == 'read-only'"}
steps:
  - {ask: "Has its freeze ended?", cel: "objects['freezes.example.com'].all(f, !f.spec.active)", yes: {cause: left-locked}}
causes:
  left-locked:
    title: It was left read-only
    fixes: [{id: unlock, patch: {spec: {mode: read-write}}}, {id: thaw, target: Freeze.example.com/audit, patch: {spec: {done: true}}}]
tests:
  - {from: saved/objects.yaml, finds: [left-locked], offers: [unlock, thaw]}
`

const ledgerObjects = `
{apiVersion: example.com/v1, kind: Ledger, metadata: {name: main, namespace: shop}, spec: {mode: read-only}}
---
{apiVersion: example.com/v1, kind: Freeze, metadata: {name: audit, namespace: shop}, spec: {active: false}}
`

func TestARunbookOnCustomKinds(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"", "", "ok    "},
		{"[Ledger.example.com]", "[ledgers]", "ok    "},
		{"[Ledger.example.com]", "[Ledger.other.example.com]", "left-locked is not found"},
		{"[Ledger.example.com]", "[Deploymnet]", `did you mean "Deployment"?`},
		{"active: false", "active: true", "left-locked is not found"},
		{"'freezes.example.com'", "'frezes.example.com'", "no kind frezes.example.com is known"},
		{"name: audit,", "name: other,", "fix thaw is not offered; offered: unlock"},
	} {
		folder := t.TempDir()
		if err := os.Mkdir(filepath.Join(folder, "saved"), 0o700); err != nil {
			t.Fatal(err)
		}
		for name, text := range map[string]string{"ledger.yaml": ledgerRunbook, "saved/objects.yaml": ledgerObjects} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(strings.Replace(text, c.old, c.new, 1)), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		var out strings.Builder
		root := newRoot("podmend", "guides", "test", folder)
		root.SetOut(&out)
		root.SetErr(&out)
		if err := root.ExecuteContext(t.Context()); (err == nil) != (c.want == "ok    ") || !strings.Contains(out.String(), c.want) {
			t.Errorf("with %q: want %q, got %v:\n%s", c.new, c.want, err, out.String())
		}
	}
}
