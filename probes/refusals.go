package probes

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("dependency-server", "The workload that the container calls can be told. Suspects it.", dependencyServer).
		tells("own", "No other caller's login is known to be refused").tells("shared", "It refuses another workload's login too").
		sets("callersIn", "the caller's namespace, if the server cannot be told").
		sets("server", "that workload's name")
	register("account-refused", "The container's last words say that RBAC refuses the pod's own ServiceAccount.", accountRefused).
		sets("account", "the ServiceAccount").sets("verb", "what it may not do").sets("resource", "to what").
		sets("apiGroup", "that resource's API group").setsAll(lineFact)
}

// dependencyServer goes by the address in the fact line, else by the one Service that it is given with that server's port.
// Where a Secret hides the address, it goes by the servers of that kind in the namespace.
func dependencyServer(q Query, pod *corev1.Pod) Result {
	backend, grounds := q.serverOf(pod)
	if backend == nil {
		return no(q.spec(pod, "which server it calls cannot be told")).with("callersIn", pod.Namespace)
	}
	server := q.View.BuiltinOwner(backend)
	result := yes(grounds).suspecting(server).with("server", q.View.Workload(backend).Name).as("own")
	if reading("log-refusal", "", q.Facts["line"]).Case != "credentials" {
		return result
	}
	if other := q.alsoRefused(pod, server); other != nil {
		return result.as("shared").and(q.status(other, "the same server refuses the login of %s too", q.View.Workload(other).Name))
	}
	return result
}

// serverOf gives a pod of the server whose refusal is in the fact line, with the grounds for taking it to be that one.
func (q Query) serverOf(pod *corev1.Pod) (*corev1.Pod, finding.Evidence) {
	container, _ := q.container(pod)
	ports := slices.Collect(maps.Values(vendors.Conventions().ServerPorts))
	if port, known := vendors.Conventions().ServerPorts[q.Facts["speaker"]]; known {
		ports = []int32{port}
	}
	hasServerPort := func(service *corev1.Service) bool {
		return slices.ContainsFunc(servicePorts(service), func(port int32) bool { return slices.Contains(ports, port) })
	}
	target := targetIn(q.Facts["line"])
	services := q.servicesAt(q.withinCluster(pod.Namespace, &pod.Spec, container.Name, []address{target}))
	if len(services) == 0 {
		services = filter(q.servicesAt(q.configuredAddresses(pod, container)), hasServerPort)
	}
	if servers := q.serversBehind(pod, services); len(servers) == 1 {
		server := q.View.Workload(servers[0]).Short()
		return servers[0], q.spec(services[0], "it calls Service %s, which %s serves", services[0].Name, server)
	}
	if len(services) > 0 || target.host != "" || secretSource(container) == "" || len(ports) > 1 {
		return nil, finding.Evidence{}
	}
	return q.serverBeside(pod, q.serversBehind(pod, filter(cluster.Services.In(q.View, pod.Namespace), hasServerPort)))
}

func (q Query) servicesAt(addresses []address) (services []*corev1.Service) {
	for _, a := range addresses {
		if service, ok := q.View.Get(a.service).(*corev1.Service); ok {
			services = append(services, service)
		}
	}
	return services
}

// serverBeside picks, among the servers in a caller's namespace, the one that a Secret most likely points it at.
func (q Query) serverBeside(caller *corev1.Pod, servers []*corev1.Pod) (*corev1.Pod, finding.Evidence) {
	if len(servers) == 1 {
		server := q.View.Workload(servers[0]).Short()
		return servers[0], q.spec(caller, "a Secret holds its address, and %s is the one such server beside it", server)
	}
	words := strings.FieldsFunc(q.View.Workload(caller).Name, func(r rune) bool { return r == '-' || r == '.' })
	database := func(server *corev1.Pod) string {
		return first(server.Spec.Containers[0].Env, func(v corev1.EnvVar) bool { return databaseVariable.MatchString(v.Name) }).Value
	}
	servers = filter(servers, func(server *corev1.Pod) bool { return slices.Contains(words, database(server)) })
	if len(servers) != 1 {
		return nil, finding.Evidence{}
	}
	return servers[0], q.spec(servers[0], "a Secret holds its address, and only %s has a database named as it is: %s",
		q.View.Workload(servers[0]).Short(), database(servers[0]))
}

// The variables by which the images of database servers are told their first database.
var databaseVariable = regexp.MustCompile(`^(?:(?:MYSQL|MARIADB|POSTGRESQL)_DATABASE|POSTGRES_DB)$`)

// serversBehind gives one pod of each workload behind some Services, leaving out the caller's own.
func (q Query) serversBehind(caller *corev1.Pod, services []*corev1.Service) (servers []*corev1.Pod) {
	for _, service := range services {
		pods := q.selected(service)
		if len(pods) == 0 || len(pods[0].Spec.Containers) == 0 || hasLabelsOf(caller, service) {
			continue
		}
		if !slices.ContainsFunc(servers, func(other *corev1.Pod) bool { return q.View.Workload(other) == q.View.Workload(pods[0]) }) {
			servers = append(servers, pods[0])
		}
	}
	return servers
}

// alsoRefused finds a failing pod of another workload whose login the same server refuses.
func (q Query) alsoRefused(pod *corev1.Pod, server finding.Ref) *corev1.Pod {
	const mostRead = 10
	examined := q.View.Examined()
	others := filter(q.onePodEach(pod.Namespace), func(other *corev1.Pod) bool {
		unwell := q.stageOf(other) == health.Restarting || slices.Contains(examined, cluster.RefOf(other))
		return unwell && q.View.Workload(other) != q.View.Workload(pod) && q.View.BuiltinOwner(other) != server
	})
	slices.SortStableFunc(others, func(a, b *corev1.Pod) int { return cmp.Compare(q.stageOf(b), q.stageOf(a)) })
	return first(others[:min(len(others), mostRead)], func(other *corev1.Pod) bool {
		theirs := Query{View: q.View, Object: other, Secrets: q.Secrets, Params: Params{Topic: "log-refusal"}}
		if theirs.Facts = podServesBadly(theirs, other).Facts; q.stageOf(other) == health.Restarting {
			theirs.Facts = podRestarting(theirs, other).Facts
		}
		if theirs.Facts == nil {
			return false
		}
		said := logSays(theirs, other)
		if said.Case != "credentials" {
			return false
		}
		backend, _ := theirs.knowing("line", said.Facts["line"]).knowing("speaker", said.Facts["speaker"]).serverOf(other)
		return backend != nil && q.View.BuiltinOwner(backend) == server
	})
}

func accountRefused(q Query, pod *corev1.Pod) Result {
	return q.says(pod, "log-api", "it does not say that the API refuses it", func(said Result, _ string) Result {
		account := cmp.Or(pod.Spec.ServiceAccountName, "default")
		own := q.spec(pod, "it runs as ServiceAccount %s", pod.Namespace+"/"+account)
		if said.Facts["account"] != account || said.Facts["accountNamespace"] != pod.Namespace {
			return no(own)
		}
		return yes(own).with("account", account).with("verb", said.Facts["verb"]).with("resource", said.Facts["resource"]).
			with("apiGroup", said.Facts["apiGroup"])
	})
}
