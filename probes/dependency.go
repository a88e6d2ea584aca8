package probes

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/text/spelling"
)

var addressFacts = []Term{
	{"fault", "name, port, down or policy"},
	{"address", "the host and port"},
	{"service", "the Service that the host names"},
	{"container", "the container that is given the address"},
	{"source", "where the address was read: env, args, secret or log"},
	{"variable", "the variable that holds it"},
	{"similar", "the address that was probably meant"},
	{"editable", "the variable of the spec that would have to change"},
	{"configMap", "the ConfigMap that would have to change instead"},
	{"key", "the key in that ConfigMap"},
}

func init() {
	register("dependency-down", "The container is given the address of a Service that has no ready pod. Suspects it.", dependencyDown)
	register("dependency-broken", "The container calls a Service that cannot answer. Suspects it, or the policy.", dependencyBroken).
		tells("misspelt", "There is no such Service, but one much like it").tells("name", "There is no such Service").
		tells("port", "The Service has no such port").tells("down", "The Service cannot deliver").
		tells("policy", "A NetworkPolicy blocks the call").
		tells("unproven", "An address that it is given is wrong, and no log says that it matters").
		setsAll(addressFacts).sets("serviceNamespace", "that Service's namespace")
	register("dependency-backend", "The Service that it calls is empty because its workload is one of: scaled, absent. "+
		"Suspects what has to change.", dependencyBackend, "is!").
		sets("selector", "the Service's selector").sets("dependent", "the caller's workload").sets("dependentKind", "its kind")
}

func dependencyBroken(q Query, pod *corev1.Pod) Result {
	calls, log := q.callsOf(pod)
	for _, c := range calls {
		result := q.checkCall(pod, c)
		if result.Answer != Yes {
			continue
		}
		if c.sure == finding.Possible && len(result.Suspects) == 0 {
			// Many an app is given the name of an optional part that was never deployed.
			if result.Case == "name" || c.grounds.text != "" {
				continue
			}
			result = result.as("unproven")
		}
		if c.grounds.text != "" {
			result = result.and(log.evidence(c.grounds.text))
		}
		return result.atMost(c.sure).with("address", c.String()).
			with("service", c.service.Name).with("serviceNamespace", c.service.Namespace)
	}
	if len(calls) == 0 || !log.Complete() {
		return log.lacks("it complains of no address in the cluster")
	}
	service := calls[0].service
	if gap, ok := q.uncovered(cluster.Services.Kind, service.Namespace); ok && q.View.Get(service) == nil {
		return gap
	}
	return no(q.listing(cluster.Services.Kind, service.Namespace, "nothing about Service %s explains it", service.Name))
}

// checkCall answers yes for a fault of a call's address that would make it fail as it did.
func (q Query) checkCall(pod *corev1.Pod, c call) Result {
	failure := c.grounds.failure
	service, exists := q.View.Get(c.service).(*corev1.Service)
	wrong := q.checkAddress(pod, c.address)
	switch {
	case !exists && (failure.inConnecting() || failure == someTimeout):
		// The name resolved after all, unless a script has put the words in the program's mouth.
		if c.line == "" || c.source != fromEnv && c.source != fromArguments {
			return no()
		}
		return wrong.atMost(finding.Likely)
	case !exists:
		return wrong
	case failure.inLookup():
		// Only a headless Service loses its name with its pods.
		if service.Spec.ClusterIP != corev1.ClusterIPNone || hasLabelsOf(pod, service) || !q.unanswered(service) {
			return no()
		}
	case wrong.Answer == Yes || hasLabelsOf(pod, service):
		return wrong
	}
	return q.checkDelivery(pod, service, c.port)
}

func dependencyDown(q Query, pod *corev1.Pod) Result {
	container, _ := q.container(pod)
	for _, a := range q.configuredAddresses(pod, container) {
		if service, ok := q.View.Get(a.service).(*corev1.Service); ok && !hasLabelsOf(pod, service) && q.unanswered(service) {
			return yes().aside(q.status(service, "it is given %s, which has no ready pod", a)).suspecting(a.service).only(finding.Likely)
		}
	}
	return no(q.spec(pod, "it is given no Service that is down"))
}

func hasLabelsOf(pod *corev1.Pod, service *corev1.Service) bool {
	return selects(service) && pod.Namespace == service.Namespace && cluster.HasLabels(pod.Labels, service.Spec.Selector)
}

