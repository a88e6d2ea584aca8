package saved

import (
	"path"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/cluster"
)

// bundlePath gives the path of a file within the cluster-resources folder of a troubleshoot.sh support bundle.
func bundlePath(name string) (string, bool) {
	_, within, ok := strings.Cut("/"+name, "/cluster-resources/")
	return within, ok
}

// bundleNames are the bundle's names for kinds, where they are not the API's.
var bundleNames = map[string]*cluster.Kind{
	"pvcs":                   cluster.Claims.Kind,
	"pvs":                    cluster.Volumes.Kind,
	"ingress":                cluster.Ingresses.Kind,
	"network-policy":         cluster.NetworkPolicies.Kind,
	"storage-classes":        cluster.StorageClasses.Kind,
	"resource-quota":         cluster.Quotas.Kind,
	"pod-disruption-budgets": cluster.Budgets.Kind,
}

// bundlePlace reads what a bundle's layout, KIND.json or KIND/NAMESPACE.json, says of a file.
// Older bundles hold bare arrays of objects that do not state their kind.
func bundlePlace(name string) place {
	within, ok := bundlePath(name)
	if !ok {
		return place{}
	}
	resource, namespace, _ := strings.Cut(strings.TrimSuffix(within, path.Ext(within)), "/")
	kind := bundleNames[resource]
	for _, watched := range cluster.Kinds() {
		if watched.Resource.Resource == resource {
			kind = watched
		}
	}
	if kind == nil {
		return place{namespace: namespace}
	}
	return place{implied: metav1.TypeMeta{APIVersion: kind.APIVersion(), Kind: kind.Name}, namespace: namespace}
}
