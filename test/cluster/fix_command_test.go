//go:build cluster

package cluster_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/creack/pty"

	"github.com/podmend/podmend/test/harness"
)

var commandCases = map[string]func(*fixSite){
	"refusals write nothing": refusalsWriteNothing,
	"a runbook's patch":      runbookPatchIsDestructiveAndUndoable,
	"undo":                   undoRestoresUnlessChanged,
	"protected context":      protectedContextNeedsItsName,
	"terminal":               terminalAsksFirst,
	"a leak does not mend":   leakIsNotRecovered,
	"a repair by hand":       watchVerifiesARepairByHand,
}

// stageTooBig gives the arguments that mend a workload which asks for too much memory.
func (s *fixSite) stageTooBig(kind string) func(more ...string) []string {
	s.apply(fixWorkload(kind, "web", "", "", tooBig))
	found := s.await("insufficient-resources")
	return func(more ...string) []string {
		return append([]string{"fix", found.ID, "--set", found.Fixes[0].Inputs[0].Name + "=8Mi"}, more...)
	}
}

func refusalsWriteNothing(s *fixSite) {
	fix, writes := s.stageTooBig("Deployment"), s.auditWrites()
	s.expect(s.podmend(0, "the server accepts this", fix("--dry-run", "--yes")...), 0, "-            memory: 9Ti", "+            memory: 8Mi", "kubectl --context "+s.Context)
	s.podmend(0, "did not ask the server", fix("--dry-run", "--read-only")...)
	s.podmend(2, "no terminal", fix()...)
	s.podmend(2, "read-only", fix("--yes", "--read-only")...)
	s.podmend(2, "has no fix nonsense", fix("--yes", "--fix", "nonsense")...)
	s.podmend(2, "takes only", fix("--yes", "--set", "colour=red")...)
	s.podmend(2, "NAME=VALUE", fix("--yes", "--set", "memory")...)
	s.podmend(2, "not an amount", fix("--yes", "--set", strings.Replace(fix()[3], "8Mi", "lots", 1))...)
	s.podmend(2, "but the context is", fix("--yes", "--confirm", "another")...)
	s.podmend(2, "saved cluster", fix("--yes", "--from", s.Home)...)
	s.podmend(2, fix()[1], "fix", "oom-killed:"+s.namespace+"/Deployment/web", "--yes")
	s.podmend(2, "nothing to undo", "undo", "--yes")

	s.kubectl("create", "clusterrole", s.namespace, "--verb=get,list,watch", "--resource=*.*")
	s.kubectl("create", "clusterrolebinding", s.namespace, "--clusterrole", s.namespace, "--user", s.namespace)
	s.t.Cleanup(func() { s.TryKubectl("", "delete", "clusterrole,clusterrolebinding", s.namespace) })
	s.podmend(2, "you may not patch deployments", fix("--yes", "--as", s.namespace)...)

	writes(0)
	s.podmend(0, "journal is empty", "history")
}

func undoRestoresUnlessChanged(s *fixSite) {
	fix := s.stageTooBig("Deployment")
	before := s.field("deployment/web", "{.spec}")
	s.podmend(0, "Recovered", fix("--yes")...)
	s.podmend(0, "applied, recovered", "history")
	s.expect(s.podmend(0, "/web: No node has room for it", "report"), 0, " in all.", "**Verdict:** Recovered", "**Still owed:**", "+            memory: 8Mi")

	s.kubectl("set", "resources", "deployment/web", "--requests=memory=16Mi")
	writes := s.auditWrites()
	s.podmend(2, "someone has changed", "undo", "--yes")
	s.kubectl("set", "resources", "deployment/web", "--requests=memory=8Mi")
	s.podmend(2, "no terminal", "undo")
	s.podmend(0, "bring that back", "undo", "--dry-run")
	writes(0)

	s.podmend(0, "Undone", "undo", "--yes")
	s.expectField("deployment/web", "{.spec}", before)
	s.podmend(2, "is the undo of", "undo", "--yes")
	writes(1)
	s.podmend(0, `"outcome": "undone by`, "history", "-o", "json")
}

func runbookPatchIsDestructiveAndUndoable(s *fixSite) {
	s.writeConfig("guides/paused.yaml", `
version: 1
id: paused
title: A rollout was left paused
kinds: [Deployment]
when: {cel: "has(object.spec.paused) && object.spec.paused"}
steps: [{yes: {cause: left-paused}}]
causes:
  left-paused:
    title: Its rollout is paused
    severity: warning
    next: [Resume it.]
    fixes: [{id: resume, planner: patch, object: {spec: {paused: null}}}]`)
	s.apply(fixWorkload("Deployment", "web", "paused: true", "", oneBusybox("")))
	id := s.await("left-paused").ID
	s.podmend(2, "only with --fix resume", "fix", id, "--yes")
	s.podmend(0, "Recovered", "fix", id, "--yes", "--fix", "resume")
	s.expectField("deployment/web", "{.spec.paused}{.status.readyReplicas}", "1")
	s.podmend(0, "Undone", "undo", "--yes")
	s.expectField("deployment/web", "{.spec.paused}", "true")
}

