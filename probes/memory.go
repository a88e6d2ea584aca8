package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
)

var limitFacts = []Term{
	{"limit", "the memory limit in force"},
	{"limitOf", "whose limit that is: container or pod"},
	{"higher", "a limit to try next"},
	{"capped", "the most that a LimitRange allows, if it is no more than the limit"},
	{"intended", "the workload's own limit, if the pod was resized below it"},
}

func init() {
	register("oom-killed", "The kernel killed the container for memory, in its last run or the one before.", oomKilled).
		setsAll(limitFacts).setsAll(heapFacts)
	register("killed-at-limit", "A container with a memory limit ended with code 137, and the runtime does not say why.", killedAtLimit).
		setsAll(limitFacts).setsAll(heapFacts)
}

const oomReason, killedExit = "OOMKilled", 137

var runtimeOOM = regexp.MustCompile(`OOM-killed|(?i)minimum memory limit|memory limit too low`)

func oomKilled(q Query, pod *corev1.Pod) Result {
	container, status := q.container(pod)
	// "128m" is thousandths of a byte, and fails in ways that never mention memory.
	limit := container.Resources.Limits[corev1.ResourceMemory]
	if !limit.IsZero() && limit.MilliValue() < 1<<20 && q.Facts["message"] != "" {
		return yes(q.spec(pod, "its memory limit is %s, which is under a kilobyte", limit.String())).
			with("limit", limit.String()).with("higher", strings.TrimSuffix(limit.String(), "m")+"Mi")
	}
	run, before := cluster.LastRun(status), status.LastTerminationState.Terminated
	switch {
	case runtimeOOM.MatchString(q.Facts["message"]) && q.Facts["reason"] != "Error": // that would be the program's own text
		return q.memoryLimit(pod)
	case run == nil:
		return no(q.status(pod, "no run of %s has ended", container.Name))
	case q.Facts["exit"] == "":
	case run.Reason == oomReason:
		return q.memoryLimit(pod)
	case run.ExitCode == killedExit && before != nil && before.Reason == oomReason:
		return q.memoryLimit(pod).and(q.status(pod, "the run before it was OOMKilled"))
	}
	return no(q.status(pod, "last exit %d, reason %s", run.ExitCode, cmp.Or(run.Reason, "not given")))
}

var killsItself = regexp.MustCompile(`\bexit 137\b|\bkill +-(?:9|KILL|s KILL)\b|\btimeout +-s *(?:9|KILL)\b`)

// killedAtLimit makes up for runtimes that now and then miss the kernel's notice of an OOM kill, and report a plain signal.
func killedAtLimit(q Query, pod *corev1.Pod) Result {
	container, status := q.container(pod)
	run, result := cluster.LastRun(status), q.memoryLimit(pod)
	script := strings.Join(slices.Concat(container.Command, container.Args), " ")
	switch {
	case run == nil || run.ExitCode != killedExit || run.Reason != "Error" || result.Facts["limit"] == "":
		return no(q.status(pod, "it was not killed while it had a memory limit"))
	case killsItself.MatchString(script):
		return no(q.spec(pod, "its own command can end it so: %s", killsItself.FindString(script)))
	}
	for _, replica := range q.replicasOf(pod) {
		if twin := cluster.ContainerStatus(replica, container.Name); twin != nil && health.SameRevision(replica, pod) {
			if last := cluster.LastRun(twin); last != nil && last.Reason == oomReason {
				return result.and(q.status(replica, "its replica %s was OOMKilled", replica.Name)).only(finding.Likely)
			}
		}
	}
	return result.only(finding.Possible)
}

// limitInForce gives the memory limit that binds a container, and whose it is. After a resize only the status knows.
func limitInForce(pod *corev1.Pod, container *corev1.Container) (limit resource.Quantity, of string) {
	limit = container.Resources.Limits[corev1.ResourceMemory]
	if status := cluster.ContainerStatus(pod, container.Name); !limit.IsZero() && status != nil && status.Resources != nil {
		if applied, set := status.Resources.Limits[corev1.ResourceMemory]; set {
			limit = applied
		}
	}
	if limit.IsZero() && pod.Spec.Resources != nil {
		return pod.Spec.Resources.Limits[corev1.ResourceMemory], "pod"
	}
	return limit, "container"
}

// memoryLimit answers yes with what a container may use, and what to try next.
func (q Query) memoryLimit(pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	limit, of := limitInForce(pod, container)
	if limit.IsZero() {
		return yes(q.spec(pod, "%s has no memory limit, so it was the node that ran out", container.Name))
	}
	holder := container.Name
	if of == "pod" {
		holder = "the pod as a whole"
	}
	result := yes(q.spec(pod, "%s may use %s of memory", holder, limit.String())).with("limit", limit.String()).with("limitOf", of)
	if intended, resized := q.intendedLimit(pod, container); resized && intended.Cmp(limit) > 0 {
		result.Pods = []finding.Ref{cluster.RefOf(pod)}
		return result.and(q.spec(pod, "it has less than the %s of its template", intended.String())).with("intended", intended.String())
	}
	const floor = 32 << 20 // below this the runtime itself may not fit
	result, needed := q.heapAboveLimit(result, pod, container, limit)
	higher := q.allowed(pod.Namespace, corev1.ResourceMemory, *resource.NewQuantity(max(2*limit.Value(), floor, needed), resource.BinarySI))
	if higher.Cmp(limit) <= 0 {
		return result.with("capped", higher.String())
	}
	return result.with("higher", higher.String())
}

// intendedLimit gives the memory limit in the template that made a pod.
func (q Query) intendedLimit(pod *corev1.Pod, container *corev1.Container) (resource.Quantity, bool) {
	template := cluster.Template(q.View.Get(q.View.Workload(pod)))
	if template == nil || q.superseded(pod) {
		return resource.Quantity{}, false
	}
	own := cmp.Or(cluster.Container(&template.Spec, container.Name), &corev1.Container{})
	limit, set := own.Resources.Limits[corev1.ResourceMemory]
	return limit, set
}
