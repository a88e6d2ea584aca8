package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Node is a control-plane node as kubeadm sets it up, with folders of its own. See test/rig/host.
type Node struct {
	// Root holds the node's /etc, /var/lib and /var/log, as seen from outside.
	Root string
	t    testing.TB
}

// FreshNode stops any cluster, and starts a Node in its place.
func FreshNode(t testing.TB) *Node {
	t.Helper()
	Binary(t)
	must(t, script("rig", "down"))
	running.up, running.shared = true, false
	must(t, script("host", "up"))
	return &Node{Root: filepath.Join("/var/tmp", rigName(), "root"), t: t}
}

// For gives the same node to a subtest.
func (n *Node) For(t testing.TB) *Node { return &Node{Root: n.Root, t: t} }

// Command prepares a program to run inside the node, as root. It dies with the test.
func (n *Node) Command(words ...string) *exec.Cmd {
	command := exec.CommandContext(n.t.Context(), filepath.Join(Root(), "test", "rig", "host"), append([]string{"enter"}, words...)...)
	command.Env = append(os.Environ(), "RIG_NAME="+rigName(), "XDG_STATE_HOME=", "XDG_CONFIG_HOME=")
	return command
}

// Podmend runs podmend inside the node, to its end.
func (n *Node) Podmend(args ...string) Result {
	n.t.Helper()
	return Run(n.t, n.Command(append([]string{Binary(n.t)}, args...)...))
}

// Shell runs a script inside the node, which must succeed.
func (n *Node) Shell(script string) {
	n.t.Helper()
	if result := Run(n.t, n.Command("bash", "-c", script)); result.Exit != 0 {
		n.t.Fatalf("%s: %s", script, result)
	}
}

// KubeadmFiles has kubeadm write a control-plane node's files into a new folder.
func KubeadmFiles(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	must(t, script("rig", "install"))
	must(t, script("host", "files", folder))
	return folder
}
