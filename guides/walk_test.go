package guides_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/probes"
	"github.com/podmend/podmend/test/faults/written"
)

func stepAsking(t *testing.T, walk guides.Walk, words string) guides.Step {
	t.Helper()
	at := slices.IndexFunc(walk.Steps, func(step guides.Step) bool { return strings.Contains(step.Ask, words) })
	if at < 0 {
		t.Fatalf("no step asks %q in %+v", words, walk.Steps)
	}
	return walk.Steps[at]
}

func walkOf(library *guides.Library, state triage.State, replies map[string]guides.Reply) guides.Walk {
	origin := state.Findings[0].Origin
	walk, _ := library.Walk(state.View, guides.Start{Guide: origin.Guide, Subject: origin.Subject, Replies: replies})
	return walk
}

func TestTheLinkerdWalkClearsTheNodeAndCanBeOverridden(t *testing.T) {
	state := replay(t, "linkerd")
	walk := walkOf(guides.Builtin(), state, nil)
	node := stepAsking(t, walk, "node at fault")
	if node.Answer != probes.No || !strings.Contains(node.Evidence[0].Text, "only pod of the new revision") || !strings.HasPrefix(node.Evidence[0].Look, "kubectl ") || len(node.RuledOut) == 0 {
		t.Errorf("the node's step: %+v", node)
	}
	mesh := stepAsking(t, walk, "mesh proxy")
	overridden := walkOf(guides.Builtin(), state, map[string]guides.Reply{mesh.Key: {Answer: probes.No}})
	if step := stepAsking(t, overridden, "mesh proxy"); !step.Overridden || step.Found != probes.Yes {
		t.Errorf("the overridden step: %+v", step)
	}
	if f := overridden.Finding; f.Cause != "probe-failing" || f.Confidence != finding.Possible {
		t.Errorf("after the override: %s, %s", f.Cause, f.Confidence)
	}
}

func TestNamingTheReasonDoesNotRuleOutTheSymptom(t *testing.T) {
	cases := writtenCase("pulls that fail in other ways").WithTwins()
	unresolved := cases[slices.IndexFunc(cases, func(c written.Case) bool { return strings.Contains(c.Finds[0], "reason=dns") })]
	ruledOut := stepAsking(t, walkOf(guides.Builtin(), scan(t, unresolved, guides.Builtin()), nil), "say why").RuledOut
	if slices.Contains(ruledOut, "Its image cannot be pulled") || !slices.Contains(ruledOut, "The image does not exist") {
		t.Errorf("a registry whose name does not resolve rules out %q", ruledOut)
	}
}

func TestACrashDoesNotRuleOutThatTheApplicationFails(t *testing.T) {
	state := scan(t, writtenCase("a variable from a ConfigMap"), guides.Builtin())
	ruledOut := stepAsking(t, walkOf(guides.Builtin(), state, nil), "lack an environment variable").RuledOut
	if slices.Contains(ruledOut, "The application fails") || !slices.Contains(ruledOut, "Built for another CPU") {
		t.Errorf("a missing variable rules out %q", ruledOut)
	}
}

func TestOnlyTheOperatorCanConfirmConmon(t *testing.T) {
	state := scan(t, writtenCase("conmon"), guides.Builtin())
	question := stepAsking(t, walkOf(guides.Builtin(), state, nil), "conmon")
	if question.Question == nil || !strings.Contains(question.Question.Do, "`conmon --version`") || state.Findings[0].Confidence != finding.Likely {
		t.Fatalf("%+v, %s", question, state.Findings[0].Confidence)
	}
	if f := walkOf(guides.Builtin(), state, map[string]guides.Reply{question.Key: {Text: "command not found"}}).Finding; f.Confidence != finding.Likely || strings.Contains(f.Summary, "not a faulty") {
		t.Errorf("text that is no version decided it: %s", f.Summary)
	}
	for typed, want := range map[string]string{"conmon version 2.0.25": "a bug in conmon", "conmon version 2.1.6": "not a faulty release"} {
		if f := walkOf(guides.Builtin(), state, map[string]guides.Reply{question.Key: {Text: typed}}).Finding; !strings.Contains(f.Summary, want) {
			t.Errorf("for %s: %s", typed, f.Summary)
		}
	}
}

