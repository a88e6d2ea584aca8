package probes

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/podspec"
)

func init() {
	register("held-by-probe", "A readiness or startup probe keeps one of the pod's containers from being ready.", heldByProbe)
}

func heldByProbe(q Query, pod *corev1.Pod) Result {
	container, status := q.container(pod)
	return answer(status.State.Running != nil && !status.Ready && q.Facts["probe"] != "").
		aside(q.status(pod, "container %s: ready is %t", container.Name, status.Ready))
}

func podUnready(q Query, pod *corev1.Pod) Result {
	if podFlaps(q, pod).Answer == Yes {
		return no()
	}
	since := troubleSince(pod)
	unready := statusesWhere(pod, func(status *corev1.ContainerStatus) bool { return status.State.Running != nil && !status.Ready })
	if len(unready) == 0 {
		return q.unreadyAsAWhole(pod, since).provisionally(health.Settling(q.View, pod))
	}
	return q.eachOf(unready, func(status *corev1.ContainerStatus) Result { return q.containerUnready(pod, status, since) })
}

func (q Query) containerUnready(pod *corev1.Pod, status *corev1.ContainerStatus, since time.Time) Result {
	container := cmp.Or(cluster.Container(&pod.Spec, status.Name), &corev1.Container{Name: status.Name})
	kind := readiness
	if container.StartupProbe != nil && (status.Started == nil || !*status.Started) {
		kind = startup
	}
	began := status.State.Running.StartedAt.Time
	if !q.View.Elapsed(began, q.timeToReady(pod, container, kind)) || !q.View.Elapsed(since, q.timeToRecheck(pod, container, since)) {
		return no(q.status(pod, "%s started %s ago, which its probes allow for", status.Name, span(q.View.Now().Sub(began))))
	}
	mayPass := health.Settling(q.View, pod) && !wasReady(pod, status) || health.NodeSettling(q.View, pod.Spec.NodeName)
	return yes(q.status(pod, "container %s runs, but has not been ready for %s", status.Name, span(q.View.Now().Sub(since)))).
		with("container", status.Name).with("probe", kind).since(since).showing("not ready").provisionally(mayPass)
}

// wasReady reports whether a container that is not ready was so earlier in its present run.
func wasReady(pod *corev1.Pod, status *corev1.ContainerStatus) bool {
	ready, running := cluster.PodCondition(pod, corev1.ContainersReady), status.State.Running
	return ready != nil && running != nil && ready.LastTransitionTime.After(running.StartedAt.Add(2*time.Second))
}

// timeToRecheck is how long a container may be not ready though no probe has failed: a kubelet that
// restarts takes every container for that until it has probed it again.
func (q Query) timeToRecheck(pod *corev1.Pod, container *corev1.Container, since time.Time) time.Duration {
	probe := podspec.ProbeOf(container, readiness)
	if probe.Probe == nil {
		return 3 * time.Second
	}
	failure, failed := q.failureOf(pod, container.Name, "")
	if failed && cluster.LastSeen(failure.event).After(since.Add(-probe.Period())) {
		return 3 * time.Second
	}
	return time.Duration(max(probe.SuccessThreshold, 1)+1)*probe.Period() + 15*time.Second
}

// unreadyAsAWhole covers a pod whose containers all claim to be well: its node is silent, a
// readiness gate is shut, or the main container of a Job has finished beside a sidecar.
func (q Query) unreadyAsAWhole(pod *corev1.Pod, since time.Time) Result {
	node, known := cluster.Nodes.Get(q.View, "", pod.Spec.NodeName)
	nodeDown := known && !cluster.NodeReady(node)
	finishing := statusWhere(pod, func(status *corev1.ContainerStatus) bool {
		isMain := slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == status.Name })
		return status.State.Terminated != nil && isMain
	}) != nil
	finishing = finishing && pod.Spec.RestartPolicy != corev1.RestartPolicyAlways
	if !nodeDown && (finishing || !q.View.Elapsed(since, health.StartAllowance)) {
		return no()
	}
	ready := cmp.Or(cluster.PodCondition(pod, corev1.PodReady), &corev1.PodCondition{})
	return yes(q.status(pod, "the pod is not ready. %s", ready.Message)).with("message", ready.Message).since(since).showing("not ready")
}

// timeToReady is how long a container may take to get ready. Failures that waiting cannot cure get little.
func (q Query) timeToReady(pod *corev1.Pod, container *corev1.Container, kind string) time.Duration {
	probe := podspec.ProbeOf(container, kind)
	failure, failing := q.failureOf(pod, container.Name, kind)
	if probe.Probe == nil {
		probe.Probe = &corev1.Probe{}
	}
	handler, port := probe.Handler(container)
	switch m := failure.manner; {
	case m == noCommand, m == noSuchPort, m == wrongProtocol, m == timedOut && handler == "exec" && kind == readiness:
		return 0
	case m == errored && cluster.Occurrences(failure.event) >= 3:
		return 0
	case kind == startup:
		return probe.Allowance() + probe.Period()
	case !failing:
		return podspec.ProbeOf(container, startup).Allowance() + max(probe.Allowance(), time.Minute)
	case m == unreachable && unserved(container, port):
		return probe.Delay() + 15*time.Second
	case m == notFound, m == timedOut:
		return max(probe.Allowance(), 15*time.Second)
	}
	allowed := 30 * time.Second
	if q.olderRevisionServes(pod) {
		allowed = 90 * time.Second
	}
	if container.LivenessProbe != nil {
		allowed = max(allowed, podspec.ProbeOf(container, liveness).Delay())
	}
	return max(probe.Allowance(), allowed)
}

// unserved reports whether the spec names the container's ports, and this is none of them.
func unserved(container *corev1.Container, port int32) bool {
	known := append(declaredPorts(container), hintedPorts(container)...)
	return port != 0 && len(known) > 0 && !slices.Contains(known, port) && !mentions(container, port)
}
