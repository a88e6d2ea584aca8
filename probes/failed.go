package probes

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("evicted-for-storage", "The kubelet evicted the pod for passing its own disk limit. Sets limit, higher, limitPath.", evictedForStorage)
	register("evicted-by-node", "The kubelet evicted or refused the pod because of the node's state. Suspects the node.", evictedByNode)
}

// A failure that is not repeated is history after staleAfter.
const staleAfter = 24 * time.Hour

// eviction gives the kubelet's reason for evicting a pod. One whose containers exit 0 on the signal
// may end as Succeeded, with only an event to tell.
func (q Query) eviction(pod *corev1.Pod) string {
	if pod.Status.Reason == "Evicted" {
		return cmp.Or(pod.Status.Message, pod.Status.Reason)
	}
	if event := q.latestEvent(pod, "Evicted"); event != nil && pod.Spec.RestartPolicy == corev1.RestartPolicyAlways {
		return event.Message
	}
	return ""
}

func podFailed(q Query, pod *corev1.Pod) Result {
	owner, owned := cluster.Controller(pod)
	job, _ := q.View.Get(owner).(*batchv1.Job)
	if job != nil && q.madeUpFor(job) || owned && q.superseded(pod) {
		return no(q.status(pod, "it has been replaced"))
	}
	ended := troubleSince(pod)
	result := yes(q.status(pod, "the pod failed: %s %s", pod.Status.Reason, pod.Status.Message)).with("reason", pod.Status.Reason).with("message", pod.Status.Message)
	status := statusWhere(pod, func(status *corev1.ContainerStatus) bool {
		return status.State.Terminated != nil && status.State.Terminated.ExitCode != 0
	})
	if eviction := q.eviction(pod); eviction != "" {
		result = yes(q.status(pod, "evicted: %s", eviction)).with("reason", "Evicted").with("message", eviction).showing("Evicted")
	} else if owned && owner.Kind != cluster.Jobs.Name && owner.APIVersion == "" && slices.ContainsFunc(q.replicasOf(pod), cluster.Ready) {
		return no(q.status(pod, "it has been replaced"))
	} else if status != nil && pod.Status.Reason == "" {
		result, ended = q.describeRun(pod, status), status.State.Terminated.FinishedAt.Time
	}
	// A replaced pod is old news much sooner than a Job's work that was never done.
	retrying := job != nil && cluster.JobFailure(job) == nil && job.Status.Failed <= 1 && slices.ContainsFunc(q.replicasOf(pod), cluster.Ready)
	if retrying || q.View.Elapsed(ended, staleAfter) || owned && job == nil && q.View.Elapsed(ended, time.Hour) {
		result = result.rated(finding.Info)
	}
	return result.since(ended)
}

var storageLimit = regexp.MustCompile(`ephemeral local storage usage exceeds the total limit of containers (\S+?)\.?\s*$|` +
	`Container (\S+) exceeded its local ephemeral storage limit "([^"]+)"|Usage of EmptyDir volume "([^"]+)" exceeds the limit "([^"]+)"`)

func evictedForStorage(q Query, pod *corev1.Pod) Result {
	groups := storageLimit.FindStringSubmatch(q.Facts["message"])
	if groups == nil {
		return no(q.status(pod, "it passed no disk limit of its own"))
	}
	name := cmp.Or(groups[2], first(pod.Spec.Containers, func(c corev1.Container) bool { return !c.Resources.Limits.StorageEphemeral().IsZero() }).Name)
	result := yes().with("container", name).with("limitPath", `container.resources.limits["ephemeral-storage"]`)
	if groups[4] != "" {
		result = result.with("limitPath", "pod.volumes[name="+groups[4]+"].emptyDir.sizeLimit")
	}
	if limit, err := resource.ParseQuantity(cmp.Or(groups[1], groups[3], groups[5])); err == nil {
		result = result.with("limit", limit.String()).with("higher", resource.NewQuantity(2*limit.Value(), resource.BinarySI).String())
	}
	return result
}

func evictedByNode(q Query, pod *corev1.Pod) Result {
	byNode := slices.Contains([]string{"Evicted", "Shutdown", "NodeShutdown", "Terminated", "NodeLost", "Preempting"}, q.Facts["reason"])
	result := answer(byNode).aside(q.status(pod, "reason: %s", cmp.Or(q.Facts["reason"], "none"))).suspecting(cluster.Nodes.Ref("", pod.Spec.NodeName))
	if _, owned := cluster.Controller(pod); !owned {
		return result.with("irreplaceable", pod.Name)
	}
	return result
}
