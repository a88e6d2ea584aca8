//go:build cluster

package cluster_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/podmend/podmend/test/harness"
	"github.com/podmend/podmend/test/terminal"
)

func TestUIOutlivesAFailingAPIServer(t *testing.T) {
	c := harness.Shared(t)
	namespace, proxy := c.Namespace(), c.Proxy()
	c.Kubectl("-n", namespace, "run", "first", "--image", harness.Image)
	ui := openUI(t, c, "-n", namespace, "--kubeconfig", proxy.Kubeconfig, "--request-timeout", "3s").See("● live", "first")
	refuse := func(code int) func() {
		return func() {
			proxy.Inject(harness.Any, harness.Status(code))
			proxy.Cut()
		}
	}
	for i, fault := range []struct {
		cause       string
		begin, mend func()
	}{
		{"refuses the connection", proxy.Stop, proxy.Start},
		{"no answer from the API server", proxy.Freeze, proxy.Heal},
		{"overloaded", refuse(http.StatusTooManyRequests), proxy.Heal},
		{"rejects your credentials", refuse(http.StatusUnauthorized), proxy.Heal},
		{"certificate expired", proxy.ExpireCertificate, proxy.Heal},
	} {
		fault.begin()
		ui.See("STALE", fault.cause, "first")
		ui.Press("?").See("This screen").Press(esc).See("Problems")
		missed := fmt.Sprint("missed-", i)
		c.Kubectl("-n", namespace, "run", missed, "--image", harness.Image)
		fault.mend()
		ui.See(missed, "● live")
	}

	proxy.Inject(harness.Nth(1, func(r *http.Request) bool { return harness.Watches(r) && strings.HasSuffix(r.URL.Path, "/pods") }), harness.Status(http.StatusGone))
	proxy.Cut()
	c.Kubectl("-n", namespace, "run", "after-gone", "--image", harness.Image)
	ui.See("after-gone", "● live")

	proxy.Inject(harness.PathHas("/log"), harness.Hang)
	goTo(ui, "pod first").Press("l").See("no answer from the pod's kubelet")
	proxy.Inject(harness.PathHas("/exec"), harness.Hang)
	c.Kubectl("-n", namespace, "wait", "--for=condition=Ready", "--timeout=2m", "pod/first")
	shell := goTo(openUI(t, c, "-n", namespace, "--kubeconfig", proxy.Kubeconfig).See("● live"), "pod first").See("running, ready")
	agree(t, shell.Press("s"), "yes").See("exit returns").Press(terminal.CtrlC).Exit()
	shell.Restored()

	proxy.Freeze()
	if code := ui.Press("q", "y").See("loading").Press(terminal.CtrlC).Exit(); code != 0 {
		t.Errorf("exit %d", code)
	}
	ui.Restored()
}

func TestUILendsTheTerminalToACredentialPlugin(t *testing.T) {
	c := harness.Shared(t)
	namespace := c.Namespace()
	c.Kubectl("-n", namespace, "create", "rolebinding", "view", "--clusterrole", "view", "--serviceaccount", namespace+":default")
	token := strings.TrimSpace(c.Kubectl("-n", namespace, "create", "token", "default"))
	plugin, config := filepath.Join(t.TempDir(), "mfa-plugin"), filepath.Join(c.Home, "kubeconfig")
	writeUIFile(t, plugin, `#!/bin/sh
printf 'One-time code: ' >&2; read -r code && [ "$code" = 123456 ] || exit 1
echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "`+token+`"}}'
`)
	writeUIFile(t, config, c.Kubectl("config", "view", "--raw"))
	c.Kubectl("--kubeconfig", config, "config", "set-credentials", "mfa", "--exec-command", plugin,
		"--exec-api-version", "client.authentication.k8s.io/v1", "--exec-interactive-mode", "IfAvailable")
	c.Kubectl("--kubeconfig", config, "config", "set-context", "--current", "--user", "mfa")

	openUI(t, c, "--kubeconfig", config, "-n", namespace).See("One-time code:").Press("123456", enter).See("● live", "No pods")

	ui := openUI(t, c, "--kubeconfig", config, "-n", namespace).See("One-time code:").Press(terminal.CtrlC)
	ui.Exit()
	ui.Restored()
}

