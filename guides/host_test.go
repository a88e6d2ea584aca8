package guides_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/guides"
	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/connection"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/cluster/saved"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/test/faults/hosts"
)

func findingsIn(view *cluster.View) []finding.Finding {
	return guides.NewScanner(guides.Builtin()).Scan(view).Findings
}

func findingsOnHost(t *testing.T, c hosts.Case) []finding.Finding {
	return findingsIn(hosts.View(c.Read(t, c.Stage(t, t.TempDir()))))
}

func TestFaultsOfANodeAndTheirLookAlikes(t *testing.T) {
	for _, c := range hosts.Cases() {
		t.Run(c.Name, func(t *testing.T) {
			view := hosts.View(c.Read(t, c.Stage(t, t.TempDir())))
			found := findingsIn(view)
			c.Check(t, found)

			var snapshot bytes.Buffer
			must(saved.Write(&snapshot, view, nil))
			again := findingsIn(must(saved.Open("-", saved.Options{Stdin: &snapshot})).Store().View())
			if got, want := must(json.Marshal(again)), must(json.Marshal(found)); !bytes.Equal(got, want) {
				t.Errorf("its snapshot gives\n%s\nand not\n%s", got, want)
			}
			for _, f := range found {
				if walk, _ := guides.Builtin().Walk(view, guides.StartOf(f.Origin)); walk.Finding == nil || walk.Finding.Cause != f.Cause {
					t.Errorf("the walk of %s ends in %+v", f.ID, walk.Finding)
				}
			}
		})
	}
}

var editsFiles = regexp.MustCompile(`^(?:cp|mv|sed|echo|cat) `)

func TestThePrintedEditsMendANodesFiles(t *testing.T) {
	if exec.Command("sed", "--version").Run() != nil {
		t.Skip("the steps are for a node, which has GNU sed")
	}
	for _, c := range slices.DeleteFunc(hosts.Cases(), func(c hosts.Case) bool { return !c.Mended }) {
		folder := c.Stage(t, filepath.Join(t.TempDir(), "a node's $files"))
		for _, command := range hosts.Commands(findingsIn(hosts.View(c.Read(t, folder)))[0]) {
			if !editsFiles.MatchString(command) {
				continue
			}
			if !strings.Contains(command, filepath.Dir(folder)) {
				t.Fatalf("%s: %s would edit a file outside the folder", c.Name, command)
			}
			if out, err := exec.Command("sh", "-c", command).CombinedOutput(); err != nil {
				t.Errorf("%s: %s: %v: %s", c.Name, command, err, out)
			}
		}
		hosts.Case{Name: c.Name + ", mended"}.Check(t, findingsIn(hosts.View(c.Read(t, folder))))
	}
}

// The recordings are of the real node in test/rig/host.
func TestRecordedNodes(t *testing.T) {
	for name, c := range map[string]hosts.Case{
		"sound":         {},
		"mistyped-flag": {Finds: []string{"static-pod-invalid/flag critical confirmed"}, Says: []string{"Error: unknown flag: --authorization-modes"}},
		"etcd-port":     {Finds: []string{"static-pod-invalid/etcd critical confirmed"}, Says: []string{"Error creating leases"}},
		"expired":       {Finds: []string{"certificate-expired/node critical confirmed"}, Says: []string{"kubeadm certs renew all"}},
		"kubelet-flag":  {Finds: []string{"kubelet-misconfigured/flag critical confirmed"}, File: "/var/lib/kubelet/kubeadm-flags.env"},
	} {
		c.Name = name
		c.Check(t, findingsIn(must(saved.Open(filepath.Join("testdata", "hosts", name+".tar.gz"), saved.Options{})).Store().View()))
	}
}

func TestAControllerThatLostItsLeaseIsJudgedByWhyAndByWhetherItRunsAgain(t *testing.T) {
	const lost = `E1230 14:13:49.137300 1 controllermanager.go:343] "leaderelection lost"`
	const ended, life = 20 * time.Second, 83 * time.Second
	for name, c := range map[string]struct {
		serverAge time.Duration
		restarted bool
		fault     connection.Fault
		want      finding.Severity
	}{
		"restarted after the server's outage":     {serverAge: 10 * time.Second, restarted: true},
		"waiting after the server's outage":       {serverAge: 10 * time.Second, want: finding.Info},
		"restarted while the server is away":      {serverAge: time.Hour, restarted: true, fault: connection.Refused},
		"restarted, and the operator is shut out": {serverAge: time.Hour, restarted: true, fault: connection.Rejected, want: finding.Critical},
		"restarted while the server stayed":       {serverAge: time.Hour, restarted: true, want: finding.Critical},
	} {
		capture := *must(saved.Open(filepath.Join("testdata", "hosts", "sound.tar.gz"), saved.Options{})).Store().View().Host().Capture
		capture.Time = capture.Time.Add(2 * time.Hour)
		for socket, runtime := range capture.Runtimes {
			for i, container := range runtime.Containers {
				switch run := &runtime.Containers[i]; container.Name {
				case "kube-apiserver":
					run.Created = capture.Time.Add(-c.serverAge)
				case "kube-controller-manager":
					run.Running, run.Exit, run.Created, run.Ended = false, 1, capture.Time.Add(-ended-life), capture.Time.Add(-ended)
					log := capture.Files[run.LogFile]
					log.Text += run.Ended.Format(time.RFC3339Nano) + " stderr F " + lost + "\n"
					capture.Files[run.LogFile] = log
					if container.Attempt, container.Created, container.LogFile = 1, run.Ended.Add(time.Second), ""; c.restarted {
						runtime.Containers = append(runtime.Containers, container)
					}
				}
			}
			capture.Runtimes[socket] = runtime
		}
		walk := *capture.Connection
		walk.Fault, capture.Connection = c.fault, &walk
		var got finding.Severity
		for _, found := range findingsIn(hosts.View(host.Replay(capture))) {
			if c.fault == "" || strings.Contains(found.Summary, "kube-controller-manager") {
				got += found.Severity
			}
		}
		if got != c.want {
			t.Errorf("%s: its findings are %q, want %q", name, got, c.want)
		}
	}
}

// FuzzANodesFiles puts any text in any one file of a node that has logs.
func FuzzANodesFiles(f *testing.F) {
	c := hosts.Named("a mistyped flag, with the")
	sound := c.Read(f, c.Stage(f, f.TempDir()))
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(sound.Files)), func(name string) bool { return sound.Files[name].Text == "" })
	for i, name := range names {
		f.Add(uint8(i), sound.Files[name].Text[:len(sound.Files[name].Text)*2/3])
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		capture, name := *sound.Capture, names[int(which)%len(names)]
		capture.Files = maps.Clone(capture.Files)
		capture.Files[name] = host.File{Presence: host.Present, Opened: true, Text: text, Distilled: capture.Files[name].Distilled}
		for _, found := range findingsIn(hosts.View(host.Replay(capture))) {
			if len(found.Next) == 0 || found.Details["file"] == "" {
				t.Errorf("%s: %+v", name, found)
			}
		}
	})
}
