//go:build cluster

package cluster_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/test/faults"
	"github.com/podmend/podmend/test/harness"
)

var forecastCases = map[string]func(*fixSite){
	"a quota is foreseen with Recreate": quotaIsForeseen,
	"roll-back blames with reason":      rollBackBlamesWithReason,
	"a selector needs a typed value":    selectorNeedsATypedValue,
	"a hook is not rerun lightly":       hookIsNotRerunLightly,
}

// awaitMatch waits for a finding that is as described.
func (s *fixSite) awaitMatch(description string) (found finding.Finding) {
	s.t.Helper()
	harness.Eventually(s.t, time.Minute, func() error {
		if found = s.await(strings.Fields(description)[0]); !faults.Match(found, description) {
			return fmt.Errorf("want %s, got %+v", description, found)
		}
		return nil
	})
	return found
}

func quotaIsForeseen(s *fixSite) {
	s.kubectl("create", "quota", "team", "--hard=limits.memory=90Mi")
	s.kubectl("wait", "quota/team", "--for=jsonpath={.status.used}", "--timeout=1m")
	s.apply(fixWorkload("Deployment", "web", "replicas: 2, strategy: {type: Recreate}", "", oneBusybox(
		`resources: {limits: {memory: 24Mi}}, command: [sh, -c, 'sleep 1; dd if=/dev/zero of=/dev/null bs=30M count=1 && sleep 9999']`)))
	found := s.awaitMatch("oom-killed Deployment/web ! ?set-resources")
	const foreseen = "would stop 2 pods, and then run 1 of 2: quota team allows limits.memory 90Mi"
	s.expect(s.podmend(2, foreseen, "fix", found.ID, "--yes"), 2, "only with --fix set-resources")
	s.expectField("deployment/web", "{.metadata.generation}", "1")
	if fits := s.podmend(0, "44Mi", "fix", found.ID, "--dry-run", "--set", "memory=44Mi"); strings.Contains(fits.Stdout, "quota") {
		s.t.Fatalf("a limit that fits is warned of: %s", fits)
	}

	// What was foreseen is what happens.
	s.podmend(1, foreseen, "fix", found.ID, "--yes", "--fix", "set-resources", "--wait", "1s")
	s.awaitMatch("quota-exceeded ResourceQuota/team")
	s.kubectl("wait", "deployment/web", "--for=jsonpath={.status.readyReplicas}=1", "--timeout=1m")
	s.expectField("pods", "{.items[*].spec.containers[0].resources.limits.memory}", "48Mi")
}

func rollBackBlamesWithReason(s *fixSite) {
	const annotations = `{.metadata.annotations.kubernetes\.io/change-cause} {.metadata.annotations.ticket}`
	s.kubectl("create", "configmap", "settings", "--from-literal=OUTSIDE=")
	s.apply(fixWorkload("Deployment", "web", "", "", oneBusybox(`envFrom: [{configMapRef: {name: settings}}], `+readyWithFile+
		`, command: [sh, -c, '[ -z "$BUG$OUTSIDE" ] || { echo "panic: nil map"; exit 2; }; touch /tmp/ok; sleep 9999']`)))
	s.kubectl("annotate", "deployment/web", "kubernetes.io/change-cause=first")
	s.kubectl("rollout", "status", "deployment/web", "--timeout=2m")
	s.kubectl("patch", "deployment/web", "-p", `{"metadata": {"annotations": {"kubernetes.io/change-cause": "second", "ticket": "7"}},
		"spec": {"template": {"spec": {"containers": [{"name": "app", "env": [{"name": "BUG", "value": "1"}]}]}}}}`)
	s.podmend(0, "Recovered", "fix", s.awaitMatch("app-error Deployment/web !roll-back").ID, "--yes")
	s.expectField("deployment/web", annotations, "first ")

	// Now it fails for a reason outside its template, and the revision before is the one that was rolled back.
	s.kubectl("patch", "configmap", "settings", "-p", `{"data": {"OUTSIDE": "1"}}`)
	s.kubectl("delete", "pods", "--all")
	found := s.await("config-changed")
	if found.Change != nil || slices.ContainsFunc(found.Fixes, func(fix finding.Fix) bool { return fix.ID == "roll-back" }) {
		s.t.Fatalf("a release is blamed: %+v", found)
	}
	a := s.actor(fixes.Options{})
	a.expectText(a.preview(finding.Action{Planner: "roll-back", Target: cluster.Deployments.Ref(s.namespace, "web")}, nil).Warnings,
		"Revision 2 may not work: it was itself rolled back")
	s.podmend(0, "Undone", "undo", "--yes")
	s.expectField("deployment/web", annotations, "second 7")
}

