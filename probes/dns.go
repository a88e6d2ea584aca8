package probes

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

var bypassFacts = []Term{{"why", "how its settings bypass the cluster's DNS"}, {"policy", "the dnsPolicy that would not"}}

func init() {
	register("dns-broken", "The container cannot look names up. Suspects the server or the policy.", dnsBroken).
		tells("pod", "Its own settings bypass the cluster's DNS").tells("policy", "A NetworkPolicy blocks its lookups").
		tells("server", "The cluster's DNS does not answer").
		sets("fault", "the case").sets("address", "what the policy keeps it from").setsAll(bypassFacts)
	register("dns-bypassed", "A workload that runs is given names in the cluster, but its settings bypass the cluster's DNS.", dnsBypassed).
		setsAll(bypassFacts).sets("container", "the container that is given one").sets("address", "that address")
}

func isClusterDNS(service *corev1.Service) bool {
	names := vendors.Conventions().DNSServices
	namedSo := slices.Contains(names, service.Name) || slices.Contains(names, service.Labels["k8s-app"])
	return service.Namespace == systemNamespace && namedSo
}

func (q Query) clusterDNS() *corev1.Service {
	return first(cluster.Services.In(q.View, systemNamespace), isClusterDNS)
}

// bypass says how a pod's settings keep it from the cluster's DNS, and which policy would not.
func (q Query) bypass(spec *corev1.PodSpec) (why, policy string) {
	policy = string(corev1.DNSClusterFirst)
	if spec.HostNetwork {
		policy = string(corev1.DNSClusterFirstWithHostNet)
	}
	switch {
	case spec.DNSPolicy == corev1.DNSDefault:
		return "dnsPolicy Default uses the node's resolver", policy
	case spec.HostNetwork && (spec.DNSPolicy == corev1.DNSClusterFirst || spec.DNSPolicy == ""):
		return "hostNetwork with dnsPolicy ClusterFirst uses the node's resolver", policy
	case spec.DNSPolicy != corev1.DNSNone || spec.DNSConfig == nil:
		return "", ""
	}
	dns, servers := q.clusterDNS(), spec.DNSConfig.Nameservers
	searchesCluster := slices.ContainsFunc(spec.DNSConfig.Searches, func(domain string) bool { return strings.Contains(domain, "svc.") })
	// A cache on the node has a link-local address.
	asksCluster := slices.ContainsFunc(servers, func(server string) bool {
		return strings.HasPrefix(server, "169.254.") || dns != nil && server == dns.Spec.ClusterIP
	})
	if searchesCluster && (asksCluster || dns == nil) {
		return "", ""
	}
	if asksCluster {
		return "dnsPolicy None has no search path for the cluster's names", policy
	}
	return "dnsPolicy None asks only " + strings.Join(servers, ", "), policy
}

func dnsBroken(q Query, pod *corev1.Pod) Result {
	complaints, log := q.complaintsOf(pod)
	lookup := first(complaints, func(c complaint) bool { return c.failure.inLookup() })
	// Many a client does not say why it cannot connect.
	if bare := first(complaints, complaint.isBare); lookup.text == "" && bare.text != "" && q.failsWithoutDNS(pod) {
		lookup = bare
	}
	if lookup.text == "" || componentOf(pod) == "dns" {
		return log.lacks("it complains of no failed lookup")
	}
	result := q.whyLookupFails(pod, lookup)
	result.Evidence = slices.Insert(result.Evidence, 0, log.evidence(lookup.text))
	return result.with("fault", result.Case)
}

// failsWithoutDNS reports whether the cluster's DNS is down, and a container is given a Service by its name.
func (q Query) failsWithoutDNS(pod *corev1.Pod) bool {
	container, _ := q.container(pod)
	byName := func(a address) bool { return strings.HasPrefix(a.host, a.service.Name) && q.View.Get(a.service) != nil }
	dns := q.clusterDNS()
	why, _ := q.bypass(&pod.Spec)
	return dns != nil && why == "" && q.unanswered(dns) && slices.ContainsFunc(q.configuredAddresses(pod, container), byName)
}

