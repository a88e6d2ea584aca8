//go:build cluster

package cluster_test

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/podmend/podmend/test/faults"
	"github.com/podmend/podmend/test/harness"
)

// definition writes a CRD that takes any fields. Its status is no subresource, so a test writes it with the object.
func definition(group, kind, scope string) string {
	plural := strings.ToLower(kind) + "s"
	if strings.HasSuffix(kind, "ory") {
		plural = strings.ToLower(strings.TrimSuffix(kind, "y")) + "ies"
	}
	return fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[3]s.%[1]s, annotations: {api-approved.kubernetes.io: "unapproved, a stand-in"}}
spec:
  group: %[1]s
  scope: %[4]s
  names: {kind: %[2]s, plural: %[3]s}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`, group, kind, plural, scope)
}

func define(t *testing.T, c *harness.Cluster, definitions ...string) {
	manifest := strings.Join(definitions, "")
	c.Apply("", manifest)
	t.Cleanup(func() { c.TryKubectl(manifest, "delete", "--wait=false", "-f", "-") })
	if result := c.TryKubectl(manifest, "wait", "--for=condition=Established", "-f", "-"); result.Exit != 0 {
		t.Fatal(result)
	}
}

// reporting writes a status with one condition, as its controller would have ten minutes ago.
func reporting(kind, status, reason, message string) string {
	return fmt.Sprintf(`status: {conditions: [{type: %s, status: "%s", reason: %q, message: %q, lastTransitionTime: %q}]}`,
		kind, status, reason, message, time.Now().Add(-10*time.Minute).UTC().Format(time.RFC3339))
}

// No operator is served to the rig, so the tests write the statuses. Helm, the kubelet, RBAC and the API server are real.
func TestOperatorsAndReleases(t *testing.T) {
	harness.WriteSafety(t)
	c := harness.Shared(t)
	define(t, c,
		definition("cert-manager.io", "Certificate", "Namespaced"), definition("cert-manager.io", "Issuer", "Namespaced"),
		definition("gateway.networking.k8s.io", "Gateway", "Namespaced"), definition("gateway.networking.k8s.io", "HTTPRoute", "Namespaced"),
		definition("source.toolkit.fluxcd.io", "GitRepository", "Namespaced"),
		definition("ledger.example.com", "Ledger", "Namespaced"), definition("ledger.example.com", "Freeze", "Namespaced"),
		definition("acme.example.com", "Sprocket", "Namespaced"),
	)
	roles := filepath.Join(harness.Root(), "docs", "rbac")
	c.Kubectl("apply", "-f", roles)
	for _, role := range []string{"podmend-read", "podmend-fix"} {
		c.Kubectl("create", "clusterrolebinding", "keeper-"+role, "--clusterrole", role, "--user", "keeper")
		t.Cleanup(func() { c.TryKubectl("", "delete", "clusterrolebinding", "keeper-"+role) })
	}
	cases := map[string]func(*fixSite){
		"a chain from a pod to an Issuer": aMissingSecretLeadsToItsIssuer,
		"a route is mended step by step":  aRouteIsMended,
		"a source is asked to try again":  aSourceIsReconciled,
		"a runbook starts from a Ledger":  aRunbookStartsFromACustomResource,
		"a controller is started again":   aStoppedControllerIsStarted,
	}
	maps.Copy(cases, releaseCases())
	atFixSites(t, c, cases)
}

// findsOnly waits until the site's findings are those described.
func (s *fixSite) findsOnly(descriptions []string, args ...string) (scan harness.Scan) {
	s.t.Helper()
	pace := time.NewTicker(2 * time.Second)
	defer pace.Stop()
	harness.Eventually(s.t, 2*time.Minute, func() (err error) {
		scan = s.Scan(append(args, s.scope()...)...)
		if err = faults.Expect(scan.Findings, descriptions); err != nil {
			<-pace.C
		}
		return err
	})
	return scan
}

// meanwhile runs podmend while the test goes on, and gives a function that waits for how it ends.
func (s *fixSite) meanwhile(until string, args ...string) (wait func() harness.Result) {
	s.t.Helper()
	var output lockedBuffer
	command := s.Command(append(args, s.scope()...)...)
	command.Stdout, command.Stderr = &output, &output
	s.must(command.Start())
	harness.Eventually(s.t, time.Minute, func() error {
		if !strings.Contains(output.String(), until) {
			return fmt.Errorf("no %q in: %s", until, output.String())
		}
		return nil
	})
	return func() harness.Result {
		_ = command.Wait()
		return harness.Result{Stdout: output.String(), Exit: command.ProcessState.ExitCode()}
	}
}

func aMissingSecretLeadsToItsIssuer(s *fixSite) {
	s.apply(`{apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: vault}, spec: {vault: {token: Hunter2Leak}}, ` +
		reporting("Ready", "False", "VaultError", "Failed to log in to https://admin:S3cretLeak@vault.example.org: permission denied") + `}
---
{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: web}, spec: {secretName: web-tls, issuerRef: {name: vault}}, ` +
		reporting("Issuing", "True", "DoesNotExist", "Issuing certificate as Secret does not exist") + `}
---` + fixWorkload("Deployment", "web", "", "", oneBusybox(`envFrom: [{secretRef: {name: web-tls}}]`)))
	want := []string{"certificate-not-issued Issuer/vault critical likely >Certificate/web >Deployment/web ~permission"}
	live := s.findsOnly(want, "--as", "keeper")

	snapshot := filepath.Join(s.t.TempDir(), "cluster.tar.gz")
	s.podmend(0, "", "snapshot", snapshot)
	s.must(faults.Expect(s.Scan("--from", snapshot).Findings, want))
	if saved := harness.Run(s.t, exec.Command("tar", "-xzOf", snapshot)).Stdout; strings.Contains(saved+live.Stdout, "Leak") {
		s.t.Error("a secret of the Issuer's is shown or saved")
	}
}

func aRouteIsMended(s *fixSite) {
	s.apply(`{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge}, spec: {listeners: [{name: https, port: 443}]}, ` +
		reporting("Programmed", "True", "Programmed", "") + `}
