package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
)

func init() {
	register("hook-fails", "The container's postStart hook failed in its last run.", hookFails).sets("hookError", "what the kubelet said")
	register("command-missing", "The container's command could not be run.", commandMissing).
		sets("program", "the program that was not found").sets("command", "the container's command line")
	register("exits-cleanly", "The container ends with code 0, though it has to keep running.", exitsCleanly).
		sets("command", "the container's command line")
	register("crashed-by-signal", "The container ended in a segmentation fault, which nothing that it logged explains.", crashedBySignal)
}

var (
	runtimeNoCommand = regexp.MustCompile(`exec: \\?"([^"\\]+)\\?": (?:executable file not found|stat .*no such file|is a directory)|` +
		`executable file ` + "`([^`]+)`" + ` not found|no command specified`)
	shellNoCommand = regexp.MustCompile(`([^\s:]*): (?:command )?not found$|exec ([^\s:]+):? (?:failed: )?(?i:no such file or directory)|` +
		`exec user process caused:? "?no such file|env: (?:can't execute )?['‘]?([^\s:'’]+)['’]?: No such file`)
	shellNoFile = regexp.MustCompile(`(?:sh|line \d+): (?:exec: )?([^\s:]+): No such file or directory$`)
)

func commandMissing(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	found := func(groups []string, evidence ...finding.Evidence) Result {
		return yes(evidence...).with("program", cmp.Or(groups[1:]...)).with("command", q.commandLine(container))
	}
	if groups := runtimeNoCommand.FindStringSubmatch(q.Facts["message"]); groups != nil {
		return found(groups, q.status(pod, "%s", q.Facts["message"]))
	}
	if q.Facts["exit"] == "" {
		return no()
	}
	words, log := q.lastWords(pod)
	for i, line := range words {
		groups := shellNoCommand.FindStringSubmatch(line)
		byRuntime := groups != nil && strings.HasPrefix(groups[0], "exec ") && len(log.Lines) <= 2 // then no program has run
		if groups != nil && (q.Facts["exit"] == "127" && i == 0 || byRuntime) {
			return found(groups, log.evidence(line))
		}
	}
	// The dynamic loader also exits 127, and so may a program of its own accord.
	switch bare := q.status(pod, "exit code 127 is a shell's way to say that a command was not found"); {
	case q.Facts["exit"] != "127":
	case len(words) == 0:
		return found([]string{"", ""}, bare).only(finding.Possible)
	case shellNoFile.MatchString(words[0]):
		return found(shellNoFile.FindStringSubmatch(words[0]), bare, log.evidence(words[0])).only(finding.Likely)
	case strings.HasSuffix(words[0], "No such file or directory") && !strings.Contains(words[0], "shared librar"):
		return found([]string{"", ""}, bare, log.evidence(words[0])).only(finding.Possible)
	}
	return no(q.status(pod, "it started, and ended with code %s", q.Facts["exit"]))
}

func (q Query) commandLine(container *corev1.Container) string {
	return shorten(strings.Join(q.Secrets.Arguments(slices.Concat(container.Command, container.Args)), " "), 120)
}

func hookFails(q Query, pod *corev1.Pod) Result {
	container, status := q.container(pod)
	if waitingFor(status, "PostStartHookError") {
		message := status.State.Waiting.Message
		return yes(q.status(pod, "PostStartHookError: %s", message)).with("hookError", q.quote(message, 160))
	}
	event := first(q.View.EventsOf(pod), func(event *corev1.Event) bool {
		return event.Reason == "FailedPostStartHook" && slices.Contains([]string{"", container.Name}, cluster.EventContainer(event))
	})
	run := cluster.LastRun(status)
	if event == nil || run != nil && (!endedBySignal(run) || cluster.LastSeen(event).Add(eventLag).Before(run.StartedAt.Time)) {
		return no()
	}
	return yes(q.event(event)).with("hookError", q.quote(event.Message, 160))
}

func crashedBySignal(q Query, _ *corev1.Pod) Result {
	const segmentationFault = "139"
	return answer(q.Facts["exit"] == segmentationFault)
}

func exitsCleanly(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	if q.Facts["exit"] != "0" || !health.MustKeepRunning(pod, container.Name) {
		return no(q.status(pod, "exit code %s", cmp.Or(q.Facts["exit"], "unknown")))
	}
	result := yes(q.spec(pod, "it exits 0, and restartPolicy Always starts it again")).with("command", q.commandLine(container))
	words, log := q.lastWords(pod)
	if len(words) > 0 {
		result = result.and(log.evidence(words[0]))
	}
	// Some programs exit 0 on an error, and most do when told to stop.
	if block, _ := q.block(pod); len(words) > 0 && (logtext.Failure(words[0]) || block.Words != "") {
		return no(log.evidence(words[0]))
	}
	if container.LivenessProbe != nil || container.StartupProbe != nil {
		return result.only(finding.Likely)
	}
	return result
}
