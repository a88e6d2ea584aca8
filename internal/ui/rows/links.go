package rows

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/podspec"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors/gateway"
)

// A Link leads from one object to another.
type Link struct {
	finding.Ref
	// Role is what the other is to the first.
	Role string
}

// Links lists, once each, the objects that one is connected with.
func Links(view *cluster.View, object cluster.Object) []Link {
	var links []Link
	ref, seen := cluster.RefOf(object), map[string]bool{} // by text, which leaves out the version
	add := func(role string, refs ...finding.Ref) {
		for _, other := range refs {
			if other.Name != "" && !seen[other.String()] {
				seen[other.String()], links = true, append(links, Link{other, role})
			}
		}
	}
	add("owns it", Owners(view, ref.Namespace, object.GetOwnerReferences())...)
	add("owns its owner", view.Owners(object)...)
	add("uses it", Readers(view, ref)...)
	if template := cluster.Template(object); template != nil {
		add("selects its pods", servicesFor(view, ref.Namespace, template.Labels)...)
		add("its pods use it", uses(ref.Namespace, &template.Spec)...)
	}
	switch o := object.(type) {
	case *corev1.Pod:
		add("selects it", servicesFor(view, o.Namespace, o.Labels)...)
		add("it uses this", uses(o.Namespace, &o.Spec)...)
	case *corev1.Service:
		add("routes to it", RoutesOf(view, ref)...)
		for _, pod := range PodsBehind(view, o) {
			add("runs its pods", view.Workload(pod))
		}
	case *networkingv1.Ingress:
		for _, backend := range cluster.BackendsOf(o) {
			add("a backend", cluster.Services.Ref(o.Namespace, backend.Name))
		}
		for _, tls := range o.Spec.TLS {
			add("a certificate", cluster.Secrets.Ref(o.Namespace, tls.SecretName))
		}
	case *corev1.PersistentVolumeClaim:
		add("its volume", cluster.Volumes.Ref("", o.Spec.VolumeName))
		add("its class", cluster.StorageClasses.Ref("", *cmp.Or(o.Spec.StorageClassName, new(""))))
	case *corev1.PersistentVolume:
		if claim := o.Spec.ClaimRef; claim != nil {
			add("its claim", cluster.Claims.Ref(claim.Namespace, claim.Name))
		}
	case *cluster.Resource:
		if route, ok := gateway.RouteOf(o); ok {
			for _, parent := range route.Parents {
				add("a parent", parent.Ref())
			}
			for _, backend := range route.Backends() {
				add("a backend", backend.Ref())
			}
		} else if _, ok := gateway.GatewayOf(o); ok {
			add("is attached to it", RoutesOf(view, ref)...)
		}
		for _, name := range o.Secrets {
			add("it makes this", cluster.Secrets.Ref(o.Namespace, name))
		}
		for _, reference := range view.References(o) {
			add(reference.Field, reference.Ref)
		}
	case *corev1.Event:
		add("it is about this", cluster.Involved(o))
	}
	return links
}

// Owners names the owners of an object in a namespace, its controller first.
func Owners(view *cluster.View, namespace string, owners []metav1.OwnerReference) []finding.Ref {
	var refs []finding.Ref
	for _, owner := range owners {
		ref := finding.Ref{APIVersion: owner.APIVersion, Kind: owner.Kind, Namespace: namespace, Name: owner.Name}
		if kind, watched := cluster.KindFor(schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind()); watched {
			ref = kind.Ref(namespace, owner.Name)
		} else if kind, known := view.Registry.For(ref); known {
			ref = kind.Ref(namespace, owner.Name) // the reference may name an old version, and does not tell the scope
		}
		if owner.Controller != nil && *owner.Controller {
			refs = slices.Insert(refs, 0, ref)
		} else {
			refs = append(refs, ref)
		}
	}
	return refs
}

type readersKey string

var workloadKinds = []*cluster.Kind{cluster.Deployments.Kind, cluster.StatefulSets.Kind, cluster.DaemonSets.Kind, cluster.CronJobs.Kind}

// Readers lists the workloads that use a ConfigMap, a Secret or a claim, whether or not they have pods now.
func Readers(view *cluster.View, used finding.Ref) []finding.Ref {
	if !cluster.ConfigMaps.Is(used) && !cluster.Secrets.Is(used) && !cluster.Claims.Is(used) {
		return nil
	}
	return cluster.Shared(view, readersKey(used.Namespace), func(view *cluster.View) map[finding.Ref][]finding.Ref {
		readers, seen := map[finding.Ref][]finding.Ref{}, map[[2]finding.Ref]bool{}
		note := func(reader finding.Ref, spec *corev1.PodSpec) {
			for _, ref := range uses(used.Namespace, spec) {
				if pair := [2]finding.Ref{ref, reader}; !seen[pair] {
					seen[pair], readers[ref] = true, append(readers[ref], reader)
				}
			}
		}
		for _, kind := range workloadKinds {
			for _, workload := range view.Objects(kind, used.Namespace) {
				note(cluster.RefOf(workload), &cluster.Template(workload).Spec)
			}
		}
		for _, pod := range cluster.Pods.In(view, used.Namespace) {
			note(view.BuiltinOwner(pod), &pod.Spec)
		}
		return readers
	})[used]
}

// uses lists the ConfigMaps, Secrets and claims that a pod's spec names.
func uses(namespace string, spec *corev1.PodSpec) []finding.Ref {
	var refs []finding.Ref
	for _, use := range podspec.Uses(spec) {
		refs = append(refs, use.Kind.Ref(namespace, use.Name))
	}
	for _, secret := range spec.ImagePullSecrets {
		refs = append(refs, cluster.Secrets.Ref(namespace, secret.Name))
	}
	for _, volume := range spec.Volumes {
		if claim := volume.PersistentVolumeClaim; claim != nil {
			refs = append(refs, cluster.Claims.Ref(namespace, claim.ClaimName))
		}
	}
	return refs
}