---
{apiVersion: v1, kind: Service, metadata: {name: checkout}, spec: {ports: [{port: 80, targetPort: 8080}]}}`)
	route := func(parent, backend string) {
		s.apply(fmt.Sprintf(`{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: shop},
  spec: {parentRefs: [{name: %s}], rules: [{backendRefs: [{%s}]}]}}`, parent, backend))
	}
	const id = "route-not-accepted:%s/HTTPRoute/shop"
	for _, c := range []struct{ parent, backend, fix string }{
		{"egde", "name: checkout, port: 80", "set-parent"}, {"edge", "name: checkout, port: 8080", "set-backend"},
	} {
		route(c.parent, c.backend)
		s.findsOnly([]string{"route-not-accepted HTTPRoute/shop critical confirmed !" + c.fix})
		s.podmend(0, "Recovered", "fix", fmt.Sprintf(id, s.namespace), "--yes", "--as", "keeper")
		s.expectField("httproute/shop", "{..parentRefs[0].name} {..backendRefs[0].port}", "edge 80")
	}
	s.podmend(0, "", "undo", "--yes", "--as", "keeper")
	s.expectField("httproute/shop", "{..backendRefs[0].port}", "8080")
}

func aSourceIsReconciled(s *fixSite) {
	report := func(status, reason, message string) {
		s.apply(`{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: fleet}, ` + reporting("Ready", status, reason, message) + `}`)
	}
	report("False", "GitOperationFailed", "unable to list remote: dial tcp 192.0.2.1:443: i/o timeout")
	found := s.findsOnly([]string{"gitops-sync-failed GitRepository/fleet warning likely !reconcile"}).Findings[0]
	end := s.meanwhile("i/o timeout", "fix", found.ID, "--yes", "--as", "keeper")
	s.kubectl("wait", `--for=jsonpath={.metadata.annotations.reconcile\.fluxcd\.io/requestedAt}`, "gitrepository/fleet")
	report("True", "Succeeded", "stored artifact")
	s.expect(end(), 0, "Recovered")

	// A controller that has only begun to try again has not recovered.
	report("False", "GitOperationFailed", "unable to list remote: dial tcp 192.0.2.1:443: i/o timeout")
	end = s.meanwhile("By hand", "fix", found.ID, "--watch", "--wait", "15s")
	report("Unknown", "Progressing", "building artifact")
	s.expect(end(), 1, "is not well yet")
}

func aStoppedControllerIsStarted(s *fixSite) {
	s.apply(fixWorkload("Deployment", "acme-operator", "replicas: 0", "", oneBusybox(`command: [sleep, "9999"]`)))
	sprocket := func(status string) {
		s.apply(`{apiVersion: acme.example.com/v1, kind: Sprocket, metadata: {name: one}, ` + status + `}`)
	}
	sprocket(strings.Replace(reporting("Ready", "False", "Creating", ""), time.Now().UTC().Format(`"2006-`), `"2020-`, 1))
	found := s.findsOnly([]string{"resource-not-reconciled Deployment/acme-operator warning likely >Sprocket/one !scale"}).Findings[0]
	end := s.meanwhile("scaled to zero", "fix", found.ID, "--yes")
	s.kubectl("wait", "--for=jsonpath={.status.readyReplicas}=1", "--timeout=2m", "deployment/acme-operator")
	sprocket(reporting("Ready", "True", "Created", ""))
	s.expect(end(), 0, "Recovered")
}

func aRunbookStartsFromACustomResource(s *fixSite) {
	s.writeConfig("guides/ledger.yaml", `
version: 1
id: ledger
title: A ledger takes no entries
kinds: [Ledger.ledger.example.com]
when: {cel: "object.spec.mode == 'read-only'"}
steps:
  - ask: Is a freeze in force?
    cel: objects["freezes.ledger.example.com"].exists(f, f.spec.ledger == object.metadata.name && f.spec.active)
    no: {cause: ledger-left-locked}
causes:
  ledger-left-locked:
    title: It was left read-only
    summary: $name is read-only, and no freeze is in force
    fixes: [{id: unlock, patch: {spec: {mode: read-write}}}]
tests:
  - {from: ../saved.tar.gz, finds: [ledger-left-locked], offers: [unlock]}
`)
	freeze := func(active bool) {
		s.apply(fmt.Sprintf(`{apiVersion: ledger.example.com/v1, kind: Freeze, metadata: {name: audit}, spec: {ledger: main, active: %t}}`, active))
	}
	freeze(true)
	s.apply(`{apiVersion: ledger.example.com/v1, kind: Ledger, metadata: {name: main}, spec: {mode: read-only}}`)
	s.podmend(0, "No problems", "scan")
	freeze(false)
	found := s.findsOnly([]string{"ledger-left-locked Ledger/main warning confirmed !unlock"}).Findings[0]

	config := filepath.Join(s.Home, "config", "podmend")
	s.podmend(0, "", "snapshot", filepath.Join(config, "saved.tar.gz"))
	s.expect(s.Podmend("guides", "test", filepath.Join(config, "guides")), 0, "ledger-left-locked, fix unlock")
	s.podmend(0, "Recovered", "fix", found.ID, "--fix", "unlock", "--yes")
	s.expectField("ledger/main", "{.spec.mode}", "read-write")
}

// lockedBuffer takes a program's output while a test reads it.
type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
