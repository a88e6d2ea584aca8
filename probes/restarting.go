package probes

import (
	"cmp"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
)

func podRestarting(q Query, pod *corev1.Pod) Result {
	// Without a readiness probe the pod is ready in each run, so its condition dates only the last crash.
	since := troubleSince(pod)
	if event := q.latestEvent(pod, "BackOff"); event != nil && (cluster.FirstSeen(event).Before(since) || cluster.Ready(pod)) {
		since = cluster.FirstSeen(event)
	}
	return q.eachOf(health.Crashing(q.View, pod), func(status *corev1.ContainerStatus) Result {
		result := q.describeRun(pod, status).since(since)
		if status.State.Running != nil {
			result = result.showing("between crashes")
		}
		stumbled := health.Stumbled(q.View, pod, status) && !waitingFor(status, "RunContainerError", "PostStartHookError")
		switch {
		case stumbled && q.killEvent(pod, status) != nil: // a probe that is proven wrong will kill it again
			return result.provisionally(true)
		case stumbled, q.jobWillRetry(pod, status):
			return result.rated(finding.Info)
		}
		return result
	})
}

// jobWillRetry covers the moment in which a Job's container has failed, and its pod is not yet marked so.
func (q Query) jobWillRetry(pod *corev1.Pod, status *corev1.ContainerStatus) bool {
	owner, _ := cluster.Controller(pod)
	job, known := q.View.Get(owner).(*batchv1.Job)
	run := status.State.Terminated
	if !known || run == nil || pod.Spec.RestartPolicy != corev1.RestartPolicyNever || q.View.Elapsed(run.FinishedAt.Time, time.Minute) {
		return false
	}
	return retriesEarly(job, pod) || ignoresFailureOf(job, pod)
}

// describeRun tells how a container's last run ended.
func (q Query) describeRun(pod *corev1.Pod, status *corev1.ContainerStatus) Result {
	result := yes().with("container", status.Name).with("image", imageOf(pod, status.Name))
	if status.RestartCount > 0 {
		result = result.with("restarts", phrase.Count(status.RestartCount, "restart"))
	}
	// kubectl refuses --previous for a container that has had one run.
	if status.LastTerminationState.Terminated == nil {
		result = result.with("ranOnce", status.Name)
	} else {
		result = result.with("ranBefore", status.Name)
	}
	if waitingFor(status, "RunContainerError", "PostStartHookError") {
		result = result.with("message", status.State.Waiting.Message).with("reason", status.State.Waiting.Reason)
	}
	run := cluster.LastRun(status)
	if run == nil {
		return result.and(q.status(pod, "container %s is not running steadily", status.Name))
	}
	seen := q.status(pod, "container %s, last state: %s, exit code %d after %s; %s",
		status.Name, cmp.Or(run.Reason, "ended"), run.ExitCode, span(health.Life(run)), phrase.Count(status.RestartCount, "restart"))
	seen.Time = run.FinishedAt.Time
	return result.and(seen).with("reason", run.Reason).with("message", run.Message).
		with("exit", strconv.Itoa(int(run.ExitCode))).with("life", span(health.Life(run)))
}
