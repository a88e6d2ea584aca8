package planners

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/fixes/plan"
	"github.com/podmend/podmend/internal/fixes/planners/embedded"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/vendors/calico"
	"github.com/podmend/podmend/internal/vendors/ownership"
)

const cpuInput = "cpu"

// cniAgent is a CNI DaemonSet whose pods cannot get room.
type cniAgent struct {
	view      *cluster.View
	ref       finding.Ref
	template  *corev1.PodTemplateSpec
	container *corev1.Container
}

func cniAgentOf(view *cluster.View, action finding.Action) (cniAgent, error) {
	template, err := mutableTemplate(view, action.Target)
	if err != nil {
		return cniAgent{}, err
	}
	agent := cniAgent{view: view, ref: action.Target, template: template, container: cluster.Container(&template.Spec, action.Container)}
	if agent.container == nil && len(template.Spec.Containers) > 0 {
		agent.container = new(slices.MaxFunc(template.Spec.Containers, func(a, b corev1.Container) int {
			return cmp.Compare(cpuRequest(&a), cpuRequest(&b))
		}))
	}
	if podspec.RequestsAsPod(&template.Spec, corev1.ResourceCPU) {
		return agent, fmt.Errorf("it is the CPU request of %s's whole pod that counts, and not a container's", action.Target.Short())
	}
	if cpuRequest(agent.container) == 0 {
		return agent, fmt.Errorf("%s requests no CPU", action.Target.Short())
	}
	return agent, nil
}

// cpuRequest is in millicores.
func cpuRequest(container *corev1.Container) int64 {
	if container == nil {
		return 0
	}
	return container.Resources.Requests.Cpu().MilliValue()
}

func millicores(amount int64) string {
	return resource.NewMilliQuantity(amount, resource.DecimalSI).String()
}

// stuckNodes lists the nodes on which the agent's pod waits for others to make room.
func (a cniAgent) stuckNodes() (nodes []string) {
	for _, pod := range a.view.PodsOf(a.ref) {
		if pod.Spec.NodeName == "" && pod.Status.NominatedNodeName != "" {
			nodes = append(nodes, pod.Status.NominatedNodeName)
		}
	}
	return nodes
}

// room gives the largest request that fits on every stuck node with no pod leaving, and the tightest node.
func (a cniAgent) room() (most int64, tightest string) {
	rest := -cpuRequest(a.container)
	for i := range a.template.Spec.Containers {
		rest += cpuRequest(&a.template.Spec.Containers[i])
	}
	for _, name := range a.stuckNodes() {
		node, seen := cluster.Nodes.Get(a.view, "", name)
		if !seen || !a.view.Coverage(cluster.Pods.Kind, "").Complete() {
			continue
		}
		requested := a.view.Requested(name)
		if free := node.Status.Allocatable.Cpu().MilliValue() - requested.Cpu().MilliValue() - rest; tightest == "" || free < most {
			most, tightest = max(free, 0), name
		}
	}
	return most, tightest
}

// safeRequest is the last healthy revision's request if that would fit, else what would; 0 if unknown.
func (a cniAgent) safeRequest() int64 {
	var healthy int64
	if _, earlier, ok := health.LastHealthy(a.view, a.ref); ok {
		healthy = cpuRequest(cluster.Container(&earlier.Template.Spec, a.container.Name))
	}
	now := cpuRequest(a.container)
	switch room, _ := a.room(); {
	case healthy > 0 && healthy < now && (healthy <= room || room == 0):
		return healthy
	case room < now:
		return room
	}
	return 0
}

// autoscaler names the ConfigMap and Deployment that set the agent's request, as on GKE.
func (a cniAgent) autoscaler() (settings, deployment finding.Ref, exists bool) {
	settings, deployment = calico.Autoscaler(a.ref)
	unlisted := !a.view.Coverage(cluster.ConfigMaps.Kind, a.ref.Namespace).Complete()
	return settings, deployment, a.view.Get(settings) != nil || unlisted && a.view.Get(deployment) != nil
}

// autoscalerActs reports whether the autoscaler runs, and on a node where its pod can be replaced.
func (a cniAgent) autoscalerActs(deployment finding.Ref) bool {
	return slices.ContainsFunc(a.view.PodsOf(deployment), func(pod *corev1.Pod) bool {
		return cluster.Ready(pod) && pod.DeletionTimestamp == nil && !slices.Contains(a.stuckNodes(), pod.Spec.NodeName)
	})
}

