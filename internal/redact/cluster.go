package redact

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
)

// For gives the Redactor of a cluster. It knows the secrets in every workload, in each ConfigMap that has been
// fetched, and in the given objects. It is safe for concurrent use, and nil for a view that reveals secrets.
func For(view *cluster.View, objects ...cluster.Object) *Redactor {
	if view == nil {
		return &Redactor{}
	}
	if view.Reveals() {
		return nil
	}
	// What is learned is no input of a walk, or each would depend on the whole cluster.
	l := cluster.Shared(view.Untracked(), caughtUp{}, func(view *cluster.View) *learner {
		l := learnerOf(view)
		l.catchUp(view.Untracked())
		l.readSettings(view)
		return l
	})
	for _, object := range objects {
		l.known.learn(object)
	}
	return &Redactor{known: &l.known}
}

type caughtUp struct{}

// Learned gives a number that grows whenever For learns of another secret in a cluster.
func Learned(view *cluster.View) int {
	known := &learnerOf(view).known
	known.mu.RLock()
	defer known.mu.RUnlock()
	return known.secrets.size
}

// AskSettings asks for the ConfigMaps whose values a pod may have printed, so that For knows their secrets.
func AskSettings(view *cluster.View, pod *corev1.Pod) {
	ran := func(status corev1.ContainerStatus) bool {
		return status.State.Running != nil || cluster.LastRun(&status) != nil
	}
	if !slices.ContainsFunc(pod.Status.ContainerStatuses, ran) && !slices.ContainsFunc(pod.Status.InitContainerStatuses, ran) {
		return
	}
	for _, name := range configMapsOf(&pod.Spec) {
		if configMap, ok := cluster.ConfigMaps.Get(view, pod.Namespace, name); ok {
			view.ConfigMapSecrets(configMap)
		}
	}
}

// AskNamespace asks for a namespace's ConfigMaps, up to a bound, since a pod may print a password that another is given by one.
func AskNamespace(view *cluster.View, namespace string) {
	const most = 30
	configMaps := cluster.ConfigMaps.In(view, namespace)
	for _, configMap := range configMaps[:min(len(configMaps), most)] {
		view.ConfigMapSecrets(configMap)
	}
}

// Fetch is For, after reading the ConfigMaps that a pod or workload uses. One that cannot be read teaches nothing.
func Fetch(ctx context.Context, source cluster.Source, view *cluster.View, object cluster.Object) *Redactor {
	r := For(view)
	if r == nil || object == nil {
		return r
	}
	r.known.learn(object)
	spec := &corev1.PodSpec{}
	if pod, ok := object.(*corev1.Pod); ok {
		spec = &pod.Spec
	} else if template := cluster.Template(object); template != nil {
		spec = &template.Spec
	}
	ctx, cancel := context.WithTimeout(ctx, cluster.DataNeed{}.Lifetime().Timeout)
	defer cancel()
	for _, name := range configMapsOf(spec) {
		need := cluster.DataNeed{ConfigMap: cluster.ConfigMaps.Ref(object.GetNamespace(), name)}
		if fetched, err := need.Fetch(ctx, source); err == nil {
			r.known.learnValues(fetched.Data)
		}
	}
	return r
}

func configMapsOf(spec *corev1.PodSpec) (names []string) {
	for _, reference := range podspec.Uses(spec) {
		if reference.Kind == cluster.ConfigMaps.Kind && !slices.Contains(names, reference.Name) {
			names = append(names, reference.Name)
		}
	}
	return names
}

// Inputs gives a copy of a fix's inputs to show. A finding's own keep their true defaults, which the fix writes.
func (r *Redactor) Inputs(inputs []finding.Input) []finding.Input {
	inputs = slices.Clone(inputs)
	for i, input := range inputs {
		inputs[i].Default = r.Value(input.Name, input.Default)
	}
	return inputs
}

// Finding gives a copy of a finding to publish. Its sentences were made of hidden values, so only its inputs are left to hide.
func (r *Redactor) Finding(f finding.Finding) finding.Finding {
	f.Fixes, f.Discouraged = slices.Clone(f.Fixes), slices.Clone(f.Discouraged)
	for _, fixes := range [][]finding.Fix{f.Fixes, f.Discouraged} {
		for i := range fixes {
			fixes[i].Inputs = r.Inputs(fixes[i].Inputs)
		}
	}
	return f
}
