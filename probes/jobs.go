package probes

import (
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
)

func init() {
	register("job-gave-up", "The pod's Job has failed. Suspects the Job.", jobGaveUp, "is")
	register("job-failed", "The Job has failed, and no later run has succeeded. Suspects its pods. Sets reason, message, deadline.", jobFailed)
}

// madeUpFor reports whether a Job, a rerun of it or a later run of its CronJob did its work after all.
func (q Query) madeUpFor(job *batchv1.Job) bool {
	if cluster.JobSucceeded(job) || job.DeletionTimestamp != nil {
		return true
	}
	owner, owned := cluster.Controller(job)
	if cron, ok := q.View.Get(owner).(*batchv1.CronJob); ok && cron.Status.LastSuccessfulTime != nil {
		if failure := cluster.JobFailure(job); failure != nil && cron.Status.LastSuccessfulTime.After(failure.LastTransitionTime.Time) {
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
	return answer(len(q.Params.Is) == 0 || slices.Contains(q.Params.Is, failure.Reason), q.status(job, "%s: %s", failure.Reason, failure.Message)).suspecting(owner)
}

func jobFailed(q Query, job *batchv1.Job) Result {
	failure := cluster.JobFailure(job)
	if failure == nil || q.madeUpFor(job) {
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
