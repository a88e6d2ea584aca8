package plan

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/text/shell"
)

// TemplatePath is where an object of this kind keeps its pod's metadata and spec.
func TemplatePath(ref finding.Ref) fieldpath.Path {
	switch ref.Kind {
	case cluster.Pods.Name:
		return nil
	case cluster.CronJobs.Name:
		return fieldpath.Keys("spec", "jobTemplate", "spec", "template")
	}
	return fieldpath.Keys("spec", "template")
}

// KeepsPodsRunning reports whether ref is a workload that replaces a pod that is deleted.
func KeepsPodsRunning(ref finding.Ref) bool {
	kinds := []string{cluster.Deployments.Name, cluster.DaemonSets.Name, cluster.StatefulSets.Name, cluster.ReplicaSets.Name}
	return ref.APIVersion == "" && slices.Contains(kinds, ref.Kind)
}

// Rolls reports whether the changes call for new pods.
func Rolls(ref finding.Ref, changes fieldpath.Changes) bool {
	return KeepsPodsRunning(ref) && changes.Touch(TemplatePath(ref))
}

// FollowRollout notes what a step sets rolling, and deletes the pods that their controller will not replace.
func (p *Plan) FollowRollout(s *Step) {
	if s.Verb != Change {
		return
	}
	p.Watch(s.Target)
	p.followReaders(s)
	if cluster.CronJobs.Is(s.Target) && s.Changes.Touch(TemplatePath(s.Target)) {
		p.Warn("Only the next Jobs of %s get the change.", s.Target.Short())
		p.deleteStuckJobs(s.Target)
	}
	if !Rolls(s.Target, s.Changes) && !p.resumes(s) {
		return
	}
	pods := p.outdatedPods(s)
	strategy := fieldpath.Keys("spec", "updateStrategy")
	onDelete := strategy.Key("type").Text(s.After.Object) == string(appsv1.OnDeleteStatefulSetStrategyType)
	switch {
	case fieldpath.Keys("spec", "paused").Get(s.After.Object) == true:
		resume := p.Kubectl(s.Target, "rollout", "resume", shell.Argument(s.Target))
		p.Warn("%s is paused: no pod changes until you run `%s`.", s.Target.Short(), resume)
	case cluster.ReplicaSets.Is(s.Target) || onDelete:
		deleted := p.deleteFailing(s.Target, pods)
		p.Warn("%s replaces a pod only when it is deleted. podmend deletes %s; the other %d keep the old template until you delete them.",
			s.Target.Short(), phrase.Count(deleted, "failing pod"), len(pods)-deleted)
	case cluster.StatefulSets.Is(s.Target):
		if partition, _ := strategy.Key("rollingUpdate", "partition").Get(s.After.Object).(int64); partition > 0 {
			p.Warn("%s has partition %d: pods with a lower ordinal keep the old template.", s.Target.Short(), partition)
			pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return Ordinal(s.Target, pod) < partition })
		}
		p.Restarts(pods...)
		if deleted := p.deleteFailing(s.Target, pods); deleted > 0 {
			p.Warn("A StatefulSet waits for ever on a pod that is not ready, so podmend also deletes %s. Claims are kept.",
				phrase.Count(deleted, "failing pod"))
		}
	default:
		p.Restarts(pods...)
		if fieldpath.Keys("spec", "strategy", "type").Text(s.After.Object) == string(appsv1.RecreateDeploymentStrategyType) {
			p.Warn("%s stops all its pods before it starts new ones.", s.Target.Short())
		}
	}
}

// resumes reports whether a step changes the pace of a Deployment's rollout that is under way.
func (p *Plan) resumes(s *Step) bool {
	paced := s.Changes.Touch(fieldpath.Keys("spec", "strategy")) || s.Changes.Touch(fieldpath.Keys("spec", "paused"))
	return cluster.Deployments.Is(s.Target) && paced && len(p.View.History(s.Target)) > 1 && len(p.outdatedPods(s)) > 0
}

// outdatedPods leaves out the pods of an earlier revision that the step returns to: they stay.
func (p *Plan) outdatedPods(s *Step) []*corev1.Pod {
	pods := slices.Clone(p.View.PodsOf(s.Target))
	wanted, err := FromUnstructured[corev1.PodTemplateSpec](TemplatePath(s.Target).Get(s.After.Object))
	if err != nil {
		return pods
	}
	if revision, ok := p.View.RevisionOf(s.Target, &wanted); ok {
		return slices.DeleteFunc(pods, revision.Made)
	}
	return pods
}

// Ordinal is the number at the end of the name of a StatefulSet's pod.
func Ordinal(set finding.Ref, pod *corev1.Pod) int64 {
	var n int64
	_, _ = fmt.Sscanf(pod.Name, set.Name+"-%d", &n)
	return n
}

func (p *Plan) deleteFailing(workload finding.Ref, pods []*corev1.Pod) (deleted int) {
	for _, pod := range pods {
		if pod.DeletionTimestamp == nil && health.Failing(p.View, pod) {
			p.Remove(Delete, pod).Serves = workload
			deleted++
		}
	}
	return deleted
}

// deleteStuckJobs deletes the Jobs that cannot even start. They never end, and can block the next run.
func (p *Plan) deleteStuckJobs(cronJob finding.Ref) {
	started := func(pod *corev1.Pod) bool {
		isRunning := func(status corev1.ContainerStatus) bool { return status.State.Running != nil }
		return pod.Status.Phase != corev1.PodPending || slices.ContainsFunc(pod.Status.InitContainerStatuses, isRunning)
	}
	for _, job := range cluster.Jobs.OwnedBy(p.View, cronJob) {
		pods := p.View.PodsOf(cluster.RefOf(job))
		refused := len(job.Status.Conditions) == 0 && job.Status.Active+job.Status.Succeeded+job.Status.Failed == 0 &&
			slices.ContainsFunc(p.View.EventsOf(job), func(event *corev1.Event) bool { return event.Reason == "FailedCreate" })
		if (len(pods) > 0 || refused) && job.DeletionTimestamp == nil && !slices.ContainsFunc(pods, started) {
			p.Add(&Step{Operation: Operation{Verb: Delete, Target: cluster.RefOf(job), UID: job.UID, Serves: cronJob}})
			p.Restarts(pods...)
			p.Warn("Job %s has not been able to start and keeps the old template, so podmend deletes it.", job.Name)
		}
	}
}

// RestartPods deletes a controller's pods so that it reads its settings again.
func (p *Plan) RestartPods(workload finding.Ref) {
	p.Watch(workload)
	for _, pod := range p.View.PodsOf(workload) {
		if pod.DeletionTimestamp == nil && !cluster.Finished(pod) {
			p.Remove(Delete, pod).Serves = workload
		}
	}
}
