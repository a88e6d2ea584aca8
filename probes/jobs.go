package probes

import (
	"cmp"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("job-gave-up", "The pod's Job has failed. Suspects the Job.", jobGaveUp, "is")
	register("job-failed", "The Job has failed, and no later run has succeeded. Suspects its pods.", jobFailed).
		sets("reason", "the controller's reason").
		sets("message", "its message").
		sets("deadline", "the Job's activeDeadlineSeconds").
		tells("deadline", "It ran out of time").
		tells("policy", "Its podFailurePolicy ended it").
		tells("tries", "Its pods failed too often")
}

// madeUpFor reports whether a Job, a rerun of it, or a later run of its CronJob or Helm release did its work after all.
func (q Query) madeUpFor(job *batchv1.Job) bool {
	if cluster.JobSucceeded(job) || job.DeletionTimestamp != nil || q.outlivedByRelease(job) {
		return true
	}
	owner, owned := cluster.Controller(job)
	if cron, ok := q.View.Get(owner).(*batchv1.CronJob); ok && cron.Status.LastSuccessfulTime != nil {
		failure := cluster.JobFailure(job)
		if failure != nil && cron.Status.LastSuccessfulTime.After(failure.LastTransitionTime.Time) {
			return true
		}
	}
	return slices.ContainsFunc(cluster.Jobs.In(q.View, job.Namespace), func(later *batchv1.Job) bool {
		if later.Annotations[cluster.RerunAnnotation] == job.Name && job.CreationTimestamp.Before(&later.CreationTimestamp) {
			return q.madeUpFor(later) // the rerun may itself have been run again
		}
		sibling, _ := cluster.Controller(later)
		repeats := owned && sibling == owner || later.Annotations[cluster.RerunAnnotation] == job.Name
		return repeats && !later.CreationTimestamp.Before(&job.CreationTimestamp) && cluster.JobSucceeded(later)
	})
}

func jobGaveUp(q Query, pod *corev1.Pod) Result {
	owner, _ := cluster.Controller(pod)
	job, ok := q.View.Get(owner).(*batchv1.Job)
	if !ok || cluster.JobFailure(job) == nil {
		return no(q.status(pod, "it belongs to no Job that has failed"))
	}
	failure := cluster.JobFailure(job)
	asked := len(q.Params.Is) == 0 || slices.Contains(q.Params.Is, failure.Reason)
	return answer(asked, q.status(job, "%s: %s", failure.Reason, failure.Message)).suspecting(owner)
}

func jobFailed(q Query, job *batchv1.Job) Result {
	failure := cluster.JobFailure(job)
	if failure == nil || q.madeUpFor(job) {
		return no()
	}
	pods := refsOf(filter(q.View.PodsOf(cluster.RefOf(job)), func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodFailed }))
	result := yes(q.status(job, "%s: %s", failure.Reason, failure.Message)).with("reason", failure.Reason).with("message", failure.Message).
		since(failure.LastTransitionTime.Time).showing("Failed").suspecting(pods...)
	switch result = result.as("tries"); failure.Reason {
	case batchv1.JobReasonDeadlineExceeded:
		result = result.as("deadline")
	case batchv1.JobReasonPodFailurePolicy:
		result = result.as("policy")
	}
	if deadline := job.Spec.ActiveDeadlineSeconds; deadline != nil {
		result = result.with("deadline", strconv.FormatInt(*deadline, 10))
	}
	if q.View.Elapsed(failure.LastTransitionTime.Time, staleAfter) {
		return result.rated(finding.Info)
	}
	return result
}

// earlyFailures is how often a Job may fail and try again before that is worth a look.
const earlyFailures = 2

// retriesEarly reports whether a pod's failure is among a Job's first, with tries left.
func retriesEarly(job *batchv1.Job, pod *corev1.Pod) bool {
	if cluster.JobFailure(job) != nil {
		return false
	}
	if perIndex := job.Spec.BackoffLimitPerIndex; perIndex != nil {
		before, _ := strconv.Atoi(pod.Annotations[batchv1.JobIndexFailureCountAnnotation])
		return before < min(earlyFailures, int(*perIndex))
	}
	const defaultBackoffLimit = 6
	return max(job.Status.Failed, 1) <= min(earlyFailures, ptr.Deref(job.Spec.BackoffLimit, defaultBackoffLimit))
}

// ignoresFailureOf applies a Job's podFailurePolicy, whose first rule that matches counts.
func ignoresFailureOf(job *batchv1.Job, pod *corev1.Pod) bool {
	if job.Spec.PodFailurePolicy == nil {
		return false
	}
	rule := first(job.Spec.PodFailurePolicy.Rules, func(rule batchv1.PodFailurePolicyRule) bool {
		if rule.OnExitCodes != nil {
			return statusWhere(pod, func(status *corev1.ContainerStatus) bool { return exitMatches(rule.OnExitCodes, status) }) != nil
		}
		return slices.ContainsFunc(rule.OnPodConditions, func(wanted batchv1.PodFailurePolicyOnPodConditionsPattern) bool {
			condition := cluster.PodCondition(pod, wanted.Type)
			return condition != nil && condition.Status == cmp.Or(wanted.Status, corev1.ConditionTrue)
		})
	})
	return rule.Action == batchv1.PodFailurePolicyActionIgnore
}

func exitMatches(wanted *batchv1.PodFailurePolicyOnExitCodesRequirement, status *corev1.ContainerStatus) bool {
	run := status.State.Terminated
	if run == nil || run.ExitCode == 0 || ptr.Deref(wanted.ContainerName, status.Name) != status.Name {
		return false
	}
	return slices.Contains(wanted.Values, run.ExitCode) == (wanted.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn)
}
