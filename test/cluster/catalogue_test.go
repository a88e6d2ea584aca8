//go:build cluster

package cluster_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/podmend/podmend/test/faults"
	"github.com/podmend/podmend/test/harness"
)

var record = flag.Bool("record", false, "write each scene's snapshot to guides/testdata/recorded")

// release is set when the rig runs an older Kubernetes. Its recordings have a folder of that name.
var release = os.Getenv("RIG_KUBERNETES")

func TestEveryStagedFaultIsNamed(t *testing.T) {
	scenes, err := faults.Scenes()
	if err != nil {
		t.Fatal(err)
	}
	for _, scene := range scenes {
		t.Run(scene.Name, func(t *testing.T) {
			scene, c := scene.On(release), harness.Fresh(t, scene.Nodes)
			for _, addon := range scene.Addons {
				c.Install(harness.Addon(addon))
			}
			c.Images(scene.Images()...)
			witness(t, c, scene.Judge())
			for _, fault := range scene.Faults {
				c.Apply(fault.Name, fault.Manifest())
			}
			for _, fault := range scene.Faults {
				script := exec.CommandContext(t.Context(), "bash", fault.Script()...)
				script.Env = c.Env()
				if result := harness.Run(t, script); result.Exit != 0 {
					t.Fatalf("staging %s: %s", fault.Name, result)
				}
			}
			awaitAndRecord(t, c, scene.Name, func(scan harness.Scan) error {
				var problems []error
				for _, fault := range scene.Faults {
					if err := fault.Check(scan.Findings); err != nil {
						problems = append(problems, fmt.Errorf("in %s:\n%w", fault.Name, err))
					}
				}
				return errors.Join(problems...)
			})
		})
	}
	if *record && release == "" {
		recordDocumentedCases(t)
	}
}

// The terminal tests drive these cases live; this only renews their recordings.
func recordDocumentedCases(t *testing.T) {
	for name, finds := range faults.Documented {
		t.Run(name, func(t *testing.T) {
			c := harness.Fresh(t, 2)
			c.Stage(name)
			awaitAndRecord(t, c, name, func(scan harness.Scan) error { return faults.Expect(scan.Findings, finds) })
		})
	}
}

// awaitAndRecord checks the snapshot rather than the cluster when recording, so that what is kept is what passed.
func awaitAndRecord(t *testing.T, c *harness.Cluster, name string, check func(harness.Scan) error) {
	file := filepath.Join(harness.Root(), "guides", "testdata", "recorded", release, name+".tar.gz")
	pace := time.NewTicker(5 * time.Second) // a scan takes time from the pods that it waits for
	defer pace.Stop()
	harness.Eventually(t, 6*time.Minute, func() error {
		<-pace.C
		if !*record {
			return check(c.Scan())
		}
		_ = os.Remove(file) // it may not be there
		if result := c.Podmend("snapshot", file); result.Exit != 0 {
			t.Fatal(result)
		}
		return check(c.Scan("--from", file))
	})
}
