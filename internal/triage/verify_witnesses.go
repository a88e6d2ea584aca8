package triage

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes"
	"github.com/podmend/podmend/internal/fixes/plan"
	"github.com/podmend/podmend/internal/text/phrase"
)

// A finding also goes away when what had it is deleted or stopped. So recovery takes witnesses:
// workloads that are still meant to run, and that run with the change.

// faultAtHand gives the finding that a general action, such as an edit, is presumably meant to mend.
func faultAtHand(repair Repair) finding.Finding {
	view, watched := repair.Before.View, repair.Entry.Watch
	failsHere := func(ref finding.Ref) bool {
		pod, ok := view.Get(ref).(*corev1.Pod)
		return ok && health.Failing(view, pod) && slices.Contains(watched, view.Workload(pod))
	}
	for _, f := range repair.Before.Findings {
		// A node is cordoned or drained to get away from its fault, not to mend it.
		aimedAt := slices.Contains(watched, f.Subject) && !cluster.Nodes.Is(f.Subject)
		if f.Severity != finding.Info && !slices.Contains(byDesign, f.Cause) && (aimedAt || slices.ContainsFunc(reach(f), failsHere)) {
			return f
		}
	}
	return finding.Finding{}
}

// shouldRun reports whether ref is a workload that has pods to run once the repair is made.
func (v *verifier) shouldRun(ref finding.Ref) bool {
	before := v.Before.View
	if wanted, scaled := v.scaledTo(ref); scaled {
		return wanted > 0
	}
	object := before.Get(ref)
	if v.didTo(ref, plan.Delete, plan.Evict) || object != nil && object.GetDeletionTimestamp() != nil {
		return false
	}
	switch object := object.(type) {
	case *corev1.Pod:
		return before.Workload(object) == ref && !cluster.Finished(object)
	case *batchv1.CronJob:
		return true
	case *batchv1.Job:
		return slices.Contains(v.Entry.Watch, ref)
	}
	if replicas, counted := cluster.ReplicasOf(object); counted {
		// A DaemonSet that no node matches is waiting for this very change.
		return replicas.Wanted > 0 || cluster.DaemonSets.Is(ref) && v.didTo(ref, plan.Change)
	}
	return cluster.Custom(ref) && len(before.PodsOf(ref)) > 0 || cluster.Jobs.Is(ref) && v.didTo(ref, plan.Create)
}

func (v *verifier) didTo(ref finding.Ref, verbs ...plan.Verb) bool {
	return slices.ContainsFunc(v.Entry.Steps, func(step fixes.Step) bool { return step.Target == ref && slices.Contains(verbs, step.Verb) })
}

// scaledTo gives the replica count that the repair set, if it set one.
func (v *verifier) scaledTo(ref finding.Ref) (wanted int64, scaled bool) {
	for _, step := range v.Entry.Steps {
		if step.Target == ref && plan.KeepsPodsRunning(ref) && step.Changes.Touch(plan.ReplicasPath) {
			written := map[string]any{}
			for i := range step.Changes {
				_ = step.Changes[i : i+1].Apply(written) // a change within a list finds none here, and is not the count
			}
			wanted, scaled = plan.ReplicasPath.Get(written).(int64)
		}
	}
	return wanted, scaled
}

// touched reports whether the repair must make a workload or object well, whatever was wrong with it before.
// The fix of one finding does not answer for the older faults of another reader of its ConfigMap.
func (v *verifier) touched(ref finding.Ref) bool {
	onlyReads := slices.Contains(v.readers, ref) && !v.didTo(ref, plan.Change)
	return slices.Contains(v.Entry.Watch, ref) && (!onlyReads || v.Entry.Finding == "")
}

// weighAbsences holds it against the repair when what it was for has been deleted or stopped by someone else.
func (v *verifier) weighAbsences(s *assessment, view *cluster.View) {
	var bystanders []string
	for _, ref := range v.scope {
		central, witness := ref == v.Finding.Subject || v.touched(ref), slices.Contains(v.witnesses, ref)
		how := ""
		if witness || central && v.mustStay(ref) {
			how = v.absence(view, ref)
		}
		switch {
		case how == "":
		case central:
			s.remain("%s %s, which proves nothing", ref.Short(), how)
		default:
			bystanders = append(bystanders, ref.Short()+" "+how)
		}
	}
	// Of the many workloads that a node's fault reaches, some may go for reasons of their own.
	if len(bystanders) > 0 && len(bystanders) == len(v.witnesses) {
		s.remain("%s, which proves nothing", phrase.Few(bystanders))
	} else {
		s.aside = append(s.aside, bystanders...)
	}
}

