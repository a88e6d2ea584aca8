//go:build cluster

package cluster_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/podmend/podmend/test/faults"
	"github.com/podmend/podmend/test/harness"
)

// repair is one entry of testdata/repairs.yaml.
type repair struct {
	faults.Fault `json:",inline"`
	Fix          string   `json:"fix"`
	Cause        string   `json:"cause"`
	From         string   `json:"from"`
	Set          []string `json:"set"`
}

func loadRepairs(t *testing.T) (repairs []repair) {
	text, err := os.ReadFile(filepath.Join("testdata", "repairs.yaml"))
	if err = cmp.Or(err, yaml.UnmarshalStrict(text, &repairs)); err != nil {
		t.Fatal(err)
	}
	return repairs
}

// Every fix runs with no more than the RBAC that podmend ships.
func TestFixCatalogue(t *testing.T) {
	harness.WriteSafety(t)
	repairs := loadRepairs(t)
	c := harness.Fresh(t, 2)
	for _, role := range []string{"read", "fix"} {
		c.Kubectl("apply", "-f", filepath.Join(harness.Root(), "docs", "rbac", role+".yaml"))
		c.Kubectl("create", "clusterrolebinding", "mender-"+role, "--clusterrole=podmend-"+role, "--user=mender")
	}
	cases := map[string]func(*fixSite){}
	for i, r := range repairs {
		cases[fmt.Sprint(r.Fix, " mends ", r.Cause, " ", i)] = r.run
	}
	atFixSites(t, c, cases)
}

func (r repair) run(s *fixSite) {
	s.must(r.borrow())
	s.namespace = cmp.Or(r.Name, s.namespace)
	r.Name = s.namespace
	s.apply(r.Manifest())
	script := exec.CommandContext(s.t.Context(), "bash", r.Script()...)
	script.Env = s.Env()
	s.expect(harness.Run(s.t, script), 0, "")

	found := s.await(r.Cause)
	if len(r.Set) == 0 && faults.Match(found, fmt.Sprint(r.Cause, " ", found.Subject.Short(), " ?", r.Fix)) {
		s.t.Errorf("a fix that works is foreseen to fail: %+v", found.Discouraged)
	}
	args := []string{"fix", found.ID, "--fix", r.Fix, "--yes", "--as", "mender", "--wait", "4m"}
	for _, input := range r.Set {
		args = append(args, "--set", input)
	}
	// A fix diagnoses afresh. If a busy kubelet keeps the log from it, it finds no such finding and writes nothing.
	var result harness.Result
	harness.Eventually(s.t, time.Minute, func() error {
		if result = s.Podmend(append(args, s.scope()...)...); result.Exit == 2 && strings.Contains(result.Stderr, "there is no finding") {
			return errors.New(result.Stderr)
		}
		return nil
	})
	s.expect(result, 0, "Recovered")
	for pod := range strings.FieldsSeq(s.field("pods", `{range .items[?(@.status.phase=="Pending")]}{.metadata.name}/{.metadata.deletionTimestamp} {end}`)) {
		if name, deleted, _ := strings.Cut(pod, "/"); deleted == "" {
			s.t.Errorf("called recovered, but %s is Pending", name)
		}
	}
}

// borrow adds the parts of a shared fault that From names.
func (r *repair) borrow() error {
	if r.From == "" {
		return nil
	}
	scenes, err := faults.Scenes()
	if err != nil {
		return err
	}
	names := strings.Fields(r.From)
	for _, scene := range scenes {
		at := slices.IndexFunc(scene.Faults, func(fault faults.Fault) bool { return fault.Name == names[0] })
		if at < 0 {
			continue
		}
		r.Labels = scene.Faults[at].Labels
		for _, app := range scene.Faults[at].Apps {
			if slices.Contains(names[1:], app.Name) {
				r.Apps = append(r.Apps, app)
			}
		}
		for _, object := range scene.Faults[at].Objects {
			var head metav1.PartialObjectMetadata
			if json.Unmarshal(object, &head) == nil && slices.Contains(names[1:], head.Name) {
				r.Objects = append(r.Objects, object)
			}
		}
		return nil
	}
	return fmt.Errorf("test/faults has no fault %s", names[0])
}

func TestFixOnAnAPIServerAlone(t *testing.T) {
	harness.WriteSafety(t)
	c := harness.Fresh(t, 0)
	t.Run("an orphaned APIService", func(t *testing.T) { orphanedAPIServiceIsDeleted(t, c.For(t)) })
	t.Run("dry runs", func(t *testing.T) { everyOtherFixPassesADryRun(t, c.For(t)) })
}

// An unavailable API stalls every namespace's deletion, so this stays off the shared cluster.
func orphanedAPIServiceIsDeleted(t *testing.T, c *harness.Cluster) {
	c.Apply("", `---
{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.gone.example.com}, spec: {group: gone.example.com,
  version: v1, groupPriorityMinimum: 100, versionPriority: 100, insecureSkipTLSVerify: true, service: {namespace: default, name: gone}}}`)
	if result := c.Podmend("fix", c.AwaitFinding("apiservice-unavailable").ID, "--fix", "delete-apiservice", "--yes"); result.Exit != 0 {
		t.Fatal(result)
	}
	if left := c.Kubectl("get", "apiservices", "-o", "name"); strings.Contains(left, "gone.example.com") {
		t.Error("the APIService is still there")
	}
}
