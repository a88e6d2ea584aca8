package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/vendors"
)

var controllerFacts = []Term{
	{"controller", "the name of the controller's workload"},
	{"controllerResource", "the same as kubectl takes it"},
	{"controllerNamespace", "its namespace"},
}

func init() {
	register("controller-state", "It is known how the resource's controller is. Suspects its workload, and its pods if they fail.",
		controllerState, "is").
		tells("failing", "It has no ready pod").
		tells("stopped", "It is scaled to zero").
		tells("refused", "Its log says that RBAC refuses it").
		tells("absent", "No workload in the cluster looks like it").
		tells("running", "It runs").
		setsAll(controllerFacts).
		sets("account", "the service account that is refused").
		sets("verb", "what it may not do").
		sets("refusedResource", "to which resource")
	register("controller-says", "The log of the resource's controller tells of a failure with it.", controllerSays).
		setsAll(controllerFacts).setsAll(lineFact)
}

func (r Result) withController(controller finding.Ref) Result {
	return r.with("controller", controller.Name).with("controllerResource", shell.Argument(controller)).
		with("controllerNamespace", controller.Namespace)
}

var refusal = regexp.MustCompile(`User \\?"(system:serviceaccount:[\w.:-]+)\\?" ` +
	`cannot (\w+) resource \\?"([\w./-]+)\\?" in API group \\?"([\w.-]*)\\?"`)

func controllerState(q Query, resource *cluster.Resource) Result {
	result := q.controllerState(resource)
	if result.Answer == Yes && len(q.Params.Is) > 0 && !slices.Contains(q.Params.Is, result.Case) {
		return Result{Answer: No, Evidence: result.Evidence, Facts: result.Facts}
	}
	return result
}

func (q Query) controllerState(resource *cluster.Resource) Result {
	controller := q.controllerOf(resource)
	workload := q.View.Get(controller)
	if workload == nil {
		if q.controllerAbsent(resource) {
			return yes(q.listing(cluster.Deployments.Kind, "", "no workload looks like a controller for %s", resource.Group())).as("absent")
		}
		return no(q.listing(cluster.Deployments.Kind, "", "podmend cannot tell which workload is its controller"))
	}
	replicas, _ := cluster.ReplicasOf(workload)
	pods := q.View.PodsOf(controller)
	result := yes(q.status(workload, "its controller seems to be %s, with %s ready", controller.String(),
		countOf(int(replicas.Ready), int(replicas.Wanted)))).withController(controller).only(finding.Likely)
	crashing := func(pod *corev1.Pod) bool { return !cluster.Ready(pod) || len(health.Crashing(q.View, pod)) > 0 }
	if replicas.Wanted == 0 {
		return result.as("stopped").suspecting(controller)
	}
	// One that is refused often ends for that, so its log comes first.
	if log, line := q.controllerLine(pods, func(line string) bool { return stillRefused(line, resource) }); line != "" {
		groups := refusal.FindStringSubmatch(line)
		return result.as("refused").and(log.evidence(line)).suspecting(controller).with("account", groups[1]).with("verb", groups[2]).
			with("refusedResource", strings.TrimSuffix(groups[3]+"."+groups[4], "."))
	}
	if (len(pods) > 0 || replicas.Ready == 0) && all(pods, crashing) {
		return result.as("failing").suspecting(controller).suspecting(refsOf(pods)...)
	}
	return result.as("running").suspecting(controller)
}

// stillRefused matches a refusal that keeps a controller from this resource: one for its group, or for filling a cache, which it waits for.
func stillRefused(line string, resource *cluster.Resource) bool {
	groups := refusal.FindStringSubmatch(line)
	return groups != nil && (groups[4] == resource.Group() || groups[2] == "list" || strings.HasPrefix(groups[3], "leases"))
}

// controllerLine finds the last line that passes a test, near the end of a log of a controller's first pods. Only one of them leads.
func (q Query) controllerLine(pods []*corev1.Pod, test func(string) bool) (containerLog, string) {
	const mostPods, recentLines = 2, 60
	for _, pod := range pods[:min(len(pods), mostPods)] {
		named := first(pod.Spec.Containers, func(c corev1.Container) bool { return vendors.Status().ControllerName.MatchString(c.Name) })
		if len(pod.Spec.Containers) == 0 || pod.Status.Phase == corev1.PodPending {
			continue
		}
		log := q.runLog(pod, cmp.Or(named.Name, pod.Spec.Containers[0].Name))
		for _, line := range slices.Backward(log.Lines[max(len(log.Lines)-recentLines, 0):]) {
			if test(line) {
				if message := logtext.Message(line); test(message) {
					return log, message
				}
				return log, line
			}
		}
	}
	return containerLog{}, ""
}

func controllerSays(q Query, resource *cluster.Resource) Result {
	controller := q.controllerOf(resource)
	if controller.IsZero() {
		return no(q.listing(cluster.Deployments.Kind, "", "podmend cannot tell which workload is its controller"))
	}
	log, line := q.controllerLine(q.View.PodsOf(controller), func(line string) bool {
		return strings.Contains(line, resource.Name) && namesIt(line, resource.Name) && strings.Contains(line, resource.Namespace) &&
			logtext.Failure(logtext.Message(line))
	})
	if line == "" {
		return no(q.listing(cluster.Deployments.Kind, controller.Namespace, "%s has logged no failure with it lately", controller.Name)).
			withController(controller)
	}
	return yes(log.evidence(line)).withController(controller).with("line", shorten(line, 200))
}
