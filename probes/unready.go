package probes

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func podUnready(q Query, pod *corev1.Pod) Result {
	since := troubleSince(pod)
	status := statusWhere(pod, func(status *corev1.ContainerStatus) bool { return status.State.Running != nil && !status.Ready })
	if status == nil {
		return q.unreadyAsAWhole(pod, since)
	}
	container := cmp.Or(cluster.Container(&pod.Spec, status.Name), &corev1.Container{Name: status.Name})
	kind := readiness
	if container.StartupProbe != nil && (status.Started == nil || !*status.Started) {
		kind = startup
	}
	began := status.State.Running.StartedAt.Time
	if !q.View.Elapsed(began, q.patienceFor(pod, container, kind)) || !q.View.Elapsed(since, 3*time.Second) {
		return no(q.status(pod, "%s started %s ago, which its probes allow for", status.Name, span(q.View.Now().Sub(began))))
	}
	return yes(q.status(pod, "container %s runs, but has not been ready for %s", status.Name, span(q.View.Now().Sub(since)))).
		with("container", status.Name).with("probe", kind).since(since).showing("not ready")
}

// unreadyAsAWhole covers a pod whose containers all claim to be well: its node is silent, a
// readiness gate is shut, or the main container of a Job has finished beside a sidecar.
func (q Query) unreadyAsAWhole(pod *corev1.Pod, since time.Time) Result {
	node, known := cluster.Nodes.Get(q.View, "", pod.Spec.NodeName)
	nodeDown := known && !cluster.NodeReady(node)
	finishing := statusWhere(pod, func(status *corev1.ContainerStatus) bool {
		return status.State.Terminated != nil && slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == status.Name })
	}) != nil
	if !nodeDown && (finishing && pod.Spec.RestartPolicy != corev1.RestartPolicyAlways || !q.View.Elapsed(since, 2*time.Minute)) {
		return no()
	}
	ready := cmp.Or(cluster.PodCondition(pod, corev1.PodReady), &corev1.PodCondition{})
	return yes(q.status(pod, "the pod is not ready. %s", ready.Message)).with("message", ready.Message).since(since).showing("not ready")
}

// patienceFor is how long a container may take to get ready. Failures that waiting cannot cure get little.
func (q Query) patienceFor(pod *corev1.Pod, container *corev1.Container, kind string) time.Duration {
	check := checkOf(container, kind)
	failure, failing := q.failureOf(pod, container.Name, kind)
	if check.Probe == nil {
		check.Probe = &corev1.Probe{}
	}
	handler, port := check.handler(container)
	switch m := failure.manner; {
	case m == noCommand, m == noSuchPort, m == wrongTongue, m == timedOut && handler == "exec" && kind == readiness:
		return 0
	case m == errored && cluster.Occurrences(failure.event) >= 3:
		return 0
	case kind == startup:
		return check.allowance() + check.period()
	case !failing:
		return checkOf(container, startup).allowance() + max(check.allowance(), time.Minute)
	case m == unreachable && unserved(container, port):
		return seconds(check.InitialDelaySeconds) + 15*time.Second
	case m == notFound, m == timedOut:
		return max(check.allowance(), 15*time.Second)
	}
	patience := 30 * time.Second
	if q.olderRevisionServes(pod) {
		patience = 90 * time.Second
	}
	if container.LivenessProbe != nil {
		patience = max(patience, seconds(container.LivenessProbe.InitialDelaySeconds))
	}
	return max(check.allowance(), patience)
}

// unserved reports whether the spec names the container's ports, and this is none of them.
func unserved(container *corev1.Container, port int32) bool {
	known := append(declaredPorts(container), hintedPorts(container)...)
	return port != 0 && len(known) > 0 && !slices.Contains(known, port) && !mentions(container, port)
}

func podErratic(q Query, pod *corev1.Pod) Result {
	if !cluster.Ready(pod) || len(q.View.EventsOf(pod)) == 0 {
		return no()
	}
	for _, event := range q.View.EventsOf(pod) {
		failure, ok := parseFailure(event)
		if !ok || failure.kind == startup {
			continue
		}
		status := cluster.ContainerStatus(pod, cluster.EventContainer(event))
		if status == nil || status.State.Running == nil || !q.stillFailing(pod, status, failure) {
			continue
		}
		return yes(q.event(event)).with("container", status.Name).with("probe", failure.kind).
			since(cluster.FirstSeen(event)).showing("probes failing").rated(finding.Warning)
	}
	return no()
}

// stillFailing tells a check that goes on failing from one that failed while warming up, or now and then.
func (q Query) stillFailing(pod *corev1.Pod, status *corev1.ContainerStatus, failure checkFailure) bool {
	times, seen := cluster.Occurrences(failure.event), cluster.LastSeen(failure.event)
	gap := seen.Sub(cluster.FirstSeen(failure.event)) / time.Duration(max(times-1, 1))
	quietAfter := min(max(4*gap, 30*time.Second), 2*eventLag)
	if times >= 20 {
		quietAfter = max(quietAfter, eventLag)
	}
	if seen.Before(status.State.Running.StartedAt.Time) || q.View.Elapsed(seen, quietAfter) {
		return false
	}
	readySince := cluster.PodCondition(pod, corev1.PodReady).LastTransitionTime.Time
	if spec := cluster.Container(&pod.Spec, status.Name); failure.manner == errored && readySince.After(seen) &&
		spec != nil && spec.ReadinessProbe != nil && spec.ReadinessProbe.Exec != nil {
		return false // an exec has passed since, so the runtime is mended
	}
	// The kubelet throws away a result that errored, so the pod looks well while nothing watches it.
	if failure.manner == errored || failure.manner == noCommand || failure.manner == noSuchPort {
		return times >= 3
	}
	flaps := cluster.FirstSeen(failure.event).After(status.State.Running.StartedAt.Add(5 * time.Minute))
	return times >= 5 && gap < 15*time.Minute && (seen.After(readySince.Add(5*time.Second)) || flaps && gap > time.Minute)
}
