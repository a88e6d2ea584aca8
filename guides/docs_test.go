package guides

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/podmend/podmend/internal/fixes/edits"
	"github.com/podmend/podmend/internal/vendors"
	"github.com/podmend/podmend/probes"
)

var update = flag.Bool("update", false, "rewrite the generated pages in docs")

func TestGeneratedDocsAreCurrent(t *testing.T) {
	for name, want := range map[string]string{"causes.md": causesPage(), "probes.md": probesPage(), "guide.schema.json": string(Schema())} {
		file := filepath.Join("..", "docs", name)
		if *update {
			if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(file); string(got) != want {
			t.Errorf("docs/%s is out of date: run go test ./guides -run Docs -update", name)
		}
	}
}

func causesPage() string {
	page := []string{"# Causes", "", "<!-- Generated from guides/builtin by: go test ./guides -run Docs -update -->", "",
		"These are the ids that `podmend scan -o json` reports in `cause`. They never change. The subject is the object to change;",
		"a workload is a pod's top owner. A fix is offered only where it applies, and every finding also has steps to take by hand.",
		"`podmend guides show GUIDE` draws the questions that lead to a cause."}
	library := Builtin()
	for _, t := range library.trees {
		ids := slices.DeleteFunc(slices.Sorted(maps.Keys(t.Causes)), func(key string) bool { return causeID(key) != key })
		if len(ids) > 0 {
			page = append(page, "", fmt.Sprintf("## %s (guide `%s`)", t.Title, t.ID), "", "| Cause | What it means | Details | Fixes |", "|---|---|---|---|")
		}
		for _, id := range ids {
			var details, fixes []string
			for _, key := range slices.Sorted(maps.Keys(library.causes)) {
				if variant := library.causes[key]; causeID(key) == id {
					details = append(details, slices.Sorted(maps.Keys(variant.Details))...)
					for _, draft := range variant.Fixes {
						fixes = append(fixes, draft.ID)
					}
				}
			}
			page = append(page, fmt.Sprintf("| `%s` | **%s.** %s | %s | %s |", id, t.Causes[id].Title, t.Causes[id].Explain, codeList(details), codeList(fixes)))
		}
	}
	return strings.Join(page, "\n") + "\n"
}

func codeList(names []string) string {
	var kept []string
	for _, name := range names {
		if name = "`" + name + "`"; !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return strings.Join(kept, ", ")
}

func probesPage() string {
	page := []string{"# Probes", "", "<!-- Generated from package probes by: go test ./guides -run Docs -update -->", "",
		"A probe is a question that podmend can answer from the cluster. A step of a [runbook](runbooks.md) may ask any of these.", "",
		"- **Of** is the kind of object that it is about. Asked about another kind, it answers no.",
		"- **Settings** stand beside `probe` in the step. One marked ! is required.",
		"- **Yes when** writes a fact that an earlier step has set as `$name`. So the `probe-` family must follow `probe-fails`, and most",
		"  probes of a pod need the container that a `pod-` symptom has picked.",
		"- \"Suspects\" names the objects that a branch with `follow: true` goes on to. A container's \"last words\" are the lines of its",
		"  log that [explain why it fails](logs.md#how-a-log-is-read).",
		"- **Cases** tell kinds of yes apart. A step can branch on them with `cases`.",
		"- **Facts** are the values that it sets. **Edits** are paths and values for fixes, and are used just as facts are.",
		"", "| Probe | Of | Settings | Yes when | Cases | Facts | Edits |", "|---|---|---|---|---|---|---|"}
	for _, name := range probes.Names() {
		probe, _ := probes.Named(name)
		var built []probes.Term
		for _, value := range edits.After(name) {
			built = append(built, probes.Term{Name: value.Name, Meaning: value.Meaning})
		}
		page = append(page, fmt.Sprintf("| `%s` | %s | %s | %s | %s | %s | %s |", name, probe.Of, codeList(probe.Params), probe.Doc,
			termList(probe.Cases(probes.Params{})), termList(probe.Facts), termList(built)))
	}
	page = append(page, "", "## Topics", "", "A topic is a set of signatures: messages known by their programs' own wording.", "",
		"| Topic | Cases | Facts that a signature may capture |", "|---|---|---|")
	says, _ := probes.Named("message-says")
	for _, topic := range vendors.Topics() {
		cases := termList(says.Cases(probes.Params{Topic: topic}))
		page = append(page, fmt.Sprintf("| `%s` | %s | %s |", topic, cases, codeList(vendors.Topic(topic).Captures())))
	}
	return strings.Join(page, "\n") + "\n"
}

func termList(terms []probes.Term) string {
	var entries []string
	for _, term := range terms {
		entries = append(entries, fmt.Sprintf("`%s`: %s", term.Name, term.Meaning))
	}
	return strings.Join(entries, "<br>")
}
