package postmortem

import (
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/state/walks"
	"github.com/podmend/podmend/probes"
)

func at(minute int) time.Time { return time.Date(2026, 3, 1, 3, minute, 0, 0, time.UTC) }

// mended is the walk of a Deployment that was killed for memory from 03:01, and was well again from 03:13.
func mended(name string) *walks.Record {
	subject := cluster.Deployments.Ref("shop", name)
	record := walks.New(cluster.Identity{Context: "prod"}, guides.Start{Guide: "restarting"}, at(10))
	record.Title = "A container keeps restarting"
	record.Finding = &finding.Finding{
		ID: "oom-killed:" + subject.String(), Cause: "oom-killed", Severity: finding.Critical, Confidence: finding.Confirmed, Subject: subject,
		Headline: "Killed for memory", Summary: name + " is killed at its 24Mi limit", Explanation: "The kernel kills it.", Since: at(1),
		Affected: []finding.Affected{
			{Ref: cluster.Pods.Ref("shop", "a"), State: "OOMKilled"}, {Ref: cluster.Pods.Ref("shop", "b"), State: "OOMKilled"},
			{Ref: cluster.Services.Ref("shop", name), State: "no endpoints"},
		},
		Change:        &finding.Change{From: 1, To: 2, Time: at(0), Fields: []finding.Difference{{Path: "limits.memory", Old: "64Mi", New: "24Mi"}}},
		ChangesBefore: []finding.ChangeEntry{{Time: at(0), Object: subject, Summary: "revision 1 → 2", By: "helm"}},
	}
	record.Steps = []walks.Step{
		{Ask: "Is its node down?", Answer: probes.No},
		{Ask: "Killed for memory?", Answer: probes.No, Overrode: probes.Yes, Evidence: []finding.Evidence{
			{Source: finding.FromLog, Text: "![x](http://evil.test/x) postgres://app:s3cretpass@db", Look: "kubectl logs web"},
		}},
	}
	record.Events = []walks.Event{{Time: at(11), Who: "sam", Text: "a | b\n# not a heading \x1b[2J", Note: true}}
	record.Repairs = []walks.Repair{{
		Time: at(12), Who: "sam", Title: "Raise the limit", Entry: name, Applied: "applied", Outcome: "recovered", WellSince: at(13), Judged: at(14),
		Changes: []walks.Change{{Target: subject, Diff: "-limit: 24Mi\n+limit: 48Mi\n```\n<b>"}},
		Owed:    []walks.Owed{{Text: "The next `helm upgrade` takes it back. Set it in the chart's values.", Snippet: "memory: 48Mi"}},
	}}
	return record
}

func wantInOrder(t *testing.T, report string, texts ...string) {
	t.Helper()
	rest := report
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("no %q at its place in:\n%s", text, report)
		}
	}
}

func wantNone(t *testing.T, report string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(report, text) {
			t.Errorf("%q is in:\n%s", text, report)
		}
	}
}

func TestAReportAnswersAPostMortemsQuestionsFirst(t *testing.T) {
	report := Incident{Walks: []*walks.Record{mended("web")}}.Report()
	wantInOrder(t, report,
		"# Incident: Deployment shop/web: Killed for memory", "`Service shop/web`: no endpoints", "2 pods: OOMKilled",
		"From 2026-03-01 03:01:00Z to 2026-03-01 03:13:00Z, 12m in all", "web is killed at its 24Mi limit",
		"by helm: `limits.memory` went from `64Mi` to `24Mi`", "Raise the limit, by sam", "**Verdict:** Recovered",
		"**Still owed:** The next `helm upgrade`", "memory: 48Mi",
		"## Timeline", "| 2026-03-01 03:12:00Z | sam | Raise the limit |",
		"## Appendix", "**no** (overridden by the operator; the cluster said yes)", "`kubectl logs web`", "The kernel kills it.",
		"````diff\n-limit: 24Mi\n+limit: 48Mi\n```\n<b>\n````")
	wantNone(t, report, "keeps restarting", "Is its node down?", "s3cretpass", "![x](", "\n# not", "a | b", "\x1b")
}

func TestOneReportCoversSeveralFaultsAndEveryWrite(t *testing.T) {
	undone := mended("cart")
	undone.Finding.Since, undone.Repairs[0].Outcome = at(0), "not recovered"
	report := Incident{Walks: []*walks.Record{mended("web"), undone}, Since: at(0), Journal: []fixes.Entry{
		{ID: "cart", UndoneBy: "x"},
		{ID: "y", Time: at(20), Title: "Cordon worker-1", Steps: []fixes.Step{{State: fixes.Applied}}},
		{ID: "z", Time: at(-30), Title: "Last week's", Steps: []fixes.Step{{State: fixes.Applied}}},
	}}.Report()
	wantInOrder(t, report, "# Incident: 2 faults", "| 1. Deployment shop/cart", "| unknown | not recovered |", "| 2. Deployment shop/web",
		"## 1.", "did not see it end", "not recovered, and later undone", "## 2.", "Still owed", "Cordon worker-1, with podmend: applied")
	if wantNone(t, report, "Last week"); strings.Count(report, "Still owed") != 1 {
		t.Errorf("a fix that was undone is owed:\n%s", report)
	}
}

func TestAChangeThatIsNotBlamedIsNotCalledTheCause(t *testing.T) {
	record := mended("web")
	record.Finding.Change = nil
	report := Incident{Walks: []*walks.Record{record}}.Report()
	wantInOrder(t, report, "perhaps to blame", "revision 1 → 2, by helm")
	wantNone(t, report, "led to it")
}
