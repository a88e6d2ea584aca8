package probes

import (
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

// withinCluster keeps the addresses that would be a Service, and says which.
func (q Query) withinCluster(namespace string, spec *corev1.PodSpec, container string, addresses []address) []address {
	var kept []address
	for _, a := range addresses {
		aliased := slices.ContainsFunc(spec.HostAliases, func(h corev1.HostAlias) bool { return slices.Contains(h.Hostnames, a.host) })
		if service, ok := q.serviceNamedBy(namespace, a.host); ok && !aliased && a.host != spec.Hostname {
			a.service, a.container = service, container
			kept = append(kept, a)
		}
	}
	return kept
}

// serviceNamedBy gives the Service that cluster DNS would take a host for. Two labels are an outside
// domain unless the second is a namespace, or the first a pod of a headless Service.
func (q Query) serviceNamedBy(namespace, host string) (finding.Ref, bool) {
	if ip, err := netip.ParseAddr(host); err == nil {
		service, ok := cluster.Shared(q.View, clusterIPsKey{}, servicesByAddress)[ip.String()]
		return service, ok
	}
	if !hostAlone.MatchString(host) {
		return finding.Ref{}, false
	}
	exists := func(ref finding.Ref) bool { return q.View.Get(ref) != nil }
	parts := strings.Split(host, ".")
	if at := slices.Index(parts, "svc"); at >= 2 {
		// The cluster's domain may be any, but so may another cluster's.
		service, domain := cluster.Services.Ref(parts[at-1], parts[at-2]), strings.Join(parts[at+1:], ".")
		return service, domain == "" || domain == "cluster.local" || exists(service)
	}
	last, conventions := len(parts)-1, vendors.Conventions()
	if last > 2 || slices.Contains(conventions.NotServices, parts[0]) {
		return finding.Ref{}, false
	}
	own := cluster.Services.Ref(namespace, parts[last])
	if last == 0 {
		isMachine := exists(cluster.Nodes.Ref("", host)) || exists(cluster.Pods.Ref(namespace, host))
		return own, exists(own) || !isMachine
	}
	if last == 1 && exists(own) && exists(cluster.Pods.Ref(namespace, parts[0])) {
		return own, true
	}
	other := cluster.Services.Ref(parts[last], parts[last-1])
	isNamespace := other.Namespace == namespace || len(cluster.Services.In(q.View, other.Namespace)) > 0
	return other, exists(other) || last == 1 && isNamespace && !conventions.TopLevelDomain.MatchString(parts[1])
}

type clusterIPsKey struct{}

func servicesByAddress(view *cluster.View) map[string]finding.Ref {
	index := map[string]finding.Ref{}
	for _, service := range cluster.Services.All(view) {
		index[service.Spec.ClusterIP] = cluster.RefOf(service)
	}
	return index
}

// mentionsWord reports whether text holds a name that is no part of a longer one.
func mentionsWord(text, name string) bool {
	part := func(b byte) bool {
		return b == '-' || b == '_' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
	}
	for from := 0; name != ""; {
		at := strings.Index(text[from:], name)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(name)
		if (start == 0 || !part(text[start-1])) && (end == len(text) || !part(text[end])) {
			return true
		}
		from = end
	}
	return false
}
