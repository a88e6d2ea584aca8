//go:build cluster

package cluster_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/labs/practicehost"
	"github.com/podmend/podmend/test/faults/hosts"
	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/terminal"
)

func decodeHost(t *testing.T, result harness.Result) (decoded report.Report) {
	t.Helper()
	if err := json.Unmarshal([]byte(result.Stdout), &decoded); err != nil || decoded.Failing() != (result.Exit == 1) {
		t.Fatalf("%v: %s", err, result)
	}
	return decoded
}

// The cases that make test runs on a practice host, here on certificates, kubeconfigs and manifests that kubeadm has just written.
func TestHostFindsEachCauseInKubeadmsFiles(t *testing.T) {
	written := harness.KubeadmFiles(t)
	fromFiles := func(folder string) []finding.Finding {
		return decodeHost(t, harness.Run(t, exec.Command(harness.Binary(t), "host", "--root", folder, "-o", "json"))).Findings
	}
	hosts.Case{Name: "nothing but kubeadm's files"}.Check(t, fromFiles(written))
	for _, c := range hosts.Cases() {
		folder := filepath.Join(t.TempDir(), "node")
		if err := os.CopyFS(folder, os.DirFS(written)); err != nil {
			t.Fatal(err)
		}
		if c.Stage(t, folder); c.Running == nil {
			c.Check(t, fromFiles(folder))
		} else {
			c.Check(t, guides.NewScanner(guides.Builtin()).Scan(hosts.View(c.Read(t, folder))).Findings)
		}
	}
}

const serverManifest = "/etc/kubernetes/manifests/kube-apiserver.yaml"

// awaitOnNode waits until the node's one finding has a cause and says some words, and records the node if asked to.
func awaitOnNode(t *testing.T, node *harness.Node, recording, cause string, says ...string) (found finding.Finding) {
	t.Helper()
	harness.Eventually(t, 3*time.Minute, func() error {
		result := node.Podmend("host", "-o", "json")
		findings := decodeHost(t, result).Findings
		if len(findings) != 1 || findings[0].Cause != cause || findings[0].Confidence != finding.Confirmed {
			return fmt.Errorf("want only %s: %s", cause, result)
		}
		for _, text := range says {
			if !strings.Contains(result.Stdout, text) {
				return fmt.Errorf("want %q: %s", text, result)
			}
		}
		found = findings[0]
		return nil
	})
	recordNode(t, node, recording)
	return found
}

func recordNode(t *testing.T, node *harness.Node, name string) {
	if *record {
		node.Shell(harness.Binary(t) + " snapshot --host " + filepath.Join(harness.Root(), "guides", "testdata", "hosts", name+".tar.gz"))
	}
}

// followSteps runs a finding's printed commands while podmend watches, and expects it to see the recovery.
func followSteps(t *testing.T, node *harness.Node, found finding.Finding) {
	t.Helper()
	watching := terminal.Start(t, node.Command(harness.Binary(t), "host", "--wait", "4m"), terminal.Options{Width: 200, Height: 200})
	watching.See("Verifying")
	for _, command := range hosts.Commands(found) {
		node.Shell(command)
	}
	watching.See("all is well", "Recovered: the finding is gone")
	node.Shell("kubectl get nodes")
	// A controller manager that lost its lease meanwhile may still wait for its next start, which is only info.
	if watching.See("the server is ready").Exit() != 0 {
		t.Errorf("it did not exit with 0:\n%s", watching.Screen())
	}
}

func TestHostFromInsideANode(t *testing.T) {
	shared := harness.FreshNode(t)
	step := func(name string, run func(*testing.T, *harness.Node)) {
		if !t.Run(name, func(t *testing.T) { run(t, shared.For(t)) }) {
			t.FailNow() // each needs the node that the last one mended
		}
	}
	step("a sound node", func(t *testing.T, node *harness.Node) {
		if sound := decodeHost(t, node.Podmend("host", "-o", "json")); sound.Failing() || len(sound.Unseen) > 0 {
			t.Errorf("%+v", sound)
		}
		recordNode(t, node, "sound")
	})
	step("without root", func(t *testing.T, node *harness.Node) {
		node.Shell("install -D -m 755 " + harness.Binary(t) + " /run/open/podmend")
		result := harness.Run(t, node.Command("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups",
			"env", "HOME=/nonexistent", "/run/open/podmend", "host"))
		if !strings.Contains(result.Stdout, "Not read (permission denied; run podmend as root)") || !strings.Contains(result.Stdout, "running") {
			t.Errorf("%s", result)
		}
	})
	step("a mistyped flag, in the UI", mistypedFlagInTheUI)
	step("a wrong etcd port", func(t *testing.T, node *harness.Node) {
		node.Shell("sed -i s/127.0.0.1:2379/127.0.0.1:2380/ " + serverManifest)
		followSteps(t, node, awaitOnNode(t, node, "etcd-port", "static-pod-invalid", "calls etcd at 127.0.0.1:2380", "Error creating leases"))
	})
	step("an expired certificate", func(t *testing.T, node *harness.Node) {
		files, err := practicehost.Open(node.Root, time.Now())
		if err != nil {
			t.Fatal(err)
		}
		defer files.Close()
		for _, file := range []string{"/etc/kubernetes/pki/apiserver.crt", "/etc/kubernetes/admin.conf", "/root/.kube/config"} {
			if err := files.Apply(practicehost.Edit{File: file, Valid: []int{-366, -1}}); err != nil {
				t.Fatal(err)
			}
		}
		followSteps(t, node, awaitOnNode(t, node, "expired", "certificate-expired", "apiserver.crt expired", "the server's certificate expired"))
	})
	step("a kubelet that does not start", func(t *testing.T, node *harness.Node) {
		node.Shell(`sed -i 's/="/="--network-plugin=cni /' /var/lib/kubelet/kubeadm-flags.env && kill $(pgrep -x kubelet)`)
		awaitOnNode(t, node, "kubelet-flag", "kubelet-misconfigured", "unknown flag: --network-plugin", "kubeadm-flags.env")
	})
}

func mistypedFlagInTheUI(t *testing.T, node *harness.Node) {
	node.Shell("sed -i s/--authorization-mode=/--authorization-modes=/ " + serverManifest)
	found := awaitOnNode(t, node, "mistyped-flag", "static-pod-invalid", "Error: unknown flag: --authorization-modes")
	if scan := node.Podmend("scan"); scan.Exit != 2 || !strings.Contains(scan.Stderr, "FAIL  TCP") || !strings.Contains(scan.Stderr, "is a node") {
		t.Errorf("scan: %s", scan)
	}

	waiting := terminal.Start(t, node.Command(harness.Binary(t)), terminal.Options{}).See("10.77.0.11:6443 refuses the connection")
	ui := terminal.Start(t, node.Command(harness.Binary(t)), terminal.Options{}).See("The way to the API server", "Press enter to diagnose")
	ui.Press(enter).See("kube-apiserver has no flag").Press(enter).See("Steps", "v watch").Press("v").See("› Recovery", "sed -i")
	for _, command := range hosts.Commands(found) {
		node.Shell(command)
	}
	waiting.See("● live", "Pods")
	ui.See("All has been well").Press(enter).See("The API server is back", "● live")
}
