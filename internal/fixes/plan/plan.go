// Package plan is a fix before it is confirmed: its operations, what follows from them, and the rules
// that no fix may break. Planners build a Plan, and package fixes carries it out.
package plan

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/shell"
)

// A Plan is a preview in the making: what a planner reads, and what it adds to.
type Plan struct {
	finding.Action
	View   *cluster.View
	Server Reader
	Inputs Inputs
	// Context is the kubeconfig context that the equal kubectl commands name.
	Context string
	// Undoing says that the plan takes back an earlier one.
	Undoing bool
	Steps   []*Step
	Effects Effects
}

// Reader is all that a planner may ask of the API server.
type Reader interface {
	Get(ctx context.Context, ref finding.Ref) (*unstructured.Unstructured, error)
	PodsOn(ctx context.Context, node string) ([]*corev1.Pod, error)
}

// Effects is what the operator is told of a plan besides its steps. Each field fills its namesake in the preview.
type Effects struct {
	Target          finding.Ref
	Restarts, Watch []finding.Ref
	Warnings        []string
	Lasting         []Lasting
	DebugContainer  string
}

// A Step is an Operation with what only its preview needs.
type Step struct {
	Operation
	// Before and After are the object around the operation; nil where it does not exist.
	Before, After *unstructured.Unstructured
	// Pod is the pod that is deleted or evicted.
	Pod *corev1.Pod
	// Command is the equal kubectl command, where a shorter one than the generic exists.
	Command string
}

// Read gets a whole object from the server, since the view's copy may be trimmed.
func (p *Plan) Read(ctx context.Context, ref finding.Ref) (*unstructured.Unstructured, error) {
	object, err := p.Server.Get(ctx, ref)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", ref, err)
	}
	return object, nil
}

// Change plans whatever mutate does to the object.
func (p *Plan) Change(ctx context.Context, ref finding.Ref, mutate func(object map[string]any) error) (*Step, error) {
	before, err := p.Read(ctx, ref)
	if err != nil {
		return nil, err
	}
	after := before.DeepCopy()
	if err := mutate(after.Object); err != nil {
		return nil, err
	}
	op := Operation{Verb: Change, Target: ref, UID: before.GetUID(), Changes: fieldpath.Diff(before.Object, after.Object)}
	return p.Add(&Step{Operation: op, Before: before, After: after}), nil
}

// Set plans a change of one field of the target, which kubectl makes with these arguments.
func (p *Plan) Set(ctx context.Context, path fieldpath.Path, value any, kubectlArgs ...string) error {
	s, err := p.Change(ctx, p.Target, func(object map[string]any) error { return path.Set(object, value) })
	if err == nil {
		s.Command = p.Kubectl(p.Target, kubectlArgs...)
	}
	return err
}

// Create plans to create an object.
func (p *Plan) Create(object *unstructured.Unstructured) *Step {
	op := Operation{Verb: Create, Target: cluster.RefOf(object), Object: ToJSON(object.Object)}
	return p.Add(&Step{Operation: op, After: object})
}

// Remove plans to delete or evict the very pod that was seen.
func (p *Plan) Remove(verb Verb, pod *corev1.Pod) *Step {
	p.Restarts(pod)
	return p.Add(&Step{Operation: Operation{Verb: verb, Target: cluster.RefOf(pod), UID: pod.UID}, Pod: pod})
}

// Add appends a step.
func (p *Plan) Add(s *Step) *Step {
	p.Steps = append(p.Steps, s)
	return s
}

// Restarts notes pods that the fix will stop or replace.
func (p *Plan) Restarts(pods ...*corev1.Pod) {
	listed := make(map[finding.Ref]bool, len(p.Effects.Restarts))
	for _, ref := range p.Effects.Restarts {
		listed[ref] = true
	}
	for _, pod := range pods {
		if ref := cluster.RefOf(pod); !cluster.Finished(pod) && !listed[ref] {
			p.Effects.Restarts = append(p.Effects.Restarts, ref)
		}
	}
}

// Watch notes an object that must settle before the fix counts as having worked.
func (p *Plan) Watch(ref finding.Ref) {
	if !slices.Contains(p.Effects.Watch, ref) {
		p.Effects.Watch = append(p.Effects.Watch, ref)
	}
}

// Warn adds a warning, once.
func (p *Plan) Warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(p.Effects.Warnings, text) {
		p.Effects.Warnings = append(p.Effects.Warnings, text)
	}
}

// Kubectl writes a command for the plan's context and ref's namespace.
func (p *Plan) Kubectl(ref finding.Ref, args ...string) string {
	return shell.Kubectl(p.Context, ref.Namespace, args...)
}

// Replay plans changes that were worked out earlier. The caller checks that they still fit.
func (p *Plan) Replay(ctx context.Context, op Operation) (*Step, error) {
	s, err := p.Change(ctx, op.Target, op.Changes.Apply)
	if err == nil {
		s.Changes = op.Changes
	}
	return s, err
}