func TestUIWorksWithOnlyARole(t *testing.T) {
	harness.WriteSafety(t)
	c := harness.Shared(t)
	namespace := c.Namespace()
	deployScript(c, namespace, "crasher", 1, `echo "FATAL: bad flag"; exit 1`)
	c.Kubectl("-n", namespace, "create", "role", "pods", "--verb", "get,list,watch", "--resource", "pods,pods/log,deployments,replicasets")
	c.Kubectl("-n", namespace, "create", "rolebinding", "pods", "--role", "pods", "--user", "intern")

	// The context names no namespace that this user may read, so podmend asks for one.
	ui := openUI(t, c, "--as", "intern").See("Which namespace").Press(namespace, enter)
	ui.See("namespace "+namespace, "you may not list nodes", "code 1: bad flag", "unseen:")
	goTo(ui, "pod crasher").See("you may not list events")
	ui.Press("a").See("you may not delete pods").Press("restart").See("you may not patch deployments").Press(esc).Lose("› Actions")
	ui.Press("e").See("cannot be edited: not allowed")

	config := filepath.Join(c.Home, "kubeconfig")
	writeUIFile(t, config, c.Kubectl("config", "view", "--raw"))
	c.Kubectl("--kubeconfig", config, "config", "set-context", "--current", "--namespace", namespace)
	openUI(t, c, "--as", "intern", "--kubeconfig", config).See("only "+namespace+" is shown", "crasher")
}

func TestUIOffersUndoOfAFixThatItDiedIn(t *testing.T) {
	harness.WriteSafety(t)
	c := harness.Shared(t)
	namespace, proxy := c.Namespace(), c.Proxy()
	deployScript(c, namespace, "web", 1, "sleep 9999")
	args := []string{"-n", namespace, "--kubeconfig", proxy.Kubeconfig}
	doomed := goTo(openUI(t, c, args...).See("● live"), "deployment web")
	proxy.Inject(harness.Nth(1, harness.RealWrites), func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		c.Kubectl("-n", namespace, "annotate", "deployment/web", "written=first") // as its controller may, at any moment
		harness.DropReply(w, r, forward)
	})
	proxy.Inject(harness.RealWrites, harness.ThenDropReply(func() { doomed.Signal(syscall.SIGKILL) }))
	doomed.Press("a").See("Actions").Press("scale", enter).See("Inputs").Press(terminal.CtrlU, "2", enter)
	agree(t, doomed, "yes").Exit()
	proxy.Heal()

	ui := openUI(t, c, args...).See("Unfinished fix", "✓ applied", "u undo")
	agree(t, ui.Press("u"), "yes").See("UNDONE")
	if replicas := jsonPath(c, namespace, "deployment/web", ".spec.replicas"); replicas != "1" {
		t.Fatalf("%s replicas after the undo", replicas)
	}
}

func TestUIReadOnlyTourWritesNothing(t *testing.T) {
	harness.WriteSafety(t)
	c := harness.Shared(t)
	namespace := c.Namespace()
	deployScript(c, namespace, "web", 1, "sleep 9999")
	c.Kubectl("-n", namespace, "rollout", "status", "deployment/web")
	c.Kubectl("-n", namespace, "set", "image", "deployment/web", "main=local.test/busybox:nope")
	audit := c.Audit()
	ui := openUI(t, c, "-n", namespace, "--read-only").See("read-only", "enter guide")
	visit := func(key string, texts ...string) {
		t.Helper()
		ui.Press(key).See(texts...).Press(esc).Lose(texts[0])
	}
	ui.Press(enter).See("Cause", "1-", " fix").Press("o").See("overridden").Press("o").Lose("overridden").See("1-")
	ui.Press("1").See("Cannot be applied", "read-only here").Press(enter, esc).See("Cause")
	visit("v", "Do this by hand")
	ui.Press("n", "a note", enter).See("Noted").Press(terminal.CtrlS).See("Saved /")
	visit("T", "› Timeline")
	visit("H", "› History", "changed nothing")
	visit("W", "› Walks")
	visit("L", "› Guides")
	visit("U", "› Unseen")
	visit("?", "› Help")
	for _, object := range []string{"node node1", "deployment web", "pod web"} {
		goTo(ui, object).See("Events")
		visit("d", "› Describe", "Name:")
		visit("y", "› YAML", "apiVersion:")
		ui.Press("e").See("Unavailable: podmend is read-only")
	}
	visit("l", "› Logs")
	visit("p", "› Logs")
	ui.Press("s").See("Unavailable: podmend is read-only").Press("j").Lose("Unavailable").Press("b").See("Unavailable: podmend is read-only")
	for _, action := range []string{"recreate", "force", "restart", "roll back"} {
		ui.Press("a").See("› Actions").Press(action, enter).See("Cannot be applied").Press(enter, esc).Lose("› Preview")
	}
	goTo(ui, "node node2").Press("a").See("› Actions").Press("drain", enter).See("Cannot be applied")
	ui.Press(terminal.CtrlC).Exit()
	wantNoWrites(t, audit())
}

func TestUIResumesAWalkAfterAHangUp(t *testing.T) {
	c := harness.Shared(t)
	namespace := c.Namespace()
	c.Kubectl("-n", namespace, "run", "typo", "--image", "local.test/busybox:nope")
	ui := openUI(t, c, "-n", namespace).See("enter guide").Press(enter).See("Set the image")
	ui.Press("n", "asked the registry team", enter).See("Noted").Signal(syscall.SIGHUP).Exit()

	openUI(t, c, "-n", namespace).See("was left open").Press("W").See("still open").Press(enter).See("Steps", "asked the registry team")
}
