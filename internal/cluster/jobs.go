package cluster

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

// RerunAnnotation is on a Job that podmend ran again, and names the Job that it repeats.
const RerunAnnotation = "podmend.io/rerun-of"

// JobFailure gives the condition by which a Job has failed, or nil. Its last pods may still be stopping.
func JobFailure(job *batchv1.Job) *batchv1.JobCondition {
	return jobCondition(job, batchv1.JobFailed, batchv1.JobFailureTarget)
}

// JobSucceeded reports whether a Job has done its work. Its last pods may still be stopping.
func JobSucceeded(job *batchv1.Job) bool {
	return jobCondition(job, batchv1.JobComplete, batchv1.JobSuccessCriteriaMet) != nil
}

func jobCondition(job *batchv1.Job, kinds ...batchv1.JobConditionType) *batchv1.JobCondition {
	for i := range job.Status.Conditions {
		if condition := &job.Status.Conditions[i]; condition.Status == corev1.ConditionTrue && slices.Contains(kinds, condition.Type) {
			return condition
		}
	}
	return nil
}
