package labs

import (
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/fieldpath"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/triage"
	"github.com/podmend/podmend/internal/vendors/metallb"
)

// steady is how long a container must have run: one that is up between two crashes is not repaired.
const steady = 10 * time.Second

var errTooSoon = fmt.Errorf("it looks right, but must stay up for %s", steady)

// Verdict says how a cluster stands against a lab's goals.
type Verdict struct {
	Repaired bool
	// Settling says that nothing but time is lacking.
	Settling bool
	Goals    []Outcome
}

// Outcome is one goal, and why it is not met. Why tells the symptom, never the cause.
type Outcome struct {
	Text string
	Met  bool
	Why  string
}

// Check judges the state that the cluster is in, however it got there.
func (l *Lab) Check(state triage.State) Verdict {
	verdict, failing := Verdict{Repaired: true}, false
	for _, goal := range l.Goals {
		outcome := Outcome{Text: goal.Text, Met: true}
		if err := goal.check(state); err != nil {
			outcome.Met, outcome.Why = false, err.Error()
			verdict.Repaired, failing = false, failing || !errors.Is(err, errTooSoon)
		}
		verdict.Goals = append(verdict.Goals, outcome)
	}
	verdict.Settling = !verdict.Repaired && !failing
	return verdict
}

func (g Goal) check(state triage.State) error {
	switch {
	case g.unknowable != nil:
		return g.unknowable
	case g.Cleared != "":
		return cleared(state, g.Cleared)
	case g.Sound:
		return sound(state)
	case g.File != "":
		return matches(state, g.File, g.Matches)
	}
	view := state.View
	subjectKind, _ := cluster.KindNamed(g.subject.Kind)
	for _, kind := range []*cluster.Kind{subjectKind, cluster.Pods.Kind} {
		if coverage := view.Coverage(kind, g.subject.Namespace); !coverage.Complete() {
			return fmt.Errorf("%s could not be read (%s)", kind.Resource.Resource, coverage)
		}
	}
	object := view.Get(g.subject)
	service, isService := object.(*corev1.Service)
	switch {
	case g.Gone != "" && object == nil:
		return nil
	case g.Gone != "":
		return errors.New("it is still there")
	case object == nil || object.GetDeletionTimestamp() != nil:
		return errors.New("it has been deleted")
	case isService:
		return g.serving(view, service)
	}
	return g.running(view, object)
}

func cleared(state triage.State, cause string) error {
	switch {
	case slices.ContainsFunc(state.Findings, func(f finding.Finding) bool { return f.Cause == cause }):
		return errors.New("not yet")
	case !state.Settled:
		return errTooSoon
	}
	return nil
}

func (g Goal) running(view *cluster.View, workload cluster.Object) error {
	replicas, _ := cluster.ReplicasOf(workload)
	switch {
	case replicas.Wanted < g.Replicas:
		return fmt.Errorf("it asks for only %s", phrase.Count(replicas.Wanted, "pod"))
	case !replicas.Observed:
		return errors.New("its controller has not yet seen the latest change")
	case replicas.Ready < replicas.Wanted:
		return fmt.Errorf("%d of %s ready", replicas.Ready, phrase.Count(replicas.Wanted, "pod"))
	case !replicas.RolledOut():
		return errors.New("its rollout has not finished")
	}
	for _, path := range g.keeps {
		if !slices.ContainsFunc(cluster.Template(workload).Spec.Containers, func(c corev1.Container) bool { return sets(c, path) }) {
			return fmt.Errorf("it has lost its %s", path.Last())
		}
	}
	up := int32(0)
	for _, pod := range view.PodsOf(g.subject) {
		young := func(status corev1.ContainerStatus) bool {
			return status.State.Running == nil || !view.Elapsed(status.State.Running.StartedAt.Time, steady)
		}
		if pod.DeletionTimestamp == nil && cluster.Ready(pod) && !slices.ContainsFunc(pod.Status.ContainerStatuses, young) {
			up++
		}
	}
	if up < replicas.Wanted {
		return errTooSoon
	}
	return nil
}

func sets(container corev1.Container, path fieldpath.Path) bool {
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(container.DeepCopy()) // a container always converts
	value := path.Get(fields)
	return value != nil && value != false
}

func (g Goal) serving(view *cluster.View, service *corev1.Service) error {
	isWanted := func(p corev1.ServicePort) bool { return p.Port == g.Port && p.Protocol == corev1.ProtocolTCP }
	at := slices.IndexFunc(service.Spec.Ports, isWanted)
	if at < 0 {
		return fmt.Errorf("it has no TCP port %d", g.Port)
	}
	if g.External && !hasOwnAddress(view, service) {
		return errors.New("it cannot be reached reliably from outside")
	}
	err := errors.New("a connection to it is refused")
	for _, pod := range cluster.Pods.In(view, service.Namespace) {
		selected := len(service.Spec.Selector) > 0 && labels.ValidatedSetSelector(service.Spec.Selector).Matches(labels.Set(pod.Labels))
		switch {
		case !selected || !cluster.Ready(pod) || pod.DeletionTimestamp != nil:
		case view.Workload(pod) != g.from:
			return fmt.Errorf("it leads to %s", view.Workload(pod).Short())
		case slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool {
			return listens(c, service.Spec.Ports[at].TargetPort)
		}):
			err = nil
		}
	}
	return err
}

func hasOwnAddress(view *cluster.View, service *corev1.Service) bool {
	for _, node := range cluster.Nodes.All(view) {
		for _, address := range metallb.Assigned(service) {
			if slices.Contains(metallb.NodeAddresses(node), address) {
				return false
			}
		}
	}
	return service.Spec.Type == corev1.ServiceTypeLoadBalancer && len(service.Status.LoadBalancer.Ingress) > 0
}

// listens reports whether a ready container listens on a port. A readiness probe proves which port
// that is; without one, the container's own list is taken on trust.
func listens(container corev1.Container, port intstr.IntOrString) bool {
	number := func(port intstr.IntOrString) int32 {
		hasName := func(p corev1.ContainerPort) bool { return p.Name != "" && p.Name == port.StrVal }
		if at := slices.IndexFunc(container.Ports, hasName); at >= 0 {
			return container.Ports[at].ContainerPort
		}
		return port.IntVal
	}
	switch probe := container.ReadinessProbe; {
	case probe != nil && probe.HTTPGet != nil:
		return number(probe.HTTPGet.Port) == number(port)
	case probe != nil && probe.TCPSocket != nil:
		return number(probe.TCPSocket.Port) == number(port)
	}
	return slices.ContainsFunc(container.Ports, func(p corev1.ContainerPort) bool { return p.ContainerPort == number(port) })
}
