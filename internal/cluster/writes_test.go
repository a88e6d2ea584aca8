package cluster_test

import (
	"reflect"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/cluster"
)

func TestTrimKeepsADigestThatIsItsOwnDigest(t *testing.T) {
	const fields = `{"f:metadata":{"f:annotations":{".":{},"f:example.com/rewrite":{}}},"f:data":{"f:MODE":{}},` +
		`"f:spec":{"f:template":{"f:spec":{"f:containers":{}}}}}`
	for object, want := range map[cluster.Object][]string{
		&corev1.Pod{}:           nil,
		&appsv1.ReplicaSet{}:    nil,
		&corev1.Node{}:          nil,
		&appsv1.Deployment{}:    {"spec.template"},
		&corev1.Secret{}:        {"data.MODE", "spec.template.spec.containers"},
		&networkingv1.Ingress{}: {"data.MODE", "metadata.annotations.example.com/rewrite", "spec.template.spec.containers"},
	} {
		written := &metav1.Time{Time: time.Unix(9, 0)}
		object.SetManagedFields([]metav1.ManagedFieldsEntry{
			{Manager: "tool", Time: written, FieldsV1: metav1.NewFieldsV1(fields)},
			{Manager: "controller", Subresource: "status", Time: written, FieldsV1: metav1.NewFieldsV1(fields)},
		})
		for range 2 {
			cluster.Trim(object)
			writes := cluster.WritesOf(object)
			if len(writes) != min(len(want), 1) || want != nil && !reflect.DeepEqual(writes[0].Fields, want) {
				t.Errorf("a %T keeps %+v", object, writes)
			}
		}
	}
}
