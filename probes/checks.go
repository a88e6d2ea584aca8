package probes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("way-in-broken", "Active checks show that calls get lost on their way to the ready pod. Suspects what loses them.",
		wayInBroken).
		tells("policy", "A NetworkPolicy blocks them").tells("nodes", "They do not get from one node to the pod's").
		sets("from", "the caller's node").sets("address", "the pod's address and port").sets("caller", "the caller's workload").
		sets("podIP", "the pod's address alone")
	register("service-rules-broken", "Active checks from the pod reach a Service's pods, but not the Service's own address.",
		serviceRulesBroken).sets("address", "that address")
	register("live-call-fails", "An active check from the pod did not get through to an address outside the cluster.", liveCallFails).
		sets("address", "that address").sets("outcome", "what came of the check")
}

// checkedMark begins the text of an active check's result.
const checkedMark = "tested live: "

func checkText(c cluster.Checked) string { return checkedMark + c.String() + ": " + c.Result() }

// checked is evidence from an active check.
func (q Query) checked(c cluster.Checked) finding.Evidence {
	return finding.Evidence{Source: finding.FromCheck, Text: brief(q.Secrets.Text(checkText(c))), Time: c.Time}
}

// checkAt finds the result of a check at one of a pod's ports.
func (q Query) checkAt(pod *corev1.Pod, kind cluster.CheckKind, port int32) (cluster.Checked, bool) {
	results := q.View.Checks(func(c *cluster.Checked) bool {
		return c.To == cluster.RefOf(pod) && c.Kind == kind && c.Port == port && c.Ran()
	})
	if len(results) == 0 {
		return cluster.Checked{}, false
	}
	return results[0], true
}

func (q Query) failedChecksFrom(pod *corev1.Pod) []cluster.Checked {
	return q.View.Checks(func(c *cluster.Checked) bool { return c.From == cluster.RefOf(pod) && c.Ran() && !c.Well() })
}

// failedCalls gives, as the complaints that a program would log, the active checks from a pod that did not get through.
func (q Query) failedCalls(pod *corev1.Pod) (complaints []complaint) {
	if vendors.Entrances().IsProxy(pod.Labels) { // it calls pods, which are judged by these checks themselves
		return nil
	}
	for _, c := range q.failedChecksFrom(pod) {
		failure := noAnswer
		switch {
		case cluster.Pods.Is(c.To):
			continue
		case c.Kind == cluster.Resolve && c.Outcome == cluster.NoAnswer:
			failure = dnsSilent
		case c.Outcome == cluster.Unresolved:
			failure = lookupFailed
		case c.Outcome == cluster.Refused:
			failure = connRefused
		}
		complaints = append(complaints, complaint{checkText(c), failure, address{host: c.Host, port: c.Port}, finding.Likely})
	}
	return complaints
}

func liveCallFails(q Query, pod *corev1.Pod) Result {
	for _, c := range q.failedChecksFrom(pod) {
		if q.View.Get(c.To) == nil {
			return yes(q.checked(c)).with("address", c.To.Name).with("outcome", c.Result())
		}
	}
	return no()
}

func isCheck(text string) bool { return strings.HasPrefix(text, checkedMark) }

func wayInBroken(q Query, pod *corev1.Pod) Result {
	port := podspec.PortNumber(q.Facts["port"])
	connects := q.View.Checks(func(c *cluster.Checked) bool { return c.Kind == cluster.Connect && cluster.Pods.Is(c.To) && c.Ran() })
	lost := first(connects, func(c cluster.Checked) bool {
		return c.To == cluster.RefOf(pod) && !c.Well() && c.Outcome != cluster.Refused
	})
	caller, ok := q.View.Get(lost.From).(*corev1.Pod)
	if !ok {
		return no(q.status(pod, "no active check has lost a call to it"))
	}
	result := yes(q.checked(lost)).with("address", lost.Address()).with("caller", q.View.Workload(caller).Name)
	if service, at := q.serviceAiming(pod, port); service != nil {
		if policy, way := q.blockingPolicy(caller, service, service.Spec.Ports[at].Port); policy != nil {
			return result.as("policy").
				and(q.spec(policy, "NetworkPolicy %s isolates %s, and no policy allows this call", policy.Name, way)).
				suspecting(cluster.RefOf(policy))
		}
	}
	// A server whose queue is full loses calls too, from anywhere.
	inside, tested := q.checkAt(pod, cluster.Loopback, port)
	listens := probedAt(pod, port) || tested && inside.Outcome == cluster.Answered
	if caller.Spec.NodeName == pod.Spec.NodeName || !listens || lost.Outcome == cluster.Answered && cpuThrottled(q, pod).Answer == Yes {
		return no(q.checked(lost))
	}
	if result = result.as("nodes").with("from", caller.Spec.NodeName).with("podIP", lost.Host); tested {
		result = result.and(q.checked(inside))
	}
	result.Victims = []finding.Affected{{Ref: q.View.Workload(caller), State: "cannot reach it"}}
	reached := filter(connects, func(c cluster.Checked) bool { return c.From == lost.From && c.Well() })
	if same := first(reached, func(c cluster.Checked) bool { return c.Node == pod.Spec.NodeName }); same.Node != "" {
		return no(q.checked(same)) // it reaches another pod on that node
	}
	twin := first(reached, func(c cluster.Checked) bool {
		return slices.ContainsFunc(q.replicasOf(pod), func(replica *corev1.Pod) bool { return cluster.RefOf(replica) == c.To })
	})
	if twin.Node == "" { // a policy of the network plugin's own kind would look the same
		return result.only(finding.Likely)
	}
	return result.and(q.checked(twin)).agreedIf(lost.Outcome == cluster.NoAnswer && (probedAt(pod, port) || q.answersAt(pod, port)))
}

func serviceRulesBroken(q Query, pod *corev1.Pod) Result {
	own := q.View.Checks(func(c *cluster.Checked) bool {
		return c.From == cluster.RefOf(pod) && c.Kind == cluster.Connect && c.Ran()
	})
	for _, lost := range own {
		service, ok := q.View.Get(lost.To).(*corev1.Service)
		if !ok || lost.Outcome == cluster.Answered || !slices.Contains(servicePorts(service), lost.Port) {
			continue
		}
		behind := refsOf(q.selected(service))
		direct := filter(own, func(c cluster.Checked) bool { return slices.Contains(behind, c.To) })
		local := ptr.Deref(service.Spec.InternalTrafficPolicy, "") == corev1.ServiceInternalTrafficPolicyLocal
		if len(direct) > 0 && all(direct, cluster.Checked.Well) && !local {
			return yes(q.checked(lost), q.checked(direct[0])).with("address", lost.Address()).only(finding.Likely)
		}
	}
	return no(q.status(pod, "no active check reached a Service's pods and not the Service"))
}
