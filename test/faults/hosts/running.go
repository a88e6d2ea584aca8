package hosts

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/connection"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/cluster/host/local"
	"github.com/podmend/podmend/internal/finding"
)

// Running is how a running machine differs from a sound one, on which all has run for an hour.
type Running struct {
	// Kubelet is its unit's ActiveState. It runs only if that is active.
	Kubelet string `yaml:"kubelet"`
	// Journal holds the kubelet's lines, of so many seconds ago.
	Journal    []string `yaml:"journal"`
	JournalAge int      `yaml:"journalAge"`
	// Runtime is what comes from containerd's socket.
	Runtime      host.RuntimeState `yaml:"runtime"`
	NetworkFault string            `yaml:"networkFault"`
	TellsDriver  bool              `yaml:"tellsDriver"`
	// Pods replace the runs of some programs, newest first.
	Pods map[string][]Run `yaml:"pods"`
	// Connection is how the walk to Server, by admin.conf, fails.
	Connection connection.Fault `yaml:"connection"`
	Server     string           `yaml:"server"`
	Checks     []string         `yaml:"checks"`
	Address    string           `yaml:"address"`
	// FreeMiB is of 100 GiB.
	FreeMiB    uint64 `yaml:"freeMiB"`
	FreeInodes uint64 `yaml:"freeInodes"`
	Conmon     string `yaml:"conmon"`
}

// Run is one run of a container, by how many seconds ago it began and ended. Its log is /var/log/PROGRAM.log.
type Run struct {
	Began   int    `yaml:"began"`
	Ended   int    `yaml:"ended"`
	Exit    int    `yaml:"exit"`
	Reason  string `yaml:"reason"`
	Message string `yaml:"message"`
}

// machine has a folder's files, and the answers of a Running.
type machine struct {
	host.Machine
	Running
	now time.Time
}

func (m machine) ago(seconds int) time.Time { return m.now.Add(-time.Duration(seconds) * time.Second) }

func (m machine) Processes([]string) []host.Process {
	if cmp.Or(m.Kubelet, "active") != "active" {
		return []host.Process{}
	}
	return []host.Process{{Name: "kubelet", Args: []string{"kubelet", "--kubeconfig=/etc/kubernetes/kubelet.conf"}}}
}

func (m machine) Disk(string) host.Disk {
	return host.Disk{Bytes: 100 << 30, FreeBytes: cmp.Or(m.FreeMiB, 50<<10) << 20, Inodes: 1 << 20, FreeInodes: cmp.Or(m.FreeInodes, 1<<19)}
}

func (m machine) Run(command host.Command) (output host.Output) {
	switch words := command.Words(); {
	case strings.HasSuffix(words[0], "conmon"):
		output.Text = "conmon version " + m.Conmon + "\ncommit: unknown\n"
	case words[0] == "systemctl" && slices.Contains(words, "kubelet.service"):
		output.Text = "LoadState=loaded\nActiveState=" + cmp.Or(m.Kubelet, "active") + "\nSubState=dead\nUnitFileState=enabled\n"
	case slices.Contains(words, "UNIT=kubelet.service"):
		for _, line := range m.Journal {
			output.Text += m.ago(m.JournalAge).Format("2006-01-02T15:04:05.000000-0700") + " cp kubelet[812]: " + line + "\n"
		}
	}
	return output
}

func (m machine) AskRuntime(socket string) host.RuntimeAnswer {
	if state := cmp.Or(m.Runtime, host.Answering); state != host.Answering || socket != "/run/containerd/containerd.sock" &&
		m.Conmon == "" {
		return host.RuntimeAnswer{State: cmp.Or(m.Runtime, host.Silent), Why: "connect: no such file or directory"}
	}
	answer := host.RuntimeAnswer{State: host.Answering, Version: "containerd 1.7", NetworkFault: m.NetworkFault,
		TellsCgroupDriver: m.TellsDriver}
	for _, program := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler"} {
		runs, given := m.Pods[program]
		if !given {
			runs = []Run{{Began: 3600}}
		}
		for i, run := range runs {
			container := host.Container{
				Namespace: "kube-system", Pod: program + "-cp", Name: program, Attempt: len(runs) - 1 - i, Running: run.Ended == 0,
				Created: m.ago(run.Began), Exit: run.Exit, Reason: run.Reason, Message: run.Message,
				LogFile: "/var/log/" + program + ".log",
			}
			if run.Ended != 0 {
				container.Ended = m.ago(run.Ended)
			}
			answer.Containers = append(answer.Containers, container)
		}
	}
	return answer
}

// Read reads a staged folder as the case says: as mere files, or as a running machine.
func (c Case) Read(t testing.TB, folder string) *host.Host {
	t.Helper()
	files, err := local.Files(folder)
	if err != nil {
		t.Fatal(err)
	}
	if c.Running == nil {
		return host.Read(files, host.Capture{Time: time.Now(), Root: folder})
	}
	r, now := *c.Running, time.Now()
	walk := &connection.Walk{
		Fault: r.Connection, Kubeconfig: "/etc/kubernetes/admin.conf", Host: cmp.Or(r.Server, "k8scp"), Port: "6443", Checks: r.Checks,
		Hops: []finding.Hop{{Ref: finding.Ref{Kind: "TCP"}, State: finding.HopOK, Summary: "the walk ends here"}},
	}
	if r.Connection != "" {
		walk.Hops[0].State = finding.HopFailing
	}
	return host.Read(machine{files, r, now}, host.Capture{Time: now, Hostname: "cp", Addresses: []string{cmp.Or(r.Address, "10.77.0.11")},
		Connection: walk})
}

// View gives a view of a node.
func View(h *host.Host) *cluster.View {
	store := cluster.NewStore(cluster.Identity{Mode: cluster.OnHost})
	store.SetHost(h)
	return store.View()
}
