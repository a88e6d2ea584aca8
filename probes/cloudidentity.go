package probes

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/text/logtext"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("cloud-account", "The container has no cloud credentials but those of its ServiceAccount or node. Suspects the account.",
		cloudAccount).sets("account", "the ServiceAccount").sets("identity", "the cloud identity that its annotation names").
		sets("unbound", "the ServiceAccount, if it has no such annotation").
		sets("uninjected", "the variable that the cloud's webhook should have given the pod").
		sets("unlabelled", "the label that the pod needs for that")
}

func cloudAccount(q Query, pod *corev1.Pod) Result {
	return q.weighed(pod, func(logtext.Block) Result {
		container, _ := q.container(pod)
		clouds, name := vendors.Conventions().CloudIdentities, cmp.Or(pod.Spec.ServiceAccountName, "default")
		for _, cloud := range clouds {
			if key := first(cloud.Keys, func(key string) bool { return q.isGiven(pod.Namespace, container, key) == Yes }); key != "" {
				return no(q.spec(pod, "it brings its own credentials in %s", key))
			}
		}
		result := yes().with("account", name).suspecting(cluster.ServiceAccounts.Ref(pod.Namespace, name))
		account, seen := cluster.ServiceAccounts.Get(q.View, pod.Namespace, name)
		if !seen {
			return result.and(q.spec(pod, "it runs as ServiceAccount %s", name))
		}
		cloud := first(clouds, func(cloud vendors.CloudIdentity) bool { return account.Annotations[cloud.Annotation] != "" })
		if cloud.Annotation == "" {
			return result.and(q.spec(account, "no annotation binds ServiceAccount %s to a cloud identity", name)).with("unbound", name)
		}
		identity := account.Annotations[cloud.Annotation]
		result = result.and(q.spec(account, "ServiceAccount %s has %s: %s", name, cloud.Annotation, identity)).with("identity", identity)
		switch {
		case cloud.Injects == "", slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == cloud.Injects }):
			return result
		case cloud.Label != "" && pod.Labels[cloud.Label] != "true":
			return result.and(q.spec(pod, "the pod lacks the label %s", cloud.Label)).with("unlabelled", cloud.Label)
		}
		return result.and(q.spec(pod, "the pod was not given %s", cloud.Injects)).with("uninjected", cloud.Injects)
	})
}
