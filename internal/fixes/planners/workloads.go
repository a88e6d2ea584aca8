package planners

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/plan"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/text/shell"
)

// rollsOut says why ref is not a workload with revisions that can roll now.
func rollsOut(view *cluster.View, ref finding.Ref) error {
	if !plan.KeepsPodsRunning(ref) || cluster.ReplicaSets.Is(ref) {
		return fmt.Errorf("a %s has no rollouts", ref.Kind)
	}
	object, err := find(view, ref)
	if deployment, ok := object.(*appsv1.Deployment); ok && deployment.Spec.Paused {
		return fmt.Errorf("%s is paused", ref.Short())
	}
	return err
}

func revisionToRestore(view *cluster.View, action finding.Action) (cluster.Revision, error) {
	if err := rollsOut(view, action.Target); err != nil {
		return cluster.Revision{}, err
	}
	for i, revision := range view.History(action.Target) {
		if i > 0 && (action.Revision == 0 || action.Revision == revision.Number) {
			return revision, nil
		}
	}
	if action.Revision != 0 {
		return cluster.Revision{}, fmt.Errorf("%s has no earlier revision %d", action.Target.Short(), action.Revision)
	}
	return cluster.Revision{}, fmt.Errorf("%s has no earlier revision", action.Target.Short())
}

func offerRollBack(view *cluster.View, fix *finding.Fix) error {
	revision, err := revisionToRestore(view, fix.Action)
	if err != nil {
		describe(fix, finding.RestartsPods, undoable, "Roll back "+fix.Action.Target.Name)
		return err
	}
	fix.Action.Revision = revision.Number
	describe(fix, finding.RestartsPods, undoable, fmt.Sprintf("Roll %s back to revision %d", fix.Action.Target.Name, revision.Number))
	return nil
}

func planRollBack(ctx context.Context, p *plan.Plan) error {
	revision, err := revisionToRestore(p.View, p.Action)
	if err != nil {
		return err
	}
	record, err := p.Read(ctx, revision.Ref)
	if err != nil {
		return err
	}
	template := fieldpath.Keys("data", "spec", "template").Map(record.Object)
	if cluster.ReplicaSets.Is(revision.Ref) {
		template = plan.TemplatePath(revision.Ref).Map(record.Object)
		unstructured.RemoveNestedField(template, "metadata", "labels", appsv1.DefaultDeploymentUniqueLabelKey)
	}
	delete(template, "$patch")
	s, err := p.Change(ctx, p.Target, func(object map[string]any) error {
		if cluster.Deployments.Is(p.Target) {
			restoreAnnotations(&unstructured.Unstructured{Object: object}, record)
		}
		return plan.TemplatePath(p.Target).Set(object, template)
	})
	if err != nil {
		return err
	}
	s.Command = p.Kubectl(p.Target, "rollout", "undo", shell.Argument(p.Target), fmt.Sprint("--to-revision=", revision.Number))
	if why := health.Against(p.View, p.Target, revision); why != "" {
		p.Warn("Revision %d may not work: %s.", revision.Number, why)
	}
	if current := p.View.History(p.Target)[0]; health.Works(p.View, p.Target, current) {
		p.Warn("The current revision, %d, has a healthy pod.", current.Number)
	}
	return nil
}

// bookkeeping are the annotations of a Deployment that kubectl rollout undo leaves as they are.
var bookkeeping = []string{
	corev1.LastAppliedConfigAnnotation, appsv1.DeprecatedRollbackTo,
	"deployment.kubernetes.io/revision", "deployment.kubernetes.io/revision-history",
	"deployment.kubernetes.io/desired-replicas", "deployment.kubernetes.io/max-replicas",
}

// restoreAnnotations gives a Deployment the annotations that one of its ReplicaSets copied from it, such as its change-cause.
func restoreAnnotations(deployment, set *unstructured.Unstructured) {
	restored, current := map[string]string{}, deployment.GetAnnotations()
	maps.Copy(restored, set.GetAnnotations())
	for _, key := range bookkeeping {
		delete(restored, key)
		if value, ok := current[key]; ok {
			restored[key] = value
		}
	}
	if !maps.Equal(restored, current) {
		deployment.SetAnnotations(restored)
	}
}

func offerRestart(view *cluster.View, fix *finding.Fix) error {
	describe(fix, finding.RestartsPods, final, "Restart "+fix.Action.Target.Name)
	return rollsOut(view, fix.Action.Target)
}

func planRestart(ctx context.Context, p *plan.Plan) error {
	s, err := markRestart(ctx, p, p.Target)
	if err == nil {
		s.Final = true // taking the mark off would only restart the pods again
	}
	return err
}

func markRestart(ctx context.Context, p *plan.Plan, workload finding.Ref) (*plan.Step, error) {
	path := plan.TemplatePath(workload).Key("metadata", "annotations", "kubectl.kubernetes.io/restartedAt")
	now := p.View.Now().UTC().Format(time.RFC3339)
	s, err := p.Change(ctx, workload, func(object map[string]any) error { return path.Set(object, now) })
	if err == nil {
		s.Command = p.Kubectl(workload, "rollout", "restart", shell.Argument(workload))
	}
	return s, err
}

func offerScale(view *cluster.View, fix *finding.Fix) error {
	target := fix.Action.Target
	replicas, _ := cluster.ReplicasOf(view.Get(target))
	input := finding.Input{Name: "replicas", Type: finding.Integer, Help: fmt.Sprintf("how many pods to run; now %d", replicas.Wanted)}
	if replicas.Wanted == 0 {
		input.Default = "1"
	}
	risk, title := finding.Safe, "Scale "+target.Name
	if wanted, err := strconv.Atoi(ask(fix, input)); err == nil {
		title += fmt.Sprint(" to ", wanted)
		if wanted < int(replicas.Wanted) {
			risk = finding.RestartsPods
		}
	}
	describe(fix, risk, undoable, title)
	if !plan.KeepsPodsRunning(target) || cluster.DaemonSets.Is(target) {
		return fmt.Errorf("a %s has no replica count", target.Kind)
	}
	return exists(view, target)
}

func planScale(ctx context.Context, p *plan.Plan) error {
	wanted, err := p.Inputs.Integer("replicas")
	if err != nil {
		return err
	}
	if replicas, _ := cluster.ReplicasOf(p.View.Get(p.Target)); wanted < int64(replicas.Wanted) {
		p.Warn("This stops %d of %s.", int64(replicas.Wanted)-wanted, phrase.Count(replicas.Wanted, "pod"))
	}
	return p.Set(ctx, plan.ReplicasPath, wanted, "scale", shell.Argument(p.Target), fmt.Sprint("--replicas=", wanted))
}

// mutableTemplate gives a workload's pod template, or says why it cannot be changed.
func mutableTemplate(view *cluster.View, ref finding.Ref) (*corev1.PodTemplateSpec, error) {
	object, err := find(view, ref)
	if err != nil {
		return nil, err
	}
	template := cluster.Template(object)
	switch {
	case cluster.Jobs.Is(ref), cluster.Pods.Is(ref), operated(view, object):
		return nil, byHand(view, object, "the spec")
	case template == nil:
		return nil, fmt.Errorf("%s has no pod template", ref.Short())
	}
	return template, nil
}

// templateRisk rates a change of a workload's pod template.
func templateRisk(ref finding.Ref) finding.Risk {
	if cluster.CronJobs.Is(ref) {
		return finding.Safe
	}
	return finding.RestartsPods
}