func load(t *testing.T, text string) *guides.Library {
	t.Helper()
	file := filepath.Join(t.TempDir(), "own.yaml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	library, mistakes := guides.Load(file)
	if len(mistakes) > 0 {
		t.Fatal(mistakes)
	}
	return library
}

const runbook = `version: 1
id: ledger
title: The ledger will not start
kinds: [Pod]
when: {cel: "object.status.containerStatuses.exists(c, c.restartCount > 3) && node.metadata.name == 'n1'", facts: {peers: pods.size()}}
steps:
  - {ask: "Is it locked?", probe: log, pattern: 'lock held by (?P<holder>.+)', no: {stop: true}}
  - ask: Who holds it?
    operator: {choices: [a migration, nobody]}
    cases: {a migration: {stop: true}}
  - {ask: Tell the team, do: "Post that $holder is gone."}
  - {yes: {cause: ledger-locked}}
causes:
  ledger-locked:
    title: A stale lock
    explain: It outlived its holder.
    summary: $name is locked by $holder, one of $peers
    next: ["Look: ` + "`$kubectl logs $holder`" + `"]
    fixes: [{id: unlock, risk: safe, patch: {metadata: {annotations: {holder: $holder}}}}]
`

var locked = written.Case{Objects: []string{"node name=n1", "pod name=ledger is=crashing"}, Logs: map[string]string{"shop/ledger/main-previous": "error: lock held by x\"}; `rm` $(y)"}}

func TestARunbookRaisesItsOwnCauseInPlaceOfTheFallback(t *testing.T) {
	library := load(t, runbook)
	state := scan(t, locked, library)
	if len(state.Findings) != 1 {
		t.Fatalf("%+v", state.Findings)
	}
	f := state.Findings[0]
	if f.Cause != "ledger-locked" || !strings.HasSuffix(f.Summary, "one of 1") || f.Confidence != finding.Possible {
		t.Errorf("%s, %s: %s", f.Cause, f.Confidence, f.Summary)
	}
	// What a log said stays data, in a command and in a patch.
	if want := "Look: `kubectl -n shop logs 'x\"}; '\"'\"'rm'\"'\"' $(y)'`"; f.Next[0] != want {
		t.Errorf("next: %s", f.Next[0])
	}
	if fix := f.Fixes[0]; fix.Risk != finding.Destructive || string(fix.Action.Object) != `{"metadata":{"annotations":{"holder":"x\"}; `+"`rm`"+` $(y)"}}}` {
		t.Errorf("%s: %s", fix.Risk, fix.Action.Object)
	}
	choice := stepAsking(t, walkOf(library, state, nil), "Who holds").Key
	if walk := walkOf(library, state, map[string]guides.Reply{choice: {Text: "a migration"}}); walk.Finding != nil {
		t.Errorf("the choice should have ended the walk: %+v", walk.Finding)
	}
	walk := walkOf(library, state, map[string]guides.Reply{choice: {Text: "nobody"}})
	if walk.Finding.Confidence != finding.Confirmed || !stepAsking(t, walk, "Tell").Question.Manual {
		t.Errorf("%+v", walk)
	}
}

func TestCELThatCannotAnswerIsUnknown(t *testing.T) {
	const nested = "[0,1,2,3,4,5,6,7,8,9].all(%s, "
	costly := strings.Repeat(strings.Replace(nested, "%s", "i", 1), 8) + "object.kind != ''" + strings.Repeat(")", 8)
	for expression, want := range map[string]string{costly: "cost limit", "object.spec.absent == 1": "no such key", "services.size() == 0": "services: not captured", "object.kind": "neither true nor false"} {
		library := load(t, `{version: 1, id: own, title: Own, steps: [{ask: "So?", cel: "`+expression+`"}]}`)
		state := scan(t, locked, library)
		walk, _ := library.Walk(state.View, guides.Start{Guide: "own", Subject: state.Findings[0].Subject})
		if step := walk.Steps[0]; step.Answer != probes.Unknown || !strings.Contains(step.Evidence[0].Text, want) {
			t.Errorf("%s: %+v", want, step)
		}
	}
}

func TestEveryGuideCanBeWalkedByHand(t *testing.T) {
	library := load(t, runbook)
	for _, match := range library.Search("") {
		for _, answer := range []probes.Answer{probes.Yes, probes.No} {
			start := guides.Start{Guide: match.Guide, Replies: map[string]guides.Reply{}}
			for walk := library.WalkByHand(start); len(walk.Steps) > len(start.Replies); walk = library.WalkByHand(start) {
				open := walk.Steps[len(walk.Steps)-1]
				if open.Question == nil || open.Ask == "" || walk.Finding != nil || len(walk.Steps) != len(start.Replies)+1 {
					t.Fatalf("%s does not wait at one open question: %+v", match.Guide, walk)
				}
				start.Replies[open.Key] = guides.Reply{Answer: answer}
			}
			if f := library.WalkByHand(start).Finding; f != nil && (f.Confidence != finding.Possible || strings.Contains(strings.Join(f.Next, ""), "$")) {
				t.Errorf("%s: %+v", match.Guide, f)
			}
		}
	}
}

func TestSearch(t *testing.T) {
	library := load(t, runbook)
	for text, want := range map[string]string{
		"Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress": "release",
		"":                                 "ledger",
		"2026-03-01 error: lock held by a": "ledger",
		"pendng":                           "pending",
		"CrashLoopBackOff":                 "restarting",
		"oom":                              "crash",
		`Warning Failed kubelet Failed to pull image "a": dial tcp: lookup a: no such host`:              "image",
		"0/3 nodes are available: 3 Insufficient cpu.":                                                   "pending",
		"Liveness probe errored: rpc error: desc = command error: EOF, stdout: , stderr: , exit code -1": "probe-failure",
		"listen tcp :8080: bind: address already in use":                                                 "last-words",
	} {
		if matches := library.Search(text); len(matches) == 0 || matches[0].Guide != want {
			t.Errorf("%q finds %+v, want %s first", text, matches, want)
		}
	}
	if matches := library.Search("zzqqxx"); len(matches) > 0 {
		t.Errorf("nonsense finds %+v", matches)
	}
}

func TestDrawing(t *testing.T) {
	library := load(t, runbook)
	for drawing, wants := range map[string][]string{
		strings.Join(library.Outline("ledger"), "\n"): {"  2. Who holds it? (asks you)\n       a migration -> stop", "  4. cause ledger-locked: A stale lock"},
		strings.Join(library.Mermaid("ledger"), "\n"): {"flowchart TD", `s0{"Is it locked?"}`, `s1 -- "nobody" --> s2`, `["cause ledger-locked: A stale lock"]`},
	} {
		for _, want := range wants {
			if !strings.Contains(drawing, want) {
				t.Errorf("no %q in:\n%s", want, drawing)
			}
		}
	}
}

func TestCELFetchesOnlyTheConfigMapThatItNeeds(t *testing.T) {
	maps := written.Case{Objects: []string{
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: flags, namespace: shop}, data: {mode: frozen}}",
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: shop}, data: {mode: frozen}}",
	}}
	for _, test := range []string{"object.data.mode == 'frozen'", "object.data.?mode.orValue('') == 'frozen'", "has(object.data.mode)", "'mode' in object.data"} {
		state := scan(t, maps, load(t, `{version: 1, id: own, title: Own, kinds: [ConfigMap], when: {cel: "object.metadata.name == 'flags' && `+test+`"},
			steps: [{yes: {cause: frozen}}], causes: {frozen: {title: Frozen}}}`))
		if len(state.Findings) != 1 || slices.ContainsFunc(state.Needs, func(need cluster.Need) bool { return need.About().Name != "flags" }) {
			t.Errorf("%s: findings %+v, needs %+v", test, state.Findings, state.Needs)
		}
	}
}
