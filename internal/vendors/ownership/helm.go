package ownership

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The marks that Helm puts on what it installs.
const (
	HelmRelease   = "meta.helm.sh/release-name"
	HelmNamespace = "meta.helm.sh/release-namespace"
	managedBy     = "app.kubernetes.io/managed-by"
)

// JoinRelease marks a new object as part of the Helm release that another is in, and names that release.
// Without the marks, an upgrade that brings an object of the same name refuses to take it over.
func JoinRelease(object, member metav1.Object) (release string, joined bool) {
	release, namespace := member.GetAnnotations()[HelmRelease], member.GetAnnotations()[HelmNamespace]
	if release == "" || namespace == "" || object.GetNamespace() != member.GetNamespace() || object.GetLabels()[managedBy] != "" {
		return "", false
	}
	marked := metav1.ObjectMeta{Labels: object.GetLabels(), Annotations: object.GetAnnotations()}
	metav1.SetMetaDataLabel(&marked, managedBy, "Helm")
	metav1.SetMetaDataAnnotation(&marked, HelmRelease, release)
	metav1.SetMetaDataAnnotation(&marked, HelmNamespace, namespace)
	object.SetLabels(marked.Labels)
	object.SetAnnotations(marked.Annotations)
	return release, true
}