func (q Query) whyLookupFails(pod *corev1.Pod, lookup complaint) Result {
	calls, _ := q.callsOf(pod)
	existing := first(calls, func(c call) bool { return q.View.Get(c.service) != nil })
	mayExist := func(c call) bool { return !q.View.Missing(cluster.Services.Kind, c.service.Namespace, c.service.Name) }
	if len(calls) > 0 && !slices.ContainsFunc(calls, mayExist) {
		return no() // no DNS would know that name
	}
	if why, policy := q.bypass(&pod.Spec); why != "" {
		// An outside name is the business of the resolver that it chose, unless that one is silent.
		if len(calls) == 0 && (pod.Spec.DNSPolicy != corev1.DNSNone || lookup.failure == noSuchName) {
			return no()
		}
		result := yes(q.spec(pod, "%s", why)).as("pod").with("why", why).with("policy", policy)
		if existing.line == "" {
			return result.only(finding.Likely)
		}
		return result
	}
	dns, policy := q.clusterDNS(), q.policyBlockingDNS(pod)
	switch {
	case dns != nil && q.unanswered(dns):
		result := yes(q.status(dns, "the cluster's DNS has no ready pod")).as("server").suspecting(cluster.RefOf(dns))
		if lookup.isBare() {
			return result.only(finding.Likely)
		}
		return result
	case lookup.failure == noSuchName: // the server has answered
		return no()
	case policy != nil:
		return yes(q.spec(policy, "NetworkPolicy %s isolates its egress, and no policy allows port 53", policy.Name)).
			as("policy").with("address", "the cluster's DNS").suspecting(cluster.RefOf(policy)).only(finding.Likely)
	case dependencyBroken(q, pod).Answer == Yes: // a call that would fail anyway says more than the way in which it did
		return no()
	}
	result := yes().as("server").only(finding.Likely)
	if dns != nil {
		result = result.suspecting(cluster.RefOf(dns))
	}
	service, ok := q.View.Get(existing.service).(*corev1.Service)
	hasAddress := ok && service.Spec.ClusterIP != corev1.ClusterIPNone && service.Spec.Type != corev1.ServiceTypeExternalName
	if hasAddress && existing.grounds.target.host != "" && q.ranSince(pod, service) {
		return result.and(q.status(service, "Service %s exists, yet its name does not resolve", service.Name))
	}
	if lookup.failure != dnsSilent {
		return no()
	}
	return result
}

// ranSince reports whether the log at hand is of a run that began after a Service was made.
func (q Query) ranSince(pod *corev1.Pod, service *corev1.Service) bool {
	_, status := q.container(pod)
	run := cluster.LastRun(status)
	return run == nil || service.CreationTimestamp.Before(&run.StartedAt)
}

func dnsBypassed(q Query, workload cluster.Object) Result {
	template := cluster.Template(workload)
	if template == nil {
		return no()
	}
	why, policy := q.bypass(&template.Spec)
	if why == "" {
		return no()
	}
	isService := func(a address) bool { return q.View.Get(a.service) != nil }
	named, pod := first(q.addressesOf(workload.GetNamespace(), &template.Spec), isService), q.runningPod(workload)
	if pod == nil { // one that never gets ready, and whose last words do not tell why
		pod = first(q.View.PodsOf(cluster.RefOf(workload)), func(pod *corev1.Pod) bool {
			return pod.Status.Phase == corev1.PodRunning && !q.superseded(pod) && !health.Settling(q.View, pod)
		})
	}
	if named.host == "" && template.Spec.DNSPolicy != corev1.DNSNone || pod == nil || len(template.Spec.Containers) == 0 {
		return no()
	}
	container := cmp.Or(named.container, template.Spec.Containers[0].Name)
	result := yes(q.spec(workload, "%s", why)).with("why", why).with("policy", policy).
		with("container", container).with("address", named.String())
	var log containerLog
	var line string
	var fails bool
	for _, own := range append([]corev1.Container{{Name: container}}, pod.Spec.Containers...) { // they all share its resolver
		log = q.logOf(pod, own.Name)
		if line, fails = log.find(func(line string) bool { return networkFailure(line).inLookup() }); fails {
			break
		}
	}
	target := targetIn(line)
	switch {
	case fails && slices.ContainsFunc(q.withinCluster(pod.Namespace, &pod.Spec, container, []address{target}), isService):
		return result.and(log.evidence(line))
	case fails && (target.host == "" || networkFailure(line) != noSuchName):
		return result.and(log.evidence(line)).only(finding.Likely)
	case named.host == "":
		return log.lacks("it complains of no failed lookup")
	}
	return result.and(q.spec(workload, "it is told to call %s", named)).only(finding.Likely).rated(finding.Info)
}
