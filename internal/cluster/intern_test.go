package cluster_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/test/fleet"
)

func TestSharingSavesCopiesAndChangesNothing(t *testing.T) {
	made := fleet.Fleet{Pods: 300, Now: time.Now()}
	deployment := made.Deployment(0)
	set := made.ReplicaSet(deployment).DeepCopy()
	pod, odd := made.Pod(set, 0).DeepCopy(), made.Pod(set, 1).DeepCopy()
	pod.Spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "token-x7"}}
	odd.Spec.Containers[0].Env[0].Value, odd.Spec.DNSPolicy = "injected", corev1.DNSNone
	var interner cluster.Interner
	for _, object := range []cluster.Object{pod, deployment, set, odd} {
		before := object.DeepCopyObject()
		if interner.Share(object); !equality.Semantic.DeepEqual(before, object) {
			t.Errorf("%s was changed", object.GetName())
		}
	}
	for _, spec := range []corev1.PodSpec{deployment.Spec.Template.Spec, set.Spec.Template.Spec} {
		if &spec.Containers[0].Env[0] != &pod.Spec.Containers[0].Env[0] {
			t.Error("a template has its own copy of the pod's environment")
		}
	}
}
