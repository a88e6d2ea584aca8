//go:build cluster

package cluster_test

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/podmend/podmend/test/harness"
)

// The fix of a stuck StatefulSet has two operations: a patch, then the deletion of its pod.
func writeFaultCases() map[string]func(*fixSite) {
	cases := map[string]func(*fixSite){
		"lost replies":  lostRepliesAreReconciled,
		"server errors": serverErrorsLeaveATrueJournal,
		"full disk":     fullDiskMeansNoWrite,
		"two podmends":  twoPodmendsShareAJournal,
	}
	for name, c := range map[string]killPoint{
		"killed before the patch":    {http.MethodPatch, false, "not applied"},
		"killed after the patch":     {http.MethodPatch, true, "partly applied (1 of 2)"},
		"killed before the deletion": {http.MethodDelete, false, "partly applied (1 of 2)"},
		"killed after the deletion":  {http.MethodDelete, true, "applied"},
	} {
		cases[name] = c.run
	}
	return cases
}

type killPoint struct {
	method  string
	lands   bool
	outcome string
}

func (k killPoint) run(s *fixSite) {
	fix, proxy := s.stageTooBig("StatefulSet"), s.Proxy()
	command := s.Command(fix("--yes", "-n", s.namespace, "--kubeconfig", proxy.Kubeconfig)...)
	started := make(chan struct{})
	kill := func() {
		<-started
		_ = command.Process.Kill()
	}
	fault := harness.ThenDropReply(kill)
	if !k.lands {
		fault = func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
			kill()
			harness.DropRequest(w, r, forward)
		}
	}
	proxy.Inject(func(r *http.Request) bool { return harness.Operations(r) && r.Method == k.method }, fault)
	s.must(command.Start())
	close(started)
	if _ = command.Wait(); command.ProcessState.Exited() {
		s.t.Fatalf("podmend was not killed: %s", command.ProcessState)
	}

	// From here on the cluster is reached at another address, as after a new tunnel.
	scan := s.Scan(s.scope()...)
	s.expect(scan.Result, scan.Exit, "was interrupted")
	told := s.podmend(0, `": `+k.outcome+"\n", "history")
	if k.outcome == "not applied" {
		s.podmend(2, "nothing to undo", "undo", "--yes")
	} else {
		s.expect(told, 0, "applied     change", "podmend undo")
		s.expectField("statefulset/web", memoryRequest, "8Mi")
		s.podmend(0, "Undone", "undo", "--yes")
	}
	s.expectField("statefulset/web", memoryRequest, "9Ti")
}

func lostRepliesAreReconciled(s *fixSite) {
	fix, proxy, writes := s.stageTooBig("StatefulSet"), s.Proxy(), s.auditWrites()
	proxy.Inject(harness.RealWrites, harness.DropReply)
	s.podmend(0, "Recovered", fix("--yes", "--kubeconfig", proxy.Kubeconfig)...)
	writes(2)
}

func serverErrorsLeaveATrueJournal(s *fixSite) {
	fix, proxy := s.stageTooBig("StatefulSet"), s.Proxy()
	proxy.Inject(harness.RealWrites, harness.Status(http.StatusForbidden))
	s.podmend(2, "could not change", fix("--yes", "--kubeconfig", proxy.Kubeconfig)...)
	s.podmend(0, "not applied", "history")

	proxy.Heal()
	proxy.Inject(harness.Nth(1, harness.RealWrites), harness.Status(http.StatusServiceUnavailable))
	proxy.Inject(func(r *http.Request) bool { return harness.RealWrites(r) && r.Method == http.MethodDelete }, harness.Status(http.StatusForbidden))
	result := s.podmend(1, "could not delete", fix("--yes", "--kubeconfig", proxy.Kubeconfig)...)
	s.expect(result, 1, "applied     change", "not applied delete", "podmend undo")
}

func fullDiskMeansNoWrite(s *fixSite) {
	fix, writes := s.stageTooBig("Deployment"), s.auditWrites()
	command := exec.Command("sh", append([]string{"-c", `ulimit -f 0; exec "$0" "$@"`, harness.Binary(s.t)}, fix("--yes", "-n", s.namespace)...)...)
	command.Env = s.Env()
	s.expect(harness.Run(s.t, command), 2, "cannot write the journal", "nothing was changed")
	writes(0)
}

func twoPodmendsShareAJournal(s *fixSite) {
	other := &fixSite{Cluster: s.Cluster, t: s.t, namespace: s.Namespace()}
	var commands []*exec.Cmd
	for _, site := range []*fixSite{s, other} {
		commands = append(commands, s.Command(site.stageTooBig("StatefulSet")("--yes", "--wait", "0s", "-n", site.namespace)...))
	}
	var both sync.WaitGroup
	for _, command := range commands {
		both.Go(func() { _ = command.Run() }) // the journal tells how each went
	}
	both.Wait()

	path := filepath.Join(s.Home, "state", "podmend", "journal.jsonl")
	journal, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	s.must(err)
	defer journal.Close()
	_, err = io.WriteString(journal, `{"version":1,"id":"torn","beg`)
	s.must(err)
	s.podmend(0, "Undone", "undo", "--yes")
	history := s.Podmend("history")
	s.expect(history, 0, s.namespace, other.namespace, "undone by", "applied, not yet proven")
	if lines := strings.Count(history.Stdout, "\n"); lines != 4 {
		s.t.Errorf("want a heading and three entries: %s", history)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		s.t.Errorf("the journal has mode %v, %v", info.Mode(), err)
	}
}
