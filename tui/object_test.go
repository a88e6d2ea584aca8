package tui

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/podmend/podmend/internal/labs"
)

func TestAServiceLeadsToItsPodsAndTheirLogs(t *testing.T) {
	t.Parallel()
	session(t, setup{}, func(d *driver) {
		core, labels := d.client.CoreV1(), map[string]string{"role": "till"}
		for _, name := range []string{"left", "right"} { // two programs, whose containers differ in name
			must(core.Pods("default").Create(t.Context(), &corev1.Pod{
				ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: name, Image: labs.DefaultImage, Command: []string{"sh", "-c", "echo I am " + name + "; sleep 9999"}}}},
			}, metav1.CreateOptions{}))
		}
		must(core.Services("default").Create(t.Context(), &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Name: "till"}, Spec: corev1.ServiceSpec{Selector: labels, Ports: []corev1.ServicePort{{Port: 80}}},
		}, metav1.CreateOptions{}))
		d.goTo("svc").problem("till").see("> ok default till").press("enter").see("Endpoints 2 of 2 ready", "Pods 2, all ready")
		d.press("l").see("2 of 2 replicas", "I am left", "I am right")
		d.press("esc", "r").see("pod left runs its pods").press("right", "enter").see("Pod default/left").press("r").see("service till selects it")
	})
}
