package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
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
	register("job-gave-up", "The pod's Job has failed. Suspects the Job.", jobGaveUp, "is")
	register("job-failed", "The Job has failed, and no later run has succeeded. Suspects its pods. Sets reason, message, deadline.", jobFailed)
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
	if q.View.Elapsed(ended, staleAfter) || owned && job == nil && q.View.Elapsed(ended, time.Hour) {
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

func jobCondition(job *batchv1.Job, kinds ...batchv1.JobConditionType) batchv1.JobCondition {
	return first(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Status == corev1.ConditionTrue && slices.Contains(kinds, c.Type)
	})
}

func failureOfJob(job *batchv1.Job) batchv1.JobCondition {
	return jobCondition(job, batchv1.JobFailed, batchv1.JobFailureTarget)
}

// madeUpFor reports whether a Job, or a later run of its CronJob, did its work after all.
func (q Query) madeUpFor(job *batchv1.Job) bool {
	succeeded := func(job *batchv1.Job) bool {
		return jobCondition(job, batchv1.JobComplete, batchv1.JobSuccessCriteriaMet).Type != ""
	}
	if succeeded(job) || job.DeletionTimestamp != nil {
		return true
	}
	owner, owned := cluster.Controller(job)
	if cron, ok := q.View.Get(owner).(*batchv1.CronJob); ok && cron.Status.LastSuccessfulTime != nil && cron.Status.LastSuccessfulTime.After(cmp.Or(failureOfJob(job).LastTransitionTime, job.CreationTimestamp).Time) && failureOfJob(job).Type != "" {
		return true
	}
	return slices.ContainsFunc(cluster.Jobs.In(q.View, job.Namespace), func(later *batchv1.Job) bool {
		sibling, _ := cluster.Controller(later)
		rerun := owned && sibling == owner || later.Annotations[cluster.RerunAnnotation] == job.Name
		return rerun && !later.CreationTimestamp.Before(&job.CreationTimestamp) && succeeded(later)
	})
}

func jobGaveUp(q Query, pod *corev1.Pod) Result {
	owner, _ := cluster.Controller(pod)
	job, ok := q.View.Get(owner).(*batchv1.Job)
	if !ok || failureOfJob(job).Type == "" {
		return no(q.status(pod, "it belongs to no Job that has failed"))
	}
	failure := failureOfJob(job)
	return answer(len(q.Params.Is) == 0 || slices.Contains(q.Params.Is, failure.Reason), q.status(job, "%s: %s", failure.Reason, failure.Message)).suspecting(owner)
}

func jobFailed(q Query, job *batchv1.Job) Result {
	failure := failureOfJob(job)
	if failure.Type == "" || q.madeUpFor(job) {
		return no()
	}
	pods := refsOf(filter(q.View.PodsOf(cluster.RefOf(job)), func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodFailed }))
	result := yes(q.status(job, "%s: %s", failure.Reason, failure.Message)).with("reason", failure.Reason).with("message", failure.Message).
		since(failure.LastTransitionTime.Time).showing("Failed").suspecting(pods...)
	if deadline := job.Spec.ActiveDeadlineSeconds; deadline != nil {
		result = result.with("deadline", strconv.FormatInt(*deadline, 10)).with("longer", strconv.FormatInt(max(4*(*deadline), 600), 10))
	}
	if q.View.Elapsed(failure.LastTransitionTime.Time, staleAfter) {
		return result.rated(finding.Info)
	}
	return result
}
