//go:build cluster

package cluster_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/test/harness"
)

func TestAnEditIsOnTheTimelineAndSoIsItsFix(t *testing.T) {
	c := harness.Shared(t)
	namespace := c.Namespace()
	kubectl := func(line string) string {
		return c.Kubectl(append([]string{"-n", namespace}, strings.Fields(line)...)...)
	}
	kubectl("create configmap settings --from-literal MODE=live --from-literal REGION=eu")
	deployScript(c, namespace, "shop", 1, `[ "$MODE" != sandbox ] && exec sleep 9999; echo "fatal: MODE cannot be $MODE"; exit 1`)
	kubectl("set env deploy/shop --from configmap/settings")
	kubectl("rollout status deploy/shop")
	// The server dates writes to the second, and an edit in the same one as a rollout is taken for part of it.
	rolledOut := time.Now()
	harness.Eventually(t, time.Minute, func() error {
		if time.Now().Unix() == rolledOut.Unix() {
			return errors.New("it is still the same second")
		}
		return nil
	})
	kubectl(`patch configmap settings -p {"data":{"MODE":"sandbox"}}`)
	kubectl("rollout restart deploy/shop")

	var id string
	harness.Eventually(t, time.Minute, func() error {
		scan := c.Scan("-n", namespace)
		if len(scan.Findings) != 1 || scan.Findings[0].Cause != "config-changed" || len(scan.Findings[0].Fixes) != 1 {
			return fmt.Errorf("want config-changed alone, with one fix: %s", scan.Result)
		}
		id = scan.Findings[0].ID
		return nil
	})
	wantChanges := func(texts ...string) {
		t.Helper()
		result := c.Podmend("changes", "-n", namespace, "deploy/shop")
		for _, text := range texts {
			if result.Exit != 0 || !strings.Contains(result.Stdout, text) {
				t.Errorf("no %q in %s", text, result)
			}
		}
	}
	wantChanges("data.MODE was written, by kubectl-patch", "restarted, revision 2 → 3, by kubectl-rollout", "containers[main].env[MODE]")
	if result := c.Podmend("fix", id, "-n", namespace, "--set", "value=live", "--yes"); result.Exit != 0 {
		t.Fatal(result)
	}
	wantChanges("(applied, recovered), by podmend", "data.MODE: sandbox -> live")
}