func protectedContextNeedsItsName(s *fixSite) {
	fix, writes := s.stageTooBig("Deployment"), s.auditWrites()
	s.writeConfig("settings.yaml", fmt.Sprintf("version: 1\ncontexts: [{name: %s, protected: true}]", s.Context))
	s.podmend(2, "needs --confirm "+s.Context, fix("--yes")...)
	s.expect(s.converse(fix(), "", "type "+s.Context, "yes\n"), 2, "not confirmed")
	writes(0)
	s.podmend(1, "not yet proven", fix("--yes", "--confirm", s.Context, "--wait", "1s")...)
	s.podmend(2, "needs --confirm", "undo", "--yes")
	writes(1)
}

// converse runs podmend on a terminal. It types ahead, and then each answer after its prompt.
func (s *fixSite) converse(args []string, ahead string, promptsAndAnswers ...string) harness.Result {
	s.t.Helper()
	transcript := filepath.Join(s.t.TempDir(), "transcript")
	file, err := os.Create(transcript)
	s.must(err)
	defer file.Close()
	command := s.Command(append(args, s.scope()...)...)
	terminal, err := pty.Start(command)
	s.must(err)
	defer terminal.Close()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		const answersToQueries = "\x1b]11;rgb:0000/0000/0000\x1b\\\x1b[1;1R" // the UI's library asks for these as any command starts
		_, _ = io.WriteString(terminal, answersToQueries+ahead)
		_, _ = io.Copy(file, terminal)
	}()
	said := func() string {
		text, _ := os.ReadFile(transcript)
		return string(text)
	}
	for i := 0; i < len(promptsAndAnswers); i += 2 {
		harness.Eventually(s.t, time.Minute, func() error {
			if !strings.Contains(said(), promptsAndAnswers[i]) {
				return fmt.Errorf("no %q in:\n%s", promptsAndAnswers[i], said())
			}
			return nil
		})
		_, err = io.WriteString(terminal, promptsAndAnswers[i+1])
		s.must(err)
	}
	_ = command.Wait()
	<-ended
	return harness.Result{Stdout: said(), Exit: command.ProcessState.ExitCode()}
}

func terminalAsksFirst(s *fixSite) {
	fix, writes := s.stageTooBig("Deployment"), s.auditWrites()
	first := s.await("insufficient-resources").Fixes[0].ID
	const question, interrupt = "Type yes:", "\x03"
	s.expect(s.converse(fix("--fix", first), "yes\nyes", question, "\n"), 2, "nothing was written")
	s.expect(s.converse(fix("--fix", first), "", question, interrupt), 2, "nothing was written")
	writes(0)
	s.expect(s.converse(fix("--fix", first), "", question, "yes\n", "Verifying", interrupt), 1, "not yet proven", "podmend undo")
	s.expectField("deployment/web", memoryRequest, "8Mi")
}

func leakIsNotRecovered(s *fixSite) {
	s.apply(fixWorkload("Deployment", "web", "", "", oneBusybox(`command: [sh, -c, 'sleep 2; exec tail /dev/zero'], resources: {limits: {memory: 24Mi}}`)))
	result := s.podmend(1, "Not recovered", "fix", s.await("oom-killed").ID, "--yes", "--wait", "45s")
	s.expect(result, 1, "killed again at 48Mi", "Suspect a leak", "podmend undo")
	s.podmend(0, "applied, not recovered", "history")
}

func watchVerifiesARepairByHand(s *fixSite) {
	fix, writes := s.stageTooBig("Deployment"), s.auditWrites()
	id := fix()[1]
	_, printed, _ := strings.Cut(s.podmend(0, "Same as", fix("--dry-run")...).Stdout, "Same as")
	printed, _, _ = strings.Cut(printed, "\n")
	byHand := exec.Command("sh", "-c", printed)
	byHand.Env = s.Env()
	s.podmend(1, "not yet proven", "fix", id, "--watch", "--read-only", "--wait", "1s")
	command := s.Command("fix", id, "--watch", "--read-only", "-n", s.namespace)
	output, err := command.StdoutPipe()
	s.must(err)
	s.must(command.Start())
	_, err = output.Read(make([]byte, 1)) // it has seen the finding
	s.must(err)
	s.expect(harness.Run(s.t, byHand), 0, "patched")
	s.expectField("deployment/web", memoryRequest, "8Mi")
	rest, _ := io.ReadAll(output)
	_ = command.Wait()
	s.expect(harness.Result{Stdout: string(rest), Exit: command.ProcessState.ExitCode()}, 0, "Recovered")
	writes(0)
}