func selectorNeedsATypedValue(s *fixSite) {
	s.apply(fmt.Sprintf(`---
{apiVersion: v1, kind: Pod, metadata: {name: shop, labels: {app: shop, env: prod}}, spec: {terminationGracePeriodSeconds: 1, %s}}
---
{apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {selector: {app: shop, env: prod-staging}, ports: [{port: 8080}]}}`,
		oneBusybox(`command: [httpd, -f, -p, "8080"], ports: [{containerPort: 8080}]`)))
	found := s.awaitMatch("service-selector-mismatch Service/shop !set-selector :")
	if fix := found.Fixes[0]; fix.Risk == finding.Safe {
		s.t.Fatalf("%+v", fix)
	}
	s.podmend(2, "input selector: it needs a value", "fix", found.ID, "--yes")
	s.podmend(2, "not a list of labels", "fix", found.ID, "--yes", "--set", "selector=app")
	s.podmend(2, "no pod has the labels app=shopp", "fix", found.ID, "--yes", "--set", "selector=app=shopp")
	s.expectField("service/shop", "{.spec.selector.env}", "prod-staging")
	s.expect(s.podmend(0, "Recovered", "fix", found.ID, "--yes", "--set", "selector=app=shop,env=prod"), 0,
		"it reroutes traffic", "will reach 1 pod of Pod/shop")
	s.podmend(0, "it reroutes traffic", "undo", "--yes")
	s.expectField("service/shop", "{.spec.selector.env}", "prod-staging")
}

func hookIsNotRerunLightly(s *fixSite) {
	s.apply(fmt.Sprintf(`---
{apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: {backoffLimit: 0, template: {spec: {restartPolicy: Never, %s}}}}`,
		oneBusybox(`command: ["false"]`)))
	s.kubectl("wait", "job/migrate", "--for=condition=Failed", "--timeout=2m")
	found := s.awaitMatch("job-failed Job/migrate !rerun-job")
	s.podmend(0, "restarts-pods (it runs a Job)", "fix", found.ID, "--dry-run")
	s.kubectl("annotate", "job/migrate", "helm.sh/hook=pre-upgrade")
	s.expect(s.podmend(2, "is destructive", "fix", found.ID, "--yes"), 2, "helm.sh/hook: pre-upgrade")
	s.expectField("jobs", "{.items[*].metadata.name}", "migrate")
}

// drainStrandsAnOnlyReplica drains node1, so it needs a cluster that it may break, with node2 open.
func drainStrandsAnOnlyReplica(a *actor) {
	a.apply(fmt.Sprintf(`---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {storageClassName: local, capacity: {storage: 1Gi},
  accessModes: [ReadWriteOnce], hostPath: {path: %q, type: DirectoryOrCreate},
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node1]}]}]}}}}
---`, a.Dir+"/disk") + fixWorkload("StatefulSet", "db", `volumeClaimTemplates: [{metadata: {name: data},
  spec: {storageClassName: local, volumeName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]`, "", oneBusybox("")))
	a.kubectl("rollout", "status", "statefulset/db", "--timeout=2m")
	var preview *fixes.Preview
	harness.Eventually(a.t, 20*time.Second, func() error {
		preview = a.preview(finding.Action{Planner: "drain", Target: cluster.Nodes.Ref("", "node1")}, nil)
		const foreseen = "db-0 is the only replica of StatefulSet/db, and could run nowhere else: " +
			"no node would take a new pod (node2: cannot reach volume disk)"
		if preview.Failure != foreseen+"." {
			return fmt.Errorf("the drain is foreseen so: %q", preview.Warnings)
		}
		return nil
	})
	_, err := a.commit(preview, nil)
	a.must(err)
	harness.Eventually(a.t, time.Minute, func() error {
		if reason := a.TryKubectl("", "-n", a.namespace, "get", "pod/db-0", "-o", "jsonpath={.status.conditions[0].reason}"); reason.Stdout != "Unschedulable" {
			return fmt.Errorf("db-0 is not stranded: %s", reason)
		}
		return nil
	})
	a.Kubectl("uncordon", "node1")
}
