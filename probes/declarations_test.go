package probes_test

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/saved"
	"github.com/podmend/podmend/internal/fixes/edits"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/vendors"
	"github.com/podmend/podmend/probes"
	"github.com/podmend/podmend/test/faults/hosts"
	"github.com/podmend/podmend/test/faults/written"
)

// views gives every written case and recording, with its logs.
func views(t *testing.T) (all []*cluster.View) {
	var sources []cluster.Source
	for _, original := range written.Cases() {
		for _, c := range original.WithTwins() {
			sources = append(sources, c.Source())
		}
	}
	recordings, _ := filepath.Glob(filepath.Join("..", "guides", "testdata", "recorded", "*.tar.gz"))
	for _, file := range recordings {
		source, err := saved.Open(file, saved.Options{})
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, source)
	}
	for _, source := range sources {
		all = append(all, viewOf(t, source))
	}
	for _, c := range hosts.Cases() {
		all = append(all, hosts.View(c.Read(t, c.Stage(t, t.TempDir()))))
	}
	return all
}

func viewOf(t *testing.T, source cluster.Source) *cluster.View {
	t.Helper()
	state, err := triage.Record(t.Context(), source, guides.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	return state.View
}

// settings gives each way in which a probe is worth asking.
func settings(probe probes.Probe) []probes.Params {
	if slices.Contains(probe.Params, "topic!") {
		var all []probes.Params
		for _, topic := range vendors.Topics() {
			all = append(all, probes.Params{Topic: topic})
		}
		return all
	}
	var params probes.Params
	if slices.Contains(probe.Params, "is!") {
		params.Is = append(names(probe.Cases(params)), "services", "storage", "scaled", "absent")
	}
	return []probes.Params{params}
}

func names(terms []probes.Term) (all []string) {
	for _, term := range terms {
		all = append(all, term.Name)
	}
	return all
}

// A runbook may ask any probe about any object, after any other, so none may panic or set what it has not declared.
func TestProbesKeepToTheirDeclarations(t *testing.T) {
	broken := map[string]bool{}
	for _, view := range views(t) {
		for _, object := range view.CustomObjects() {
			askEveryProbe(view, object, broken)
		}
		for _, kind := range cluster.Kinds() {
			for _, namespace := range view.NamespacesOf(kind) {
				for _, object := range view.Objects(kind, namespace) {
					askEveryProbe(view, object, broken)
				}
			}
		}
	}
	for _, complaint := range slices.Sorted(maps.Keys(broken)) {
		t.Error(complaint)
	}
}

func askEveryProbe(view *cluster.View, object cluster.Object, broken map[string]bool) {
	if _, isEvent := object.(*corev1.Event); isEvent {
		return
	}
	facts := probes.Facts{}
	for range 2 { // the second round has the facts of the first
		for _, name := range probes.Names() {
			probe, _ := probes.Named(name)
			for _, params := range settings(probe) {
				result := probe.Ask(probes.Query{View: view, Object: object, Facts: facts, Params: params})
				for _, breach := range breaches(probe, params, result) {
					broken[name+" "+breach] = true
				}
				for fact, value := range result.Facts {
					facts[fact] = cmp.Or(facts[fact], value)
				}
				for _, value := range edits.After(name) {
					value.Build(edits.Fault{View: view, Object: object, Facts: facts})
				}
			}
		}
	}
}

func breaches(probe probes.Probe, params probes.Params, result probes.Result) (all []string) {
	declared := append(names(probe.Facts), vendors.Topic(params.Topic).Captures()...)
	for fact := range result.Facts {
		if !slices.Contains(declared, fact) {
			all = append(all, "sets the undeclared fact "+fact)
		}
	}
	cases := names(probe.Cases(params))
	if result.Answer == probes.Yes && (len(cases) > 0 || result.Case != "") && !slices.Contains(cases, result.Case) {
		all = append(all, fmt.Sprintf("answers with the undeclared case %q", result.Case))
	}
	if result.Answer == probes.Unknown && len(result.Evidence) == 0 {
		all = append(all, "does not say why it cannot tell")
	}
	return all
}

func TestEveryDeclarationIsExplained(t *testing.T) {
	for _, name := range probes.Names() {
		probe, _ := probes.Named(name)
		if probe.Doc == "" || strings.Contains(probe.Doc, "Sets ") {
			t.Errorf("%s should say when it is yes, and declare its facts rather than list them there", name)
		}
		for _, term := range slices.Concat(probe.Facts, probe.Cases(probes.Params{})) {
			if term.Meaning == "" {
				t.Errorf("%s does not say what %s means", name, term.Name)
			}
		}
	}
}
