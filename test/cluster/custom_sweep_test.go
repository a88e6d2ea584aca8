//go:build cluster

package cluster_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/test/faults"
	"github.com/podmend/podmend/test/harness"
)

// A kind that cannot be listed stalls every namespace's deletion, so this stays off the shared cluster.
func TestTheSweepOfCustomKinds(t *testing.T) {
	c := harness.Fresh(t, 0)
	failing := func(kind, name string) {
		c.Apply("default", fmt.Sprintf(`{apiVersion: shop.example.com/v1, kind: %s, metadata: {name: %s}, %s}`,
			kind, name, reporting("Ready", "False", "ReconcileFailed", "cannot reach the store")))
	}
	define(t, c, definition("shop.example.com", "Till", "Namespaced"), definition("shop.example.com", "AuditReport", "Namespaced"))
	failing("Till", "front")
	failing("AuditReport", "daily")
	want := []string{"resource-failing Till/front warning likely"}

	// Nothing announces a kind whose group is there already.
	ui := openUI(t, c).See("Till front")
	define(t, c, definition("shop.example.com", "Scale", "Namespaced"))
	failing("Scale", "fruit")

	t.Run("reports are read only when asked for", func(t *testing.T) {
		c, want := c.For(t), append(want, "resource-failing Scale/fruit warning likely")
		if err := faults.Expect(c.Scan().Findings, want); err != nil {
			t.Error(err)
		}
		if err := faults.Expect(c.Scan("--kinds", "auditreports").Findings, append(want, "resource-failing AuditReport/daily warning likely")); err != nil {
			t.Error(err)
		}
	})
	t.Run("forbidden kinds are one line", func(t *testing.T) {
		c := c.For(t)
		c.Kubectl("create", "namespace", "shop")
		scan := c.Scan("--token", accountWith(c, "reader", "clusterrolebinding", "podmend-read", "podmend-secret-names"))
		if !maps.Equal(unseenOf(scan), map[string]string{"2 kinds of custom resource, such as scales.shop.example.com": "forbidden"}) {
			t.Errorf("unseen: %v", scan.Unseen)
		}
	})
	t.Run("a dead conversion webhook is unseen", func(t *testing.T) {
		c := c.For(t)
		define(t, c, definition("old.example.com", "Relic", "Namespaced"))
		c.Apply("default", `{apiVersion: old.example.com/v1, kind: Relic, metadata: {name: one}}`)
		c.Kubectl("patch", "crd", "relics.old.example.com", "--type=json", "-p", `[
{"op": "add", "path": "/spec/versions/-", "value": {"name": "v2", "served": true, "storage": false, "schema": {"openAPIV3Schema": {"type": "object"}}}},
{"op": "add", "path": "/spec/conversion", "value": {"strategy": "Webhook",
  "webhook": {"conversionReviewVersions": ["v1"], "clientConfig": {"service": {"namespace": "default", "name": "gone"}}}}}]`)
		harness.Eventually(t, time.Minute, func() error {
			scan := c.Scan()
			if len(scan.Findings) != 2 {
				t.Fatal(scan.Result)
			}
			if why := unseenOf(scan)["relics.old.example.com"]; len(scan.Unseen) != 1 || !strings.Contains(why, "conversion webhook") {
				return fmt.Errorf("unseen: %v", scan.Unseen)
			}
			return nil
		})
	})

	ui.See("default/fruit")
	c.Kubectl("-n", "default", "delete", "scale.shop.example.com/fruit")
	ui.Lose("default/fruit")
}
