package main

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/podmend/podmend/internal/cli/report"
	"github.com/podmend/podmend/internal/labs/practicehost"
	"github.com/podmend/podmend/test/faults/hosts"
)

// No test looks at the machine that it runs on.
func init() { machineRoot = os.DevNull }

const apiServer = "/etc/kubernetes/manifests/kube-apiserver.yaml"

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func hostReport(t *testing.T, args ...string) (decoded report.Report) {
	t.Helper()
	out, _ := podmend(t, append([]string{"host", "-o", "json"}, args...)...)
	if err := json.Unmarshal([]byte(out), &decoded); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return decoded
}

func TestHostExitCodes(t *testing.T) {
	sound, broken := hosts.Case{}.Stage(t, t.TempDir()), hosts.Named("a wrong etcd port").Stage(t, t.TempDir())
	for _, c := range []struct {
		args []string
		code exitCode
		says string
	}{
		{[]string{"--root", sound}, 0, "No problems found in what could be read"},
		{[]string{"--root", sound, "--wait", "1m"}, 0, "No problems found"},
		{[]string{"--root", sound, "--now", "2099-01-01T00:00:00Z"}, 1, "expired on"},
		{[]string{"--root", broken}, 1, "podmend host --wait 5m --root " + broken},
		{[]string{"--root", broken, "-o", "markdown"}, 1, "## The node"},
		{[]string{"--root", broken, "--wait", "1s"}, 1, "Recovery is not yet proven"},
		{[]string{"--root", t.TempDir()}, 2, "holds no node's files"},
		{[]string{"--root", filepath.Join(sound, "absent")}, 2, "no such file"},
		{[]string{"--root", ""}, 2, "it takes a folder"},
		{[]string{"--root", sound, "--from", crashingDump}, 2, "give one of them"},
		{[]string{"--from", crashingDump}, 2, "holds a cluster, and no saved host"},
	} {
		if out, code := podmend(t, append([]string{"host"}, c.args...)...); code != c.code || !strings.Contains(out, c.says) {
			t.Errorf("host %s: want exit %d and %q, got %d:\n%s", c.args, c.code, c.says, code, out)
		}
	}
}

func TestRootFollowsNoLinkOutOfIt(t *testing.T) {
	outside := hosts.Named("a wrong etcd port").Stage(t, t.TempDir())
	root := hosts.Case{Edits: []practicehost.Edit{{File: "/var/lib/kubelet/real.yaml", Copy: "/var/lib/kubelet/config.yaml"}}}.Stage(t, t.TempDir())
	relative, err := filepath.Rel(filepath.Dir(root+apiServer), outside+apiServer)
	check(t, err, os.Remove(root+apiServer), os.Symlink(outside+apiServer, root+apiServer),
		os.Symlink(relative, root+"/etc/kubernetes/manifests/up.yaml"), os.Symlink("loop", root+"/etc/kubernetes/manifests/loop"),
		syscall.Mkfifo(root+"/etc/kubernetes/manifests/pipe", 0o600),
		// An absolute link means the node's own root.
		os.Remove(root+"/var/lib/kubelet/config.yaml"), os.Symlink("/var/lib/kubelet/real.yaml", root+"/var/lib/kubelet/config.yaml"))
	got := hostReport(t, "--root", root)
	if text, _ := json.Marshal(got); len(got.Findings) > 0 || strings.Contains(string(text), "kube-apiserver-cp") {
		t.Errorf("%s", text)
	}
}

func TestANodesFilesReadAsEditorsSaveThem(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"CRLF":     func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":      func(text string) string { return "\ufeff" + text },
		"no end":   func(text string) string { return strings.TrimSuffix(text, "\n") },
		"trailing": func(text string) string { return strings.ReplaceAll(text, "\n", "  \n") },
	} {
		for _, c := range []hosts.Case{{}, hosts.Named("a wrong etcd port"), hosts.Named("the cgroup drivers differ"), hosts.Named("swap at each")} {
			root := c.Stage(t, t.TempDir())
			check(t, filepath.WalkDir(root, func(file string, entry fs.DirEntry, _ error) error {
				if text, err := os.ReadFile(file); err == nil && !entry.IsDir() {
					return os.WriteFile(file, []byte(save(string(text))), 0o600)
				}
				return nil
			}))
			c.Name = name + ": " + c.Name
			c.Check(t, hostReport(t, "--root", root).Findings)
		}
	}
}

