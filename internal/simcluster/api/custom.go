package api

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/podmend/podmend/internal/cluster"
)

var certManager = schema.GroupVersion{Group: "cert-manager.io", Version: "v1"}

// The custom kinds that are served, beside those that podmend watches.
var (
	Certificates        = custom("Certificate", "certificates")
	CertificateRequests = custom("CertificateRequest", "certificaterequests")
	Issuers             = custom("Issuer", "issuers")
)

var served = slices.Concat(cluster.Kinds(), []*cluster.Kind{Certificates.Kind, CertificateRequests.Kind, Issuers.Kind})

func custom(name, resource string) cluster.Typed[*unstructured.Unstructured] {
	return cluster.Typed[*unstructured.Unstructured]{Kind: &cluster.Kind{
		Name: name, Resource: certManager.WithResource(resource), Namespaced: true,
		New: func() cluster.Object { return &unstructured.Unstructured{} },
	}}
}

// groups lists the custom API group, once something uses it. A client knows the built-in groups without being told.
func (s Server) groups() (*metav1.APIGroupList, error) {
	if len(s.Store.Objects(Issuers.Kind, ""))+len(s.Store.Objects(Certificates.Kind, "")) == 0 {
		return nil, errNoSuchPath
	}
	version := metav1.GroupVersionForDiscovery{GroupVersion: certManager.String(), Version: certManager.Version}
	return &metav1.APIGroupList{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIGroupList"},
		Groups: []metav1.APIGroup{
			{Name: certManager.Group, Versions: []metav1.GroupVersionForDiscovery{version}, PreferredVersion: version},
		},
	}, nil
}
