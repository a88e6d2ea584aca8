package simcluster

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/simcluster/api"
)

// runCertManager makes each Certificate's Secret, by way of a CertificateRequest that waits for its Issuer.
func (c *Cluster) runCertManager() {
	if len(c.running("app", "cert-manager")) == 0 {
		return
	}
	for _, issuer := range api.List(c.store, api.Issuers, "") {
		c.report(issuer, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "IsReady"})
	}
	for _, certificate := range api.List(c.store, api.Certificates, "") {
		c.issue(certificate)
	}
}

func (c *Cluster) issue(certificate *unstructured.Unstructured) {
	namespace := certificate.GetNamespace()
	issuer, _, _ := unstructured.NestedString(certificate.Object, "spec", "issuerRef", "name")
	secret, _, _ := unstructured.NestedString(certificate.Object, "spec", "secretName")
	request := &unstructured.Unstructured{}
	request.SetGroupVersionKind(certificate.GroupVersionKind().GroupVersion().WithKind(api.CertificateRequests.Name))
	request.SetNamespace(namespace)
	request.SetName(certificate.GetName() + "-1")
	request.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(certificate, certificate.GroupVersionKind())})
	_ = c.store.Create(request) // it may exist
	api.Change(c.store, request, func(request *unstructured.Unstructured) {
		_ = unstructured.SetNestedStringMap(request.Object, map[string]string{"name": issuer, "kind": "Issuer"}, "spec", "issuerRef")
	})
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse}
	if c.store.Find(api.Issuers.Kind, namespace, issuer) == nil {
		ready.Reason, ready.Message = "Pending", fmt.Sprintf(`Referenced "Issuer" not found: issuer.cert-manager.io %q not found`, issuer)
		c.report(request, ready)
	} else {
		ready.Status, ready.Reason, ready.Message = metav1.ConditionTrue, "Issued", "Certificate fetched from issuer successfully"
		c.report(request, ready)
		files := map[string][]byte{corev1.TLSCertKey: []byte("practice"), corev1.TLSPrivateKeyKey: []byte("practice")}
		_ = c.store.Create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: secret}, Data: files}) // it may exist
	}
	if c.store.Find(cluster.Secrets.Kind, namespace, secret) != nil {
		ready.Status, ready.Reason, ready.Message = metav1.ConditionTrue, "Ready", "Certificate is up to date and has not expired"
		c.report(certificate, ready)
		return
	}
	ready.Status, ready.Reason, ready.Message = metav1.ConditionFalse, "DoesNotExist", "Issuing certificate as Secret does not exist"
	issuing := ready
	issuing.Type, issuing.Status = "Issuing", metav1.ConditionTrue
	c.report(certificate, ready, issuing)
}

// report replaces a custom resource's conditions. One whose status stays keeps its time.
func (c *Cluster) report(resource *unstructured.Unstructured, conditions ...metav1.Condition) {
	type status struct {
		Conditions []metav1.Condition `json:"conditions"`
	}
	api.Change(c.store, resource, func(resource *unstructured.Unstructured) {
		var before status
		fields, _, _ := unstructured.NestedMap(resource.Object, "status")
		_ = runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &before) // a status that is not one of ours counts as none
		for i := range conditions {
			conditions[i].LastTransitionTime = c.store.Time()
			if old := meta.FindStatusCondition(before.Conditions, conditions[i].Type); old != nil && old.Status == conditions[i].Status {
				conditions[i].LastTransitionTime = old.LastTransitionTime
			}
		}
		resource.Object["status"], _ = runtime.DefaultUnstructuredConverter.ToUnstructured(&status{conditions})
	})
}