func TestNoSecretOfANodeIsPrintedOrSaved(t *testing.T) {
	root := hosts.Case{Edits: []practicehost.Edit{
		{File: apiServer, Replace: "    image:", With: "    env:\n    - name: DB_PASSWORD\n      value: LK44hunter\n     image:"},
		{File: "/etc/kubernetes/manifests/admin.conf", Copy: "/etc/kubernetes/admin.conf"},
		{File: "/etc/kubernetes/manifests/ca.key", Copy: "/etc/kubernetes/pki/ca.key"},
		{File: "/etc/kubernetes/pki/combined.crt", Copy: "/etc/kubernetes/pki/apiserver.key"},
		{File: "/root/.kube/config", Copy: "/etc/kubernetes/admin.conf", Replace: "  user:\n", With: "  user:\n    token: LK45abc\n"},
		{File: "/etc/kubernetes/scheduler.conf", Append: "token: LK46abc\n  broken: ["},
		{File: "/etc/containerd/config.toml", Append: "[plugins.cri.registry.configs.a.auth]\npassword = \"LK47hunter\"\n"},
		{File: "/etc/cni/net.d/10-flannel.conflist", Replace: `"name"`, With: `"k8s_auth": "LK48", "name"`},
		{File: "/etc/default/kubelet", Write: new("HTTPS_PROXY=http://me:LK49hunter@proxy.test:3128\n")},
		{File: "/etc/fstab", Append: "//nas/share /mnt cifs username=me,password=LK50hunter 0 0\n"},
		{File: "/var/log/syslog", Write: new("$LAB_TIME cp sshd[1]: LK51\n$LAB_TIME cp kubelet[2]: Error: no login with token=LK52abcdefgh\n")},
	}}.Stage(t, t.TempDir())
	file := filepath.Join(t.TempDir(), "node.tar.gz")
	all, code := podmend(t, "snapshot", "--root", root, file)
	if code != 0 {
		t.Fatal(all)
	}
	packed, err := os.Open(file)
	check(t, err)
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	check(t, err)
	archive := tar.NewReader(unpacked)
	_, err = archive.Next()
	saved, _ := io.ReadAll(archive)
	check(t, err)
	all += string(saved)
	for _, format := range report.Formats() {
		out, _ := podmend(t, "host", "--root", root, "-o", format)
		all += out
	}

	admin, _ := os.ReadFile(root + "/etc/kubernetes/admin.conf")
	key, _ := os.ReadFile(root + "/etc/kubernetes/pki/ca.key")
	embedded := regexp.MustCompile(`client-key-data: \S{60}(\S{40})`).FindSubmatch(admin)[1]
	leaks := regexp.MustCompile(`LK\d\d|PRIVATE KEY|` + regexp.QuoteMeta(string(embedded)) + "|" + regexp.QuoteMeta(strings.Split(string(key), "\n")[1]))
	if leaked := leaks.FindAllString(all, -1); leaked != nil || !strings.Contains(string(saved), "--etcd-servers") {
		t.Errorf("leaked: %q", leaked)
	}
	if direct, again := hostReport(t, "--root", root), hostReport(t, "--from", file); len(direct.Findings) != len(again.Findings) {
		t.Errorf("the snapshot gives %+v, and not %+v", again.Findings, direct.Findings)
	}
	if out, code := podmend(t, "changes", "--from", file); code != 2 || !strings.Contains(out, "has no timeline") {
		t.Errorf("changes: exit %d: %s", code, out)
	}
	if out, code := podmend(t, "snapshot", "--root", root, root+"/etc/hosts"); code != 2 || !strings.Contains(out, "own input") {
		t.Errorf("onto a file of the node: exit %d: %s", code, out)
	}
}

func TestANewerSavedHostIsRefused(t *testing.T) {
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, "podmend-host.json"), []byte(`{"version": 2, "files": []}`), 0o600))
	if out, code := podmend(t, "host", "--from", folder); code != 2 || !strings.Contains(out, "upgrade podmend") {
		t.Errorf("exit %d: %s", code, out)
	}
}

func TestScanWalksToAServerThatItCannotUse(t *testing.T) {
	machineRoot = hosts.Case{}.Stage(t, t.TempDir())
	defer func() { machineRoot = os.DevNull }()
	out, code := podmend(t, "scan", "--kubeconfig", filepath.Join(machineRoot, "root/.kube/config"))
	for _, text := range []string{"FAIL  kubeconfig", "localhost:8080", "/etc/kubernetes/admin.conf", "This machine is a node"} {
		if code != 2 || !strings.Contains(out, text) {
			t.Errorf("want exit 2 and %q, got %d:\n%s", text, code, out)
		}
	}
}

func TestAHostLabFromStartToStop(t *testing.T) {
	state := t.TempDir()
	lab := func(code exitCode, says string, args ...string) {
		t.Helper()
		if out, got := podmendIn(t, state, append([]string{"lab"}, args...)...); got != code || !strings.Contains(out, says) {
			t.Fatalf("lab %s: want exit %d and %q, got %d:\n%s", args, code, says, got, out)
		}
	}
	folder := filepath.Join(state, "podmend", "hosts", "cp-reboot")
	lab(0, "This would write", "start", "cp-reboot", "--dry-run")
	lab(1, "is not staged", "check", "cp-reboot")
	lab(0, "cd "+folder, "start", "cp-reboot")
	lab(2, "already staged", "start", "cp-reboot")
	lab(1, "Not repaired yet", "check")
	check(t, os.WriteFile(folder+"/etc/fstab", []byte("/dev/sda1 / ext4 defaults 0 1\n"), 0o600))
	lab(0, "Repaired.", "check")
	lab(0, "folder    solved", "list")
	lab(0, "is gone", "stop", "--yes")
	if _, err := os.Stat(folder); err == nil {
		t.Error("the folder is still there")
	}
}
