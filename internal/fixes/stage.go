package fixes

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/plan"
	"github.com/podmend/podmend/internal/fixes/planners"
)

// LabLabel marks a namespace that was made for a lab. Its value is the lab's id.
const LabLabel = "podmend.io/lab"

// labFix is the fix id of a Stage's writes. They stay in managedFields, since a student reads there what was changed and when.
const labFix = "lab"

// A Stage sets a lab up or takes it down. Its writes depend on one another, so they cannot be tried
// beforehand. What is confirmed instead is a namespace: on a real cluster a Stage writes nowhere else.
// Its writes are journalled as one entry, and cannot be undone.
type Stage struct {
	runner    *Runner
	title     string
	namespace finding.Ref
	// entry holds its writes so far.
	entry Entry
}

// PreviewStage asks for a Stage in a lab's namespace. The steps tell the operator what it is for.
func (r *Runner) PreviewStage(title, namespace string, steps []string) *Preview {
	preview := &Preview{
		Fix: labFix, Title: title, Context: r.options.Identity.Context, Target: cluster.Namespaces.Ref("", namespace),
		Risk: finding.Safe, Steps: steps,
	}
	if r.options.ReadOnly {
		preview.Blocked = ErrReadOnly
	}
	preview.ConfirmText = r.confirmText(preview)
	preview.sealed = &sealed{runner: r, confirmText: preview.ConfirmText, stage: &Stage{runner: r, title: title, namespace: preview.Target}}
	return preview
}

// Stage gives the Stage that was confirmed.
func (c Confirmation) Stage() (*Stage, error) {
	if c.of == nil || c.of.stage == nil {
		return nil, ErrNotConfirmed
	}
	return c.of.stage, nil
}

// Create creates objects, in order. It fails at one that exists.
func (s *Stage) Create(ctx context.Context, objects ...*unstructured.Unstructured) error {
	p := s.newPlan()
	for _, object := range objects {
		p.Create(object)
	}
	return s.run(ctx, p)
}

// Put creates the objects that do not exist and patches those that do, as kubectl patch would.
// It deletes one that says "$patch: delete".
func (s *Stage) Put(ctx context.Context, objects ...*unstructured.Unstructured) error {
	p := s.newPlan()
	for _, object := range objects {
		ref := cluster.RefOf(object)
		current, err := p.Read(ctx, ref)
		switch deletes := object.Object["$patch"] == "delete"; {
		case apierrors.IsNotFound(err) && !deletes:
			p.Create(object)
			continue
		case err != nil:
		case deletes:
			p.Add(&plan.Step{Operation: plan.Operation{Verb: plan.Delete, Target: ref, UID: current.GetUID()}})
		default:
			p.Action = finding.Action{Planner: "patch", Target: ref, Object: plan.ToJSON(object.Object)}
			err = planners.Plan(ctx, p)
		}
		if err != nil {
			return err
		}
	}
	return s.run(ctx, p)
}

// TearDown deletes the lab's namespace, if it bears LabLabel, with all that is in it. It first takes
// off the finalizers that these objects were created with, since nothing else ever would.
func (s *Stage) TearDown(ctx context.Context, created ...*unstructured.Unstructured) error {
	p := s.newPlan()
	namespace, err := p.Read(ctx, s.namespace)
	if err != nil {
		return err
	}
	if namespace.GetLabels()[LabLabel] == "" {
		return fmt.Errorf("%s was not made for a lab: it has no label %s", s.namespace, LabLabel)
	}
	for _, object := range created {
		if len(object.GetFinalizers()) == 0 {
			continue
		}
		_, err := p.Change(ctx, cluster.RefOf(object), func(fields map[string]any) error {
			current := unstructured.Unstructured{Object: fields}
			if held := current.GetFinalizers(); held != nil {
				createdWith := func(name string) bool { return slices.Contains(object.GetFinalizers(), name) }
				current.SetFinalizers(slices.DeleteFunc(held, createdWith))
			}
			return nil
		})
		if err != nil && !apierrors.IsNotFound(err) {
			return err
		}
	}
	if namespace.GetDeletionTimestamp() == nil {
		p.Add(&plan.Step{Operation: plan.Operation{Verb: plan.Delete, Target: s.namespace, UID: namespace.GetUID()}})
	}
	return s.run(ctx, p)
}

func (s *Stage) newPlan() *plan.Plan { return s.runner.newPlan(nil, finding.Action{}) }

func (s *Stage) run(ctx context.Context, p *plan.Plan) error {
	entry := Entry{Fix: labFix, Title: s.title, Target: s.namespace, Risk: finding.Safe}
	for _, step := range p.Steps {
		if step.Target != s.namespace && step.Target.Namespace != s.namespace.Name && s.runner.options.Identity.Mode != cluster.Simulated {
			return fmt.Errorf("%s is outside the lab's namespace, %s", step.Target, s.namespace.Name)
		}
		if step.Target.Kind == cluster.Secrets.Name {
			return plan.ErrSecretValues
		}
		if step.Final = true; step.Verb != plan.Change || len(step.Changes) > 0 {
			entry.Steps = append(entry.Steps, Step{Operation: step.Operation, State: NotApplied})
		}
	}
	if len(entry.Steps) == 0 {
		return nil
	}
	run, err := s.open(entry)
	if err != nil {
		return err
	}
	defer run.end()
	err = run.all(ctx)
	s.entry = run.entry
	return err
}

// open goes on with the stage's entry. After a write that failed it begins another, so that this one is not tried again.
func (s *Stage) open(round Entry) (*run, error) {
	if s.entry.ID != "" && s.entry.tookEffect() {
		return s.runner.extend(s.entry, round.Steps)
	}
	return s.runner.begin(round, nil)
}