// mustStay reports whether an object that runs no pods was meant to outlast the repair. By hand, to delete it may be the repair.
func (v *verifier) mustStay(ref finding.Ref) bool {
	before := v.Before.View.Get(ref)
	return before != nil && before.GetDeletionTimestamp() == nil && cluster.Template(before) == nil && v.didTo(ref, plan.Change)
}

// absence says how an object has been taken out of the test, or gives "".
func (v *verifier) absence(view *cluster.View, ref finding.Ref) string {
	object := view.Get(ref)
	if job, ok := object.(*batchv1.Job); ok && (cluster.JobSucceeded(job) || job.Spec.TTLSecondsAfterFinished != nil) {
		v.mayGo[ref] = true
	}
	replicas, counted := cluster.ReplicasOf(object)
	switch {
	case v.mayGo[ref], cluster.Pods.Is(ref) && v.Entry.ID == "": // a bare pod is mended by making another
		return ""
	case object == nil && cluster.Custom(ref) && !view.Absent(ref):
		if len(view.PodsOf(ref)) == 0 && len(v.Before.View.PodsOf(ref)) > 0 {
			return "has no pods"
		}
	case object == nil && v.Before.View.Get(ref) == nil:
		return "is not there"
	case object == nil || object.GetDeletionTimestamp() != nil:
		return "was deleted meanwhile"
	case paused(object) && !paused(v.Before.View.Get(ref)):
		return "is suspended"
	case counted && replicas.Wanted == 0 && cluster.DaemonSets.Is(ref):
		return "runs on no node"
	case counted && replicas.Wanted == 0:
		return "is scaled to zero"
	}
	return ""
}

func paused(object cluster.Object) bool {
	resource, ok := object.(*cluster.Resource)
	return ok && resource.Health.State == custom.Paused
}

// unread lists the readers of a changed ConfigMap that have no pod, or one that has not started since.
func (v *verifier) unread(view *cluster.View) []finding.Ref {
	stale := func(pod *corev1.Pod) bool {
		return !cluster.Finished(pod) && !v.isNew(pod) && cluster.ColumnsOf(pod).Restarts == v.restartsBefore(pod) && v.hadStarted(pod)
	}
	return slices.DeleteFunc(slices.Clone(v.readers), func(reader finding.Ref) bool {
		if cluster.CronJobs.Is(reader) {
			return v.ranSince(view, reader)
		}
		return !slices.ContainsFunc(view.PodsOf(reader), stale)
	})
}

// hadStarted reports whether a pod's containers had read their settings before the repair.
func (v *verifier) hadStarted(pod *corev1.Pod) bool {
	old, ok := v.Before.View.Get(cluster.RefOf(pod)).(*corev1.Pod)
	return ok && old.Status.Phase != corev1.PodPending
}

func (v *verifier) restartsBefore(pod *corev1.Pod) int {
	if old, ok := v.Before.View.Get(cluster.RefOf(pod)).(*corev1.Pod); ok {
		return cluster.ColumnsOf(old).Restarts
	}
	return 0
}

// conclude ends a verification in which all has been well for long enough.
func (v *verifier) conclude(verdict *Verdict) {
	verdict.Outcome = Unverified
	var unread []string
	for _, reader := range verdict.Unread {
		unread = append(unread, reader.Short())
	}
	notRead := fmt.Sprintf("Not started again since the change, and so perhaps still on the old values: %s.", phrase.Few(unread))
	wanted, scaled := v.scaledTo(v.Finding.Subject)
	switch {
	case scaled && wanted == 0:
		verdict.Lessons = []string{v.Finding.Subject.Short() + " is scaled to zero, which hides the fault and does not mend it."}
	case v.Finding.ID == "" && len(v.witnesses) == 0:
		verdict.Lessons = []string{"No workload that podmend can watch runs with this change."}
	case v.Finding.ID == "" && len(unread) > 0:
		verdict.Lessons = []string{notRead}
	default:
		verdict.Outcome = Recovered
		if len(unread) > 0 {
			verdict.Aside = append(verdict.Aside, notRead)
		}
	}
}