// checkAddress answers yes if an address names a Service or port that does not exist.
func (q Query) checkAddress(holder cluster.Object, a address) Result {
	service, exists := q.View.Get(a.service).(*corev1.Service)
	if !exists {
		if !q.View.Missing(cluster.Services.Kind, a.service.Namespace, a.service.Name) {
			return no()
		}
		absent := q.listing(cluster.Services.Kind, a.service.Namespace, "there is no Service %s in %s", a.service.Name, a.service.Namespace)
		result := yes(absent).as("name").with("fault", "name")
		if similar := q.similarHost(a); similar != "" {
			result = result.as("misspelt").with("similar", similar)
		}
		return q.withOrigin(result, holder, a, a.variable)
	}
	ports := servicePorts(service)
	anyPort := len(ports) == 0 || service.Spec.Type == corev1.ServiceTypeExternalName ||
		service.Spec.ClusterIP == corev1.ClusterIPNone && (!selects(service) || q.podsServe(service, a.port))
	if a.port == 0 || anyPort || slices.Contains(ports, a.port) {
		return no()
	}
	forwarded := first(service.Spec.Ports, func(port corev1.ServicePort) bool { return targetOf(port) == portText(a.port) })
	result := yes(q.spec(service, "Service %s has no port %d, only %s", service.Name, a.port, portsText(ports))).
		as("port").with("fault", "port").with("similar", a.host+":"+portText(cmp.Or(forwarded.Port, ports[0])))
	return q.withOrigin(result, holder, a, cmp.Or(a.portVariable, a.variable))
}

// withOrigin tells where a wrong address comes from, and where the variable that holds its wrong part is set.
func (q Query) withOrigin(result Result, holder cluster.Object, a address, wrongVariable string) Result {
	result = result.with("address", a.String()).with("service", a.service.Name).with("source", a.source).
		with("container", a.container).with("variable", a.variable)
	if a.variable != "" {
		result = result.and(q.spec(holder, "%s names %s", a.variable, a))
	}
	// A value with a password in it is not to be copied into a fix's default.
	if a.source != fromEnv || strings.Contains(a.value, "@") {
		return result
	}
	if entry, ok := a.entries[wrongVariable]; ok {
		return result.with("configMap", entry.configMap).with("key", entry.key)
	}
	return result.with("editable", wrongVariable)
}

// podsServe reports whether the pods of a headless Service, which are called directly, may listen on a port.
func (q Query) podsServe(service *corev1.Service, port int32) bool {
	pods := q.selected(service)
	return len(pods) == 0 || slices.ContainsFunc(pods[0].Spec.Containers, func(c corev1.Container) bool { return !unserved(&c, port) })
}

// similarHost gives the host that was probably meant: a near name, or the same one in another namespace.
func (q Query) similarHost(a address) string {
	if q.workloadNamed(a.service) {
		return "" // the name is right, and its Service is what is missing
	}
	if near := spelling.Nearest(a.service.Name, namesOf(cluster.Services.In(q.View, a.service.Namespace))); near != "" {
		return strings.Replace(a.host, a.service.Name, near, 1)
	}
	elsewhere := filter(q.View.NamespacesOf(cluster.Services.Kind), func(namespace string) bool {
		return q.View.Get(cluster.Services.Ref(namespace, a.service.Name)) != nil
	})
	if len(elsewhere) == 1 {
		return a.service.Name + "." + elsewhere[0]
	}
	return ""
}

// checkDelivery answers yes if a Service that exists cannot bring this pod's calls to a ready pod.
func (q Query) checkDelivery(pod *corev1.Pod, service *corev1.Service, port int32) Result {
	if q.unanswered(service) || serviceBroken(q, service).Answer == Yes {
		return yes(q.status(service, "Service %s cannot deliver", service.Name)).
			as("down").with("fault", "down").suspecting(cluster.RefOf(service))
	}
	if policy, way := q.blockingPolicy(pod, service, port); policy != nil {
		return yes(q.spec(policy, "NetworkPolicy %s isolates %s, and no policy allows this call", policy.Name, way)).
			as("policy").with("fault", "policy").suspecting(cluster.RefOf(policy)).only(finding.Likely)
	}
	return no()
}

func dependencyBackend(q Query, pod *corev1.Pod) Result {
	service, ok := cluster.Services.Get(q.View, q.Facts["serviceNamespace"], q.Facts["service"])
	if !ok || len(q.selected(service)) > 0 {
		return no()
	}
	workload, replicas := q.workloadBehind(service)
	if workload == nil {
		return answer(slices.Contains(q.Params.Is, "absent"), q.spec(service, "Service %s selects no pod and no workload", service.Name)).
			suspecting(cluster.RefOf(service)).with("selector", labels.Set(service.Spec.Selector).String()).only(finding.Likely)
	}
	ref := cluster.RefOf(workload)
	wants := q.spec(workload, "%s wants %s", ref.Short(), phrase.Count(replicas.Wanted, "pod"))
	result := answer(replicas.Wanted == 0 && slices.Contains(q.Params.Is, "scaled"), wants).
		suspecting(ref).with("dependent", q.View.Workload(pod).Name).with("dependentKind", q.View.Workload(pod).Kind)
	result.Victims = []finding.Affected{{Ref: cluster.RefOf(service), Via: ref.Short(), State: "no endpoints"}}
	return result
}
