//go:build cluster

package cluster_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/test/harness"
)

func TestPodsOfACustomResourceAreOneFinding(t *testing.T) {
	c := harness.Shared(t)
	namespace := c.Namespace()
	for kind, scope := range map[string]string{"Broker": "Cluster", "PodSet": "Namespaced"} {
		name := strings.ToLower(kind) + "s.queue.example.com"
		c.Apply("", fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %s}
spec:
  group: queue.example.com
  scope: %s
  names: {kind: %s, plural: %ss}
  versions:
  - {name: v1, served: true, storage: true, schema: &any {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
  - {name: v1beta1, served: true, storage: false, schema: *any}
`, name, scope, kind, strings.ToLower(kind)))
		t.Cleanup(func() { c.TryKubectl("", "delete", "crd", name, "--wait=false") })
		c.Kubectl("wait", "--for=condition=Established", "crd/"+name)
	}
	ownedBy := func(version, kind, name string) string {
		return fmt.Sprintf("ownerReferences: [{apiVersion: queue.example.com/%s, kind: %s, name: %s, uid: %s, controller: true}]",
			version, kind, name, jsonPath(c, namespace, kind+"/"+name, ".metadata.uid"))
	}
	c.Apply("", "{apiVersion: queue.example.com/v1, kind: Broker, metadata: {name: events}, spec: {adminPassword: Hunter2Leak}, status: {adminPassword: Hunter3Leak}}")
	c.Apply(namespace, "{apiVersion: queue.example.com/v1, kind: PodSet, metadata: {name: nodes, "+ownedBy("v1", "Broker", "events")+"}}")
	for i, version := range []string{"v1", "v1beta1"} {
		c.Apply(namespace, fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: node-%d, %s}, spec: {terminationGracePeriodSeconds: 0,
  containers: [{name: main, image: "%s", envFrom: [{configMapRef: {name: absent}}]}]}}`, i, ownedBy(version, "PodSet", "nodes"), harness.Image))
	}

	// wantOnly fails on any other finding, and reports whether this one has both pods.
	wantOnly := func(id string, args ...string) bool {
		scan := c.Scan(append(args, "-n", namespace)...)
		if len(scan.Findings) > 1 || len(scan.Findings) == 1 && scan.Findings[0].ID != id || strings.Contains(fmt.Sprint(scan.Unseen), "owner") {
			t.Fatalf("want only %s: %s", id, scan.Result)
		}
		return len(scan.Findings) == 1 && len(scan.Findings[0].Affected) >= 2
	}
	const id = "configmap-missing:Broker/events"
	harness.Eventually(t, 2*time.Minute, func() error {
		if !wantOnly(id) {
			return fmt.Errorf("no %s with both pods", id)
		}
		return nil
	})

	snapshot := filepath.Join(t.TempDir(), "cluster.tar.gz")
	if result := c.Podmend("snapshot", snapshot, "-n", namespace); result.Exit != 0 || !wantOnly(id, "--from", snapshot) {
		t.Errorf("the snapshot lacks the finding: %s", result)
	}
	if text := harness.Run(t, exec.Command("tar", "-xzOf", snapshot)).Stdout; !strings.Contains(text, "adminPassword") || strings.Contains(text, "Leak") {
		t.Error("the snapshot must hold the Broker, without its password")
	}

	// One who may not read the owners gets the chain as far as the pods tell it.
	c.Kubectl("-n", namespace, "create", "role", "reader", "--verb=get,list,watch", "--resource=pods,events,configmaps")
	c.Kubectl("-n", namespace, "create", "rolebinding", "reader", "--role=reader", "--user=sam")
	if !wantOnly("configmap-missing:"+namespace+"/PodSet/nodes", "--as", "sam") {
		t.Error("a forbidden owner hides the finding")
	}
}
