package probes

import (
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
)

func init() {
	register("api-unreachable", "The container's last words say that it cannot reach the API server's Service. Suspects a failing kube-proxy on its node.", apiUnreachable)
}

var apiDial = regexp.MustCompile(`dial tcp (\d+\.\d+\.\d+\.\d+):443: .*(?:i/o timeout|no route to host|connection refused|network is unreachable|timed out)`)

func apiUnreachable(q Query, pod *corev1.Pod) Result {
	words, log := q.lastWords(pod)
	line := first(words, apiDial.MatchString)
	if line == "" {
		return no(log.evidence("it does not complain of the API server"))
	}
	ip := apiDial.FindStringSubmatch(line)[1]
	if api, known := cluster.Services.Get(q.View, "default", "kubernetes"); known && api.Spec.ClusterIP != ip || !known && !strings.HasSuffix(ip, ".0.1") {
		return no(log.evidence(line))
	}
	if policy := q.policyBlockingAPI(pod); policy != nil {
		return yes(log.evidence(line), q.spec(policy, "NetworkPolicy %s isolates its egress, and no policy allows the API's port", policy.Name)).
			with("address", "the API server").with("policy", policy.Name).suspecting(cluster.RefOf(policy))
	}
	proxies := filter(q.View.PodsOn(pod.Spec.NodeName), func(other *corev1.Pod) bool { return componentOf(other) == "kube-proxy" && !cluster.Ready(other) })
	return yes(log.evidence(line)).with("address", ip+":443").suspecting(refsOf(proxies)...).suspecting(cluster.Nodes.Ref("", pod.Spec.NodeName))
}
