//go:build cluster

package cluster_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/podmend/podmend/test/harness"
)

var interruptedCases = map[string]func(*fixSite){
	"killed before letting go":     theNextStartLetsGo,
	"Ctrl-C before letting go":     anInterruptStillLetsGo,
	"not allowed to let go":        aRefusedReleaseIsTold,
	"a write that lands late":      aLateWriteIsFound,
	"the UI and a late write":      theOpenUINoticesALateWrite,
	"a lost write made by another": anothersWriteIsNotTakenForOurs,
}

// stageHelmTooBig is stageTooBig with Helm 4. It gives the release and the arguments that mend it.
func (s *fixSite) stageHelmTooBig() (*deployment, []string) {
	d := s.deployWith(helm4)
	d.deploy(fixWorkload("Deployment", "web", "", "", tooBig))
	found := s.await("insufficient-resources")
	return d, []string{"fix", found.ID, "--set", found.Fixes[0].Inputs[0].Name + "=8Mi", "--yes", "--wait", "0s", "-n", s.namespace}
}

// signalAt runs podmend through a proxy, and signals it when the first request that matches arrives. It leaves that request to then.
func (s *fixSite) signalAt(match harness.Match, signal os.Signal, then harness.Fault, args []string) *harness.Proxy {
	proxy, started := s.Proxy(), make(chan struct{})
	command := s.Command(append(args, "--kubeconfig", proxy.Kubeconfig)...)
	proxy.Inject(harness.Nth(1, match), func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		<-started
		_ = command.Process.Signal(signal)
		then(w, r, forward)
	})
	s.must(command.Start())
	close(started)
	if _ = command.Wait(); signal == os.Kill && command.ProcessState.Exited() {
		s.t.Fatalf("podmend was not killed: %s", command.ProcessState)
	}
	return proxy
}

func theNextStartLetsGo(s *fixSite) {
	d, fix := s.stageHelmTooBig()
	s.signalAt(harness.Releases, os.Kill, harness.DropRequest, fix)
	s.expect(d.tryDeploy(d.revisions[0]), 1, `conflict with "podmend"`)

	writes, scan := s.auditWrites(), s.Scan(s.scope()...)
	s.expect(scan.Result, scan.Exit, "was interrupted")
	s.podmend(0, "still owns the fields", "history", "--read-only")
	s.podmend(0, "still owns the fields", "undo", "--dry-run")
	writes(0)

	if told := s.podmend(0, `": applied`, "history"); strings.Contains(told.Stdout, "still owns") {
		s.t.Errorf("the fields were not let go: %s", told)
	}
	s.expectField("deployment/web", memoryRequest, "8Mi")
	d.rollBack(1)
	s.expectField("deployment/web", memoryRequest, "9Ti")
	if again := s.podmend(0, "applied", "history"); strings.Contains(again.Stdout, "Interrupted") {
		s.t.Errorf("told twice: %s", again)
	}
}

func anInterruptStillLetsGo(s *fixSite) {
	d, fix := s.stageHelmTooBig()
	proxy := s.signalAt(harness.Releases, os.Interrupt, harness.DropRequest, fix)
	s.expect(s.podmend(0, "**Still owed:**", "report", "--kubeconfig", proxy.Kubeconfig), 0, "helm upgrade", "memory: 8Mi")
	d.rollBack(1)
}

func aRefusedReleaseIsTold(s *fixSite) {
	fix, proxy := s.stageTooBig("Deployment"), s.Proxy()
	proxy.Inject(harness.Releases, harness.Status(http.StatusForbidden))
	s.podmend(1, "may need --force-conflicts", fix("--yes", "--wait", "0s", "--kubeconfig", proxy.Kubeconfig)...)
	s.expectField("deployment/web", memoryRequest, "8Mi")
	if history := s.podmend(0, "applied", "history"); strings.Contains(history.Stdout, "Interrupted") {
		s.t.Errorf("a refusal is tried again: %s", history)
	}
}

// killWithWriteInFlight kills podmend while the proxy holds its write. The function that it gives delivers that.
func (s *fixSite) killWithWriteInFlight(fix []string) (deliver func()) {
	// The patch lands only on the version that it was made for, so the controller must have had its say.
	s.kubectl("wait", "deployment/web", "--for=jsonpath={.status.unavailableReplicas}=1")
	held := make(chan func() int, 1)
	s.signalAt(harness.RealWrites, os.Kill, func(_ http.ResponseWriter, r *http.Request, forward http.Handler) {
		request := r.Clone(context.Background())
		held <- func() int {
			reply := httptest.NewRecorder()
			forward.ServeHTTP(reply, request)
			return reply.Code
		}
	}, fix)
	return func() {
		if status := (<-held)(); status != http.StatusOK {
			s.t.Fatalf("the held write was answered with %d", status)
		}
	}
}

func theOpenUINoticesALateWrite(s *fixSite) {
	d, fix := s.stageHelmTooBig()
	deliver := s.killWithWriteInFlight(fix)
	ui := openUI(s.t, s.Cluster, s.scope()...).See("Unfinished fix", "not applied", "could still land")
	ui.Press(esc).Lose("Unfinished fix")
	deliver()
	ui.See("Unfinished fix", "✓ applied", "u undo")
	d.rollBack(1)
}

func aLateWriteIsFound(s *fixSite) {
	d, fix := s.stageHelmTooBig()
	deliver := s.killWithWriteInFlight(fix)
	s.expect(s.podmend(0, "not applied", "history"), 0, "could still land")
	if again := s.podmend(0, "not applied", "history"); strings.Contains(again.Stdout, "Interrupted") {
		s.t.Errorf("told twice, with no news: %s", again)
	}

	deliver()
	s.expect(s.podmend(0, `": applied`, "history"), 0, "at a later look", "podmend undo")
	s.podmend(0, `"outcome": "applied"`, "history", "-o", "json")
	s.podmend(0, "Undone", "undo", "--yes")
	s.expectField("deployment/web", memoryRequest, "9Ti")
	d.deploy(fixWorkload("Deployment", "web", "", "", oneBusybox(requesting("7Mi"))))
}

func anothersWriteIsNotTakenForOurs(s *fixSite) {
	fix := s.stageTooBig("Deployment")
	s.signalAt(harness.RealWrites, os.Kill, harness.DropRequest, fix("--yes", "-n", s.namespace))
	s.podmend(0, "could still land", "history")
	s.kubectl("set", "resources", "deployment/web", "--requests=memory=8Mi")
	s.podmend(0, `"outcome": "not applied"`, "history", "-o", "json")
	s.podmend(2, "nothing to undo", "undo", "--yes")
}
