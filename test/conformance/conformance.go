// Package conformance holds what the practice cluster must do just as a real one does. The same
// expectations run against both.
package conformance

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"
)

// Subject is a cluster under test.
type Subject struct {
	Config *rest.Config
	// Namespace is empty and ready for pods; Image is a BusyBox that the nodes can run.
	Namespace, Image string
	// Eventually lets the cluster's time pass until check gives nil.
	Eventually func(t *testing.T, check func() error)
}

type suite struct {
	Subject
	client *kubernetes.Clientset
}

// Run tests a cluster.
func Run(t *testing.T, subject Subject) {
	s := suite{subject, kubernetes.NewForConfigOrDie(subject.Config)}
	t.Run("containers", s.containers)
	t.Run("writes", s.writes)
	t.Run("watch", s.watch)
	t.Run("deletion", s.deletion)
	t.Run("rollout", s.rollout)
}

// pod makes a pod whose one container has these fields, in YAML.
func (s suite) pod(t *testing.T, name, fields string) *corev1.Pod {
	container := corev1.Container{Name: "main", Image: s.Image}
	check(t, yaml.UnmarshalStrict(fmt.Appendf(nil, "{%s}", fields), &container))
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"app": name}},
		Spec:       corev1.PodSpec{TerminationGracePeriodSeconds: new(int64(1)), Containers: []corev1.Container{container}},
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, what string, is func(error) bool, err error) {
	t.Helper()
	if !is(err) {
		t.Errorf("%s gave %v", what, err)
	}
}

func wanting(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}
