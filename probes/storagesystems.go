package probes

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	register("storage-ailing", "The storage system behind the claim's class says that it is unwell. Suspects its resource.", storageAiling)
}

func storageAiling(q Query, claim *corev1.PersistentVolumeClaim) Result {
	_, class := q.classOf(claim)
	if class == nil {
		return no(q.spec(claim, "its class is not known"))
	}
	result := yes().only(finding.Likely)
	for _, resource := range q.View.AllNotable() {
		known, whole := resource.Vendor().Provisions, vendors.Status().StorageKind.MatchString(resource.Kind)
		serves := known != nil && known.MatchString(class.Provisioner) ||
			known == nil && whole && containsAny(class.Provisioner, productWords(resource))
		// A pool serves only the classes that name it.
		named := slices.Contains(slices.Collect(maps.Values(class.Parameters)), resource.Name)
		if serves && (whole || named) && resource.Health.State.Ailing() {
			if result = result.and(q.summary(resource)).suspecting(cluster.RefOf(resource)); whole {
				slices.Reverse(result.Suspects) // a pool waits for its cluster
			}
		}
	}
	if len(result.Suspects) == 0 {
		return no(q.spec(class, "no resource behind %s is known to be unwell", class.Provisioner))
	}
	return result
}
