package probes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/text/phrase"
)

var lineFact = []Term{{"line", "the line of the log"}}

func init() {
	register("log-complains", "The log of a container that its probe finds unwell speaks of a failure.", logComplains)
	register("log-ends", "The lines that explain how the container ended, or why it struggles, match the pattern.", logEnds,
		"pattern", "unless").setsAll(lineFact)
	register("log", "Any recent line of the container's log matches the pattern. Name picks the container.", logHolds,
		"name", "pattern!", "unless").setsAll(lineFact)
}

// containerLog is the tail of one run's log.
type containerLog struct {
	cluster.Fetched
	look string
}

func (l containerLog) evidence(text string) finding.Evidence {
	if isCheck(text) { // a failed check stands in for the complaint that the program would log
		return finding.Evidence{Source: finding.FromCheck, Text: brief(text)}
	}
	return finding.Evidence{Source: finding.FromLog, Text: brief(text), Look: l.look}
}

func (l containerLog) unread() Result {
	return Result{Answer: Unknown, Evidence: []finding.Evidence{l.evidence("log: " + l.String())}}
}

// lacks answers no for what the log does not say, or unknown if it could not be read.
func (l containerLog) lacks(text string) Result {
	if !l.Complete() {
		return l.unread()
	}
	return no(l.evidence(text))
}

// find gives the message of the last line that passes a test.
func (l containerLog) find(test func(string) bool) (string, bool) {
	for _, line := range slices.Backward(l.Lines) {
		if text := logtext.Message(line); test(text) {
			return text, true
		}
	}
	return "", false
}

// logOf reads the run that tells most: the crashed one if the container is crashing, else the present one.
func (q Query) logOf(pod *corev1.Pod, container string) containerLog {
	if q.Facts["serving"] != "" && pod == q.Object {
		return q.runLog(pod, container)
	}
	sample := q.sampleFor(pod, container)
	if q.View.Mode == cluster.Saved { // it costs nothing, if it was captured
		if own := q.runLog(pod, container); own.State != cluster.NotCaptured {
			return own
		}
	}
	return q.runLog(sample, container)
}

func (q Query) runLog(pod *corev1.Pod, container string) containerLog {
	read := func(previous bool) containerLog {
		words := []string{"logs", pod.Name, "-c", container}
		if previous {
			words = append(words, "--previous")
		}
		return containerLog{q.hidden(q.View.Log(pod, container, previous)), q.kubectl(pod.Namespace, words...)}
	}
	status := cluster.ContainerStatus(pod, container)
	firstRun := status == nil || status.LastTerminationState.Terminated == nil
	if firstRun || status.State.Running != nil && !health.BetweenCrashes(q.View, pod, status) {
		return read(false)
	}
	// The kubelet gives the last ended run as the current log too, unless a new run has begun.
	crashed := read(status.State.Terminated == nil)
	if crashed.Complete() || crashed.State == cluster.Loading {
		return crashed
	}
	if other := read(status.State.Terminated != nil); other.Complete() || other.State == cluster.Loading {
		return other
	}
	return crashed
}

// hidden takes the secrets out of a whole log, where the lines around one still tell what it is.
// So a cluster and its snapshot are diagnosed from the same text.
func (q Query) hidden(log cluster.Fetched) cluster.Fetched {
	if q.Secrets == nil || len(log.Lines) == 0 {
		return log
	}
	type hiddenLog struct{ first *string }
	log.Lines = cluster.Shared(q.View, hiddenLog{&log.Lines[0]}, func(*cluster.View) []string { return q.Secrets.Lines(log.Lines) })
	return log
}

// sampleFor bounds the logs read for one fault: the first few replicas that fail alike read their
// own, and the rest go by the first.
func (q Query) sampleFor(pod *corev1.Pod, container string) *corev1.Pod {
	const sampled = 2
	owner, owned := cluster.Controller(pod)
	if !owned {
		return pod
	}
	manner := func(pod *corev1.Pod) (ready bool, exit int32) {
		status := cluster.ContainerStatus(pod, container)
		if status == nil || pod.DeletionTimestamp != nil || waiting(status) && !backingOff(status) {
			return false, -2
		}
		if run := cluster.LastRun(status); run != nil {
			return false, run.ExitCode
		}
		return status.Ready, -1
	}
	ready, exit := manner(pod)
	var alike []*corev1.Pod
	for _, replica := range cluster.Pods.OwnedBy(q.View, owner) {
		if replica.Name == pod.Name {
			break
		}
		otherReady, otherExit := manner(replica)
		failsAlike := otherReady == ready && otherExit == exit && cluster.Ready(replica) == cluster.Ready(pod)
		if failsAlike && health.SameRevision(replica, pod) {
			if alike = append(alike, replica); len(alike) == sampled {
				return alike[0]
			}
		}
	}
	return pod
}

// lastLines gives the container's log or, if that is blank, its termination message. A ready one's last words are those that it repeats.
func (q Query) lastLines(pod *corev1.Pod) ([]string, containerLog) {
	container, status := q.container(pod)
	log := q.logOf(pod, container.Name)
	if q.Facts["serving"] != "" {
		return []string{q.Facts["complaint"]}, log
	}
	blank := all(log.Lines, func(line string) bool { return strings.TrimSpace(line) == "" })
	if run := cluster.LastRun(status); blank && run != nil && q.Facts["exit"] != "" {
		return strings.Split(q.Secrets.Text(run.Message), "\n"), log
	}
	return log.Lines, log
}

// lastWords gives the lines that explain the container's trouble, the deciding one first.
func (q Query) lastWords(pod *corev1.Pod) ([]string, containerLog) {
	lines, log := q.lastLines(pod)
	if len(lines) == 0 {
		return nil, log
	}
	type endingOf struct{ first *string }
	return cluster.Shared(q.View, endingOf{&lines[0]}, func(*cluster.View) []string { return logtext.Ending(lines) }), log
}

func logEnds(q Query, pod *corev1.Pod) Result {
	words, log := q.lastWords(pod)
	for _, line := range words {
		if q.Params.matches(line) {
			return yes(log.evidence(line)).with("line", logtext.Gist(line, 200)).withGroups(q.Params.Pattern, line)
		}
	}
	if len(words) > 0 {
		return no(log.evidence(words[0]))
	}
	return log.lacks("the log is empty")
}

func logHolds(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	if q.Params.Name != "" {
		if container = cluster.Container(&pod.Spec, q.Params.Name); container == nil {
			return no(q.spec(pod, "it has no container %s", q.Params.Name))
		}
	}
	log := q.logOf(pod, container.Name)
	if line, ok := log.find(q.Params.matches); ok {
		return yes(log.evidence(line)).with("line", logtext.Gist(line, 200)).withGroups(q.Params.Pattern, line)
	}
	return log.lacks("none of its last " + phrase.Count(len(log.Lines), "line") + " says so")
}

func logComplains(q Query, pod *corev1.Pod) Result {
	words, log := q.lastWords(pod)
	if len(words) == 0 || !logtext.Failure(words[0]) && networkFailure(words[0]) == "" {
		return log.lacks("it logs no failure")
	}
	return yes().aside(log.evidence(words[0]))
}
