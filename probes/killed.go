package probes

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("killed-by-probe", "The kubelet ended the container because its liveness or startup probe failed. Sets probe.", killedByProbe)
	register("killed-while-starting", "The container is killed at the first moment that its probe allows, before it answers. Sets allowance, startupProbe.", killedWhileStarting)
}

func killedByProbe(q Query, pod *corev1.Pod) Result {
	container, status := q.container(pod)
	run := cluster.LastRun(status)
	// A run that was shorter than the check takes to fail ended by itself.
	lasted := func(check healthCheck) bool {
		return check.Probe == nil || run == nil || lifeOf(run)+2*time.Second >= check.allowance()-check.period()
	}
	if event := q.killEvent(pod, status); event != nil {
		kind := killedByCheck.FindStringSubmatch(event.Message)[1]
		if lasted(checkOf(container, kind)) || run != nil && !cluster.LastSeen(event).Before(run.StartedAt.Time) {
			return yes(q.event(event)).with("probe", kind)
		}
	}
	if container.LivenessProbe == nil && container.StartupProbe == nil {
		return no(q.spec(pod, "%s has no liveness or startup probe", container.Name))
	}
	for _, kind := range []string{liveness, startup} {
		check := checkOf(container, kind)
		failure, ok := q.failureOf(pod, container.Name, kind)
		if ok && check.Probe != nil && failure.manner != errored && run != nil && endedBySignal(run) && lasted(check) &&
			cluster.Occurrences(failure.event) >= min(check.threshold(), 2) && cluster.LastSeen(failure.event).Add(eventLag).After(run.StartedAt.Time) {
			return yes(q.event(failure.event)).with("probe", kind)
		}
	}
	return q.noEvent(pod, "the kubelet did not kill it for a failed probe")
}

func killedWhileStarting(q Query, pod *corev1.Pod) Result {
	container, check, failure := q.failing(pod)
	_, status := q.container(pod)
	if check.Probe == nil || check.kind == readiness || check.kind == liveness && container.StartupProbe != nil || q.stageOf(pod) != restarting {
		return no(q.spec(pod, "no probe cuts its start short"))
	}
	if failure.manner != unreachable && !strings.HasSuffix(failure.output, "statuscode: 503") {
		return no(q.status(pod, "it answers the probe, so it has started"))
	}
	grace := 30 * time.Second
	if own := cmp.Or(check.TerminationGracePeriodSeconds, pod.Spec.TerminationGracePeriodSeconds); own != nil {
		grace = time.Duration(*own) * time.Second
	}
	if life := lifeOf(cluster.LastRun(status)); life > check.allowance()+2*check.period()+grace+10*time.Second {
		return no(q.status(pod, "it lived %s, so the probe passed at first", span(life)))
	}
	patient := &corev1.Probe{ProbeHandler: check.ProbeHandler, TimeoutSeconds: check.timeout(), PeriodSeconds: 5,
		FailureThreshold: max(60, int32(4*check.allowance()/(5*time.Second)))}
	result := yes(q.spec(pod, "the %s probe gives it %s to start, and it is killed before it ever answers", check.kind, span(check.allowance()))).
		with("allowance", span(check.allowance())).with("startupProbe", toJSON(patient))
	if failure.manner != unreachable {
		return result.only(finding.Possible)
	}
	return result
}

var killedByCheck = regexp.MustCompile(`failed (liveness|startup) probe`)

// killEvent finds the kubelet's word that a health check ended the container's last or present run.
func (q Query) killEvent(pod *corev1.Pod, status *corev1.ContainerStatus) *corev1.Event {
	event := first(q.View.EventsOf(pod), func(event *corev1.Event) bool {
		of := cluster.EventContainer(event)
		return event.Reason == "Killing" && (of == status.Name || of == "" && strings.Contains(event.Message, " "+status.Name+" ")) &&
			killedByCheck.MatchString(event.Message)
	})
	if run := cluster.LastRun(status); event != nil && run != nil && cluster.LastSeen(event).Before(run.StartedAt.Time) && !endedBySignal(run) {
		return nil
	}
	return event
}

// endedBySignal reports whether an exit code is one that programs give when told to stop.
func endedBySignal(run *corev1.ContainerStateTerminated) bool {
	return run.Reason != "OOMKilled" && (run.ExitCode == 137 || run.ExitCode == 143 || run.ExitCode == 0 || run.ExitCode == 2)
}
