//go:build cluster

package cluster_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/saved"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/test/faults/written"
	"github.com/podmend/podmend/test/harness"
)

// An offer is a fix as one cause offers it.
type offer struct{ cause, fix string }

// recoveredElsewhere are the offers that a test other than TestFixCatalogue runs to recovery.
var recoveredElsewhere = []offer{
	{"lb-pool-overlaps-nodes", "move-lb-pool"}, {"cni-teardown-deadlock", "lower-cni-request"},
	{"mesh-breaks-probes", "linkerd-reinject"}, {"mesh-breaks-probes", "linkerd-uninject"},
	{"untolerated-taint", "add-toleration"}, {"untolerated-taint", "add-toleration-stopgap"}, {"untolerated-taint", "untaint"},
	{"node-cordoned", "uncordon"}, {"pdb-blocks-drain", "loosen-budget"}, {"pdb-blocks-drain", "scale"},
	{"finalizer-stuck", "remove-finalizer"}, {"apiservice-unavailable", "delete-apiservice"}, {"cni-teardown-failed", "force-delete"},
	{"route-not-accepted", "set-parent"}, {"route-not-accepted", "set-backend"}, {"gitops-sync-failed", "reconcile"},
	{"config-changed", "set-env"}, {"cpu-throttled", "set-resources"},
}

// sampleInputs stand in for what an operator must type.
var sampleInputs = map[string]string{"image": harness.Image, "architecture": "amd64", "class": "standard", "command": "sleep 1"}

// builtinFixes maps each distinct fix of the built-in guides to the offers that share it.
func builtinFixes(s *fixSite) map[string][]offer {
	files, err := filepath.Glob(filepath.Join(harness.Root(), "guides", "builtin", "*.yaml"))
	s.must(err)
	all := map[string][]offer{}
	for _, file := range files {
		var guide struct {
			Causes map[string]struct {
				Fixes []struct {
					ID                    string
					Target, Edits, Object json.RawMessage
				}
			}
		}
		text, err := os.ReadFile(file)
		s.must(err)
		s.must(yaml.Unmarshal(text, &guide))
		for variant, cause := range guide.Causes {
			for _, fix := range cause.Fixes {
				id, _, _ := strings.Cut(variant, "/")
				draft := fmt.Sprintf("%s %s%s%s", fix.ID, fix.Target, fix.Edits, fix.Object)
				all[draft] = append(all[draft], offer{id, fix.ID})
			}
		}
	}
	return all
}

// savedFaults diagnoses every recorded and every written fault.
func savedFaults(s *fixSite) (states []triage.State) {
	var sources []cluster.Source
	recordings, err := filepath.Glob(filepath.Join(harness.Root(), "guides", "testdata", "recorded", "*.tar.gz"))
	s.must(err)
	for _, recording := range recordings {
		source, err := saved.Open(recording, saved.Options{})
		s.must(err)
		sources = append(sources, source)
	}
	for _, original := range written.Cases() {
		for _, c := range original.WithTwins() {
			sources = append(sources, c.Source())
		}
	}
	for _, source := range sources {
		state, err := triage.Once(s.t.Context(), source, guides.Builtin())
		s.must(err)
		states = append(states, state)
	}
	return states
}

// A fix whose fault or cure the rig cannot stage is planned from a saved fault, and tried by a real API server.
func everyOtherFixPassesADryRun(t *testing.T, c *harness.Cluster) {
	s := &fixSite{Cluster: c, t: t}
	untried := builtinFixes(s)
	tried := func(done offer) {
		maps.DeleteFunc(untried, func(_ string, offers []offer) bool { return slices.Contains(offers, done) })
	}
	for _, r := range loadRepairs(t) {
		tried(offer{r.Cause, r.Fix})
	}
	for _, done := range recoveredElsewhere {
		tried(done)
	}
	runner, err := fixes.NewRunner(c.Config, fixes.Options{Journal: fixes.MemoryJournal()})
	s.must(err)
	for _, state := range savedFaults(s) {
		for _, f := range state.Findings {
			for _, fix := range f.Fixes {
				due := func(offers []offer) bool { return slices.Contains(offers, offer{f.Cause, fix.ID}) }
				if slices.ContainsFunc(slices.Collect(maps.Values(untried)), due) {
					t.Run(fix.ID+" for "+f.Cause, func(t *testing.T) { (&fixSite{Cluster: c.For(t), t: t}).dryRun(runner, state.View, fix) })
					tried(offer{f.Cause, fix.ID})
				}
			}
		}
	}
	for draft, offers := range untried {
		t.Errorf("no test runs, and no saved fault offers, this fix of %s: %s", offers[0].cause, draft)
	}
}

func (s *fixSite) dryRun(runner *fixes.Runner, view *cluster.View, fix finding.Fix) {
	if target := view.Get(fix.Action.Target); target != nil {
		object, err := cluster.Unstructured(target)
		s.must(err)
		s.restore(object)
	}
	inputs := map[string]string{}
	for _, input := range fix.Inputs {
		if input.Default == "" {
			inputs[input.Name] = sampleInputs[input.Name]
		}
	}
	preview, err := runner.Preview(s.t.Context(), view, fix, inputs)
	s.must(err)
	if len(preview.Steps) == 0 || len(preview.Commands) == 0 {
		s.t.Errorf("the preview is empty: %+v", preview)
	}
}

// restore creates a saved object on the server, for the length of the test.
func (s *fixSite) restore(object *unstructured.Unstructured) {
	delete(object.Object, "status")
	for _, field := range []string{"uid", "resourceVersion", "ownerReferences", "deletionTimestamp", "deletionGracePeriodSeconds"} {
		unstructured.RemoveNestedField(object.Object, "metadata", field)
	}
	if namespace := object.GetNamespace(); namespace != "" {
		s.Apply(namespace, fmt.Sprintf(`---
{apiVersion: v1, kind: Namespace, metadata: {name: %s}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}`, namespace))
	}
	manifest, err := json.Marshal(object.Object)
	s.must(err)
	s.Apply(object.GetNamespace(), string(manifest))
	s.t.Cleanup(func() { s.TryKubectl(string(manifest), "delete", "--force", "--wait=false", "-f", "-") })
}
