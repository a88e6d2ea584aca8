package tui

import (
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/podmend/podmend/guides"
	way "github.com/podmend/podmend/internal/cluster/connection"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/cluster/host/local"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/labs"
	"github.com/podmend/podmend/internal/labs/practicehost"
	"github.com/podmend/podmend/internal/triage"
	faults "github.com/podmend/podmend/test/faults/hosts"
)

func nodeIn(ctx context.Context, folder string) Cluster {
	return Cluster{Session: triage.New(must(local.Folder(ctx, folder, time.Time{})), guides.Builtin())}
}

// onNode is session for the files of a node.
func onNode(t *testing.T, c faults.Case, lab *labs.Lab, run func(d *driver, folder string)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(context.Background())
		d, folder := &driver{t: t, messages: make(chan tea.Msg)}, c.Stage(t, t.TempDir())
		d.run(ctx, Options{StateDir: t.TempDir(), Lab: lab, Cluster: nodeIn(ctx, folder)})
		defer func() {
			cancel()
			d.ui.tasks.finish()
			time.Sleep(time.Minute)
		}()
		run(d.until("the node to be read", func() bool { return d.ui.cluster.loaded }), folder)
	})
}

func replaceIn(t *testing.T, file, old, new string) {
	if err := os.WriteFile(file, []byte(strings.Replace(string(must(os.ReadFile(file))), old, new, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
}

const serverManifest = "/etc/kubernetes/manifests/kube-apiserver.yaml"

func TestARepairOnANodeIsWatchedUntilItHolds(t *testing.T) {
	onNode(t, faults.Named("a wrong etcd port"), nil, func(d *driver, folder string) {
		d.see("calls etcd at 127.0.0.1:2380", "FAIL kube-apiserver-cp").lack("all namespaces")
		d.press("enter").see("Does an address lead nowhere?").press("f").see("no fix to offer").press("v").see("VERIFYING")
		if err := os.Rename(folder+serverManifest, folder+"/aside"); err != nil {
			t.Fatal(err)
		}
		d.see("kube-apiserver has no manifest any more").wait(time.Minute).lack("All has been well")
		replaceIn(t, folder+"/aside", ":2380", ":2379")
		if err := os.Rename(folder+"/aside", folder+serverManifest); err != nil {
			t.Fatal(err)
		}
		d.see("All has been well", "only the files were judged").press("enter").see("No problems in what could be read")
	})
}

func TestAHostLabHidesItsCause(t *testing.T) {
	catalogue, _ := labs.Load()
	lab := must(catalogue.Find("cp-tidy"))
	onNode(t, faults.Case{Edits: lab.Host}, lab, func(d *driver, folder string) {
		d.see("tidied up").press("enter").see("cat etc/kubernetes/manifests/etcd.yaml").lack(".key", "admin.conf")
		d.press("esc", "esc").see("for you to find").lack("2380", "FAIL")
		replaceIn(t, folder+serverManifest, ":2380", ":2379")
		d.see("Lab repaired")
	})
}

func TestNoKeyUpsetsTheScreensOfANode(t *testing.T) {
	hostile := practicehost.Edit{File: "/etc/kubernetes/manifests/\x1b[2J`x`.yaml", Write: new("kind: \x1b]0;x\a")}
	for seed, name := range []string{"an emptied manifest", "a mistyped flag, with the", "a flag that the kubelet no longer"} {
		c := faults.Named(name)
		c.Edits = append(c.Edits, hostile)
		onNode(t, c, nil, func(d *driver, _ string) {
			m := monkey{driver: d, random: rand.New(rand.NewPCG(uint64(seed), 1))}
			for range 800 {
				m.press(pick(&m, anyKeys)).wait(50 * time.Millisecond)
				m.check()
			}
		})
	}
}

func TestTheWalkStandsInForAnEmptyDashboardUntilTheServerIsBack(t *testing.T) {
	var down atomic.Bool
	serve := func(*http.Request) *http.Response {
		if !down.Load() {
			return nil
		}
		return &http.Response{StatusCode: http.StatusBadGateway, Body: io.NopCloser(strings.NewReader(""))}
	}
	session(t, setup{serve: serve}, func(d *driver) {
		down.Store(true)
		next, folder := must(d.ui.options.Open(Target{Context: "practice"})), faults.Named("a wrong etcd port").Stage(t, t.TempDir())
		next.Outage = &Outage{}
		next.Outage.OnNode = func() bool { return true }
		next.Outage.Host = func(ctx context.Context) (Cluster, error) { return nodeIn(ctx, folder), nil }
		next.Outage.Connect = func(context.Context) (triage.State, error) {
			hop := finding.Hop{Ref: finding.Ref{Kind: "TCP"}, State: finding.HopFailing, Summary: "a.test refuses"}
			view := faults.View(host.Replay(host.Capture{Connection: &way.Walk{Fault: way.Refused, Host: "a.test", Hops: []finding.Hop{hop}}}))
			return triage.State{View: view, Findings: guides.NewScanner(guides.Builtin()).Scan(view).Findings}, nil
		}
		d.deliver(event(func() { d.ui.show(next) }))
		d.see("FAIL TCP a.test refuses", "no API server listens on the port", "enter diagnose this node")
		d.press("enter").see("calls etcd at", "b cluster").press("b").see("NOT CONNECTED")
		down.Store(false)
		d.see("Problems", "breaks its probes")
	})
}
