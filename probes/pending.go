package probes

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("scheduling-gated", "A scheduling gate holds the pod back.", schedulingGated).
		sets("gate", "the first gate's name")
	register("never-considered", "No scheduler has looked at the pod. Suspects the node where the default one last ran.", neverConsidered).
		sets("scheduler", "the scheduler that it names, if that is not the default").
		sets("home", "the node where the default scheduler last ran").
		tells("other", "It names another scheduler").
		tells("passed-over", "The default scheduler runs, and passes it over").
		tells("default", "It waits for the default scheduler")
}

func schedulerMessage(q Query, pod *corev1.Pod) string {
	if condition := cluster.PodCondition(pod, corev1.PodScheduled); condition != nil && condition.Message != "" {
		return condition.Message
	}
	if event := q.latestEvent(pod, "FailedScheduling"); event != nil {
		return event.Message
	}
	return ""
}

func podPending(q Query, pod *corev1.Pod) Result {
	created, message := pod.CreationTimestamp.Time, schedulerMessage(q, pod)
	allowed := 20 * time.Second
	switch {
	case len(pod.Spec.SchedulingGates) > 0:
		message = cmp.Or(message, "it has scheduling gates")
	case q.latestEvent(pod, vendors.Scheduling().Autoscalers.OrderedEvents...) != nil && nodeUnprovided(q, pod).Answer != Yes:
		allowed = 10 * time.Minute
	case message != "":
		allowed = 0
	}
	if !q.View.Elapsed(created, allowed) {
		return no(q.status(pod, "it is still being placed"))
	}
	return yes(q.status(pod, "%s", cmp.Or(message, "no scheduler has said anything about it"))).with("message", message).since(created)
}

func schedulingGated(q Query, pod *corev1.Pod) Result {
	if len(pod.Spec.SchedulingGates) == 0 {
		return no(q.spec(pod, "it has no scheduling gate"))
	}
	gate := pod.Spec.SchedulingGates[0].Name
	return yes(q.spec(pod, "schedulingGates: %s", gate)).with("gate", gate)
}

func neverConsidered(q Query, pod *corev1.Pod) Result {
	if q.Facts["message"] != "" || cluster.PodCondition(pod, corev1.PodScheduled) != nil {
		return no(q.status(pod, "the scheduler has looked at it"))
	}
	if name := pod.Spec.SchedulerName; name != "" && name != corev1.DefaultSchedulerName {
		return yes(q.spec(pod, "it waits for a scheduler named %s", name)).as("other").with("scheduler", name)
	}
	result := yes(q.spec(pod, "it waits for the default scheduler")).as("default")
	switch renewed, known := q.schedulerHeartbeat(); {
	case !known:
		result = result.only(finding.Likely)
	case !q.View.Elapsed(renewed, 45*time.Second) && renewed.After(pod.CreationTimestamp.Add(10*time.Second)):
		return result.as("passed-over").and(q.listing(cluster.Leases.Kind, systemNamespace, "the scheduler still renews its Lease"))
	}
	if node, evidence := q.lastHomeOf("kube-scheduler"); node != "" {
		result = result.and(evidence).with("home", node).suspecting(cluster.Nodes.Ref("", node))
	}
	return result
}

// schedulerHeartbeat is when the default scheduler last renewed its Lease.
func (q Query) schedulerHeartbeat() (time.Time, bool) {
	lease, ok := cluster.Leases.Get(q.View, systemNamespace, "kube-scheduler")
	if !ok || lease.Spec.RenewTime == nil {
		return time.Time{}, false
	}
	return lease.Spec.RenewTime.Time, true
}
