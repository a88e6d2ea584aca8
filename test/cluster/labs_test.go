//go:build cluster

package cluster_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/live"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/labs/casework"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/test/attempts"
	"github.com/podmend/podmend/test/harness"
)

func TestRealLabs(t *testing.T) {
	harness.WriteSafety(t)
	shared := harness.Shared(t)
	catalogue, _ := labs.Load()
	// The labs mostly wait, so more run at once than go test's own parallelism would allow.
	var group sync.WaitGroup
	seats := make(chan struct{}, 7)
	for _, lab := range slices.Backward(catalogue.All()) {
		if lab.Real() {
			seats <- struct{}{}
			group.Go(func() {
				defer func() { <-seats }()
				t.Run(lab.ID, func(t *testing.T) { playLab(t, shared.For(t), lab) })
			})
		}
	}
	group.Wait()
}

func playLab(t *testing.T, c *harness.Cluster, lab *labs.Lab) {
	tries := attempts.For(t, lab, harness.Image)
	expectLab(t, c, 0, lab.Title, "start", lab.ID, "--yes", "--image", harness.Image)
	expectLab(t, c, 1, "Not repaired", "check", lab.ID)
	harness.Eventually(t, 4*time.Minute, func() error {
		scan := c.Scan("-n", lab.Namespace())
		var causes []string
		for _, found := range scan.Findings {
			if found.Subject.Namespace == lab.Namespace() {
				causes = append(causes, found.Cause)
			}
		}
		if slices.Sort(causes); slices.Equal(causes, lab.Causes) {
			return nil
		}
		time.Sleep(2 * time.Second) // many labs scan at once
		return fmt.Errorf("want %v: %s", lab.Causes, scan.Stdout)
	})
	wantDecidingLines(t, c, lab)
	editLab(t, c, lab, tries.Wrong)
	expectLab(t, c, 1, "Not repaired", "check", lab.ID, "--wait", "20s")
	editLab(t, c, lab, tries.Right)
	expectLab(t, c, 0, lab.Commands[0], "check", lab.ID, "--wait", "3m")
	expectLab(t, c, 0, "is gone", "stop", lab.ID, "--yes")
}

// wantDecidingLines holds a lab's patterns to a real cluster's wording, in the output of the commands that its student is offered.
func wantDecidingLines(t *testing.T, c *harness.Cluster, lab *labs.Lab) {
	config, err := clientcmd.BuildConfigFromFlags("", c.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	harness.Eventually(t, 2*time.Minute, func() error {
		source, err := live.New(config, live.Options{Identity: cluster.Identity{Namespace: lab.Namespace()}})
		if err != nil {
			return err
		}
		state, err := triage.Once(t.Context(), source, guides.Builtin())
		for _, fault := range lab.Diagnosis {
			if command, _ := casework.Find(t.Context(), lab.Places(source, state.View), fault); err == nil && command == "" {
				err = fmt.Errorf("no command shows the line %s", fault.Line)
			}
		}
		return err
	})
}

func editLab(t *testing.T, c *harness.Cluster, lab *labs.Lab, edits []attempts.Edit) {
	for _, edit := range edits {
		body, err := json.Marshal(edit.In(lab))
		switch {
		case err != nil:
			t.Fatal(err)
		case edit.Delete:
			c.Kubectl("-n", lab.Namespace(), "delete", edit.Target)
		case c.TryKubectl("", "-n", lab.Namespace(), "get", edit.Target).Exit != 0:
			c.Apply(lab.Namespace(), string(body))
		default:
			c.Kubectl("-n", lab.Namespace(), "patch", edit.Target, "-p", string(body))
		}
	}
}

func expectLab(t *testing.T, c *harness.Cluster, exit int, text string, args ...string) {
	t.Helper()
	if result := c.Podmend(append([]string{"lab"}, args...)...); result.Exit != exit || !strings.Contains(result.Stdout+result.Stderr, text) {
		t.Fatalf("lab %s: want exit %d and %q: %s", strings.Join(args, " "), exit, text, result)
	}
}

func TestLabStagingWritesOnlyWhatWasConfirmed(t *testing.T) {
	harness.WriteSafety(t)
	c := harness.Shared(t)
	labNamespaces := func() string { return c.Kubectl("get", "namespaces", "-l", "podmend.io/lab", "-o", "name") }
	start := []string{"start", "archiver", "--image", harness.Image}

	expectLab(t, c, 2, "no terminal", start...)
	expectLab(t, c, 2, "read-only", append(start, "--yes", "--read-only")...)
	expectLab(t, c, 0, c.Context, append(start, "--dry-run")...)
	expectLab(t, c, 2, "podmend demo linkerd", "start", "linkerd", "--yes")
	expectLab(t, c, 1, "not staged", "check", "archiver")
	settings := filepath.Join(c.Home, "config", "podmend", "settings.yaml")
	if err := os.MkdirAll(filepath.Dir(settings), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(settings, []byte("version: 1\ncontexts: [{name: \"*\", protected: true}]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	expectLab(t, c, 2, "--confirm", append(start, "--yes")...)
	if made := labNamespaces(); made != "" {
		t.Fatalf("a refused start made %s", made)
	}
	confirmed := []string{"--yes", "--confirm", c.Context}

	c.Kubectl("create", "namespace", "lab-banner")
	expectLab(t, c, 2, "leaves it alone", append([]string{"start", "banner"}, confirmed...)...)
	expectLab(t, c, 2, "leaves it alone", append([]string{"stop", "banner"}, confirmed...)...)
	c.Kubectl("delete", "namespace", "lab-banner")

	expectLab(t, c, 2, "--image names another", append([]string{"start", "docs", "--image", "Not/Valid"}, confirmed...)...)

	expectLab(t, c, 0, "Done when", append(start, confirmed...)...)
	expectLab(t, c, 2, "already staged", append(start, confirmed...)...)
	c.Kubectl("-n", "lab-archiver", "delete", "deployment", "archiver")
	expectLab(t, c, 1, "has been deleted", "check")
	expectLab(t, c, 2, "read-only", append([]string{"stop", "--read-only"}, confirmed...)...)
	// The lab's finalizer still holds its pod, and must not hold the namespace.
	expectLab(t, c, 0, "is gone", append([]string{"stop"}, confirmed...)...)
	harness.Eventually(t, time.Minute, func() error {
		if left := labNamespaces(); left != "" {
			return fmt.Errorf("%s is left", left)
		}
		return nil
	})
}