func offerLowerRequest(view *cluster.View, fix *finding.Fix) error {
	agent, err := cniAgentOf(view, fix.Action)
	if err != nil {
		return err
	}
	now := millicores(cpuRequest(agent.container))
	input := finding.Input{Name: cpuInput, Type: finding.Quantity, Help: "the agent's CPU request; now " + now}
	if safe := agent.safeRequest(); safe > 0 {
		input.Default = millicores(safe)
	}
	title := "Lower " + agent.ref.Name + "'s CPU request"
	if _, _, scaled := agent.autoscaler(); scaled {
		title += ", through its autoscaler,"
	}
	describe(fix, finding.RestartsPods, undoable, title+" to "+cmp.Or(ask(fix, input), "what fits"))
	return nil
}

func needsLowerRequest(view *cluster.View, action finding.Action) []Permission {
	direct := Permission{Verb: "patch", Ref: action.Target}
	agent, err := cniAgentOf(view, action)
	if err != nil {
		return []Permission{direct}
	}
	settings, deployment, scaled := agent.autoscaler()
	if !scaled {
		return []Permission{direct}
	}
	needed := append(perNamespace(view.PodsOf(deployment), "delete", ""), Permission{Verb: "patch", Ref: settings})
	if !agent.autoscalerActs(deployment) {
		needed = append(needed, direct)
	}
	return needed
}

func planLowerRequest(ctx context.Context, p *plan.Plan) error {
	agent, err := cniAgentOf(p.View, p.Action)
	if err != nil {
		return err
	}
	cpu, err := p.Inputs.Quantity(cpuInput)
	if err != nil {
		return err
	}
	if now := cpuRequest(agent.container); cpu.IsZero() || cpu.MilliValue() >= now {
		return plan.BadInput(cpuInput, "%s must be above 0 and below the present %s", &cpu, millicores(now))
	}
	if room, node := agent.room(); node != "" && cpu.MilliValue() > room {
		p.Warn("Only %s of CPU is free on %s, so %s will not end the deadlock there.", millicores(room), node, &cpu)
	}
	if settings, deployment, scaled := agent.autoscaler(); scaled {
		if err := pinAutoscaler(ctx, p, settings, agent.container.Name, cpu.String()); err != nil {
			return err
		}
		p.RestartPods(deployment)
		if agent.autoscalerActs(deployment) {
			p.Warn("The autoscaler then changes %s, which replaces its pods node by node.", agent.ref.Short())
			p.Restarts(p.View.PodsOf(agent.ref)...)
			p.Watch(agent.ref)
			return nil
		}
		p.Warn("The autoscaler is not running on a healthy node, so podmend also sets the request on %s.", agent.ref.Short())
	}
	path, err := containerPath(finding.Action{Target: p.Target, Container: agent.container.Name}, &agent.template.Spec)
	if err != nil {
		return err
	}
	return p.Set(ctx, path.Key("resources", "requests", "cpu"), cpu.String(),
		"set", "resources", shell.Argument(p.Target), "-c", agent.container.Name, "--requests=cpu="+cpu.String())
}

// pinAutoscaler makes base and max equal, so that a growing cluster cannot roll the agent again.
func pinAutoscaler(ctx context.Context, p *plan.Plan, settings finding.Ref, container, cpu string) error {
	key, rule := calico.AutoscalerRules, fieldpath.Keys(container, "requests", "cpu")
	s, err := p.Change(ctx, settings, func(object map[string]any) error {
		text := key.Text(object)
		config, err := embedded.Read(text)
		if err != nil || rule.Map(config) == nil {
			return fmt.Errorf("%s of %s has no rule at %s", key, settings.Short(), rule)
		}
		pins := [][2]string{{"base", cpu}, {"max", cpu}}
		if rule.Key("coresPerStep").Get(config) != nil {
			pins = append(pins, [2]string{"step", "0"}) // max caps only the steps by nodes
		}
		for _, pin := range pins {
			if text, err = embedded.Set(text, rule.Key(pin[0]), pin[1]); err != nil {
				return err
			}
		}
		return key.Set(object, text)
	})
	if err != nil {
		return err
	}
	if manager, _ := ownership.Of(s.Before); manager.Name == ownership.AddonManager {
		p.Warn("%s is in Reconcile mode: when it is put back, the request rises and the deadlock can return.", settings.Short())
	}
	return nil
}
