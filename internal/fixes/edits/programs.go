package edits

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmend/podmend/internal/cluster"
)

func init() {
	provide("heap-ceiling", "heapPath", "the argument or variable that sets the heap", func(f Fault, pod *corev1.Pod) string {
		path, _ := heapEdit(f, pod)
		return path
	})
	provide("heap-ceiling", "heapValue", "its value with the larger heap, as JSON", func(f Fault, pod *corev1.Pod) string {
		if path, value := heapEdit(f, pod); path != "" {
			return toJSON(value)
		}
		return ""
	})
	for _, probe := range []string{"claim-holds-path", "volume-measured-full"} {
		provide(probe, "larger", "twice the claim's size", func(f Fault, _ *corev1.Pod) string {
			size, err := resource.ParseQuantity(f.Facts["size"])
			if err != nil || size.IsZero() {
				return ""
			}
			return resource.NewQuantity(2*size.Value(), size.Format).String()
		})
	}
}

// heapEdit rewrites the flag where the workload's template has it. One that comes from a ConfigMap is left alone.
func heapEdit(f Fault, pod *corev1.Pod) (path, value string) {
	old, fitting := f.Facts["heapFlag"], f.Facts["heapToFit"]
	template := cluster.Template(f.View.Get(f.View.BuiltinOwner(pod)))
	if template == nil || fitting == "" {
		return "", ""
	}
	container := cmp.Or(cluster.Container(&template.Spec, f.Facts["container"]), &corev1.Container{})
	if options := f.Facts["heapOptions"]; options != "" {
		if slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == options }) {
			return "", ""
		}
		return "container.env[name=" + options + "].value", fitting
	}
	look := func(at, text string) {
		if strings.Contains(text, old) {
			path, value = at, strings.ReplaceAll(text, old, fitting)
		}
	}
	for _, variable := range container.Env {
		look("container.env[name="+variable.Name+"].value", variable.Value)
	}
	for i, word := range container.Command {
		look(fmt.Sprintf("container.command[%d]", i), word)
	}
	for i, word := range container.Args {
		look(fmt.Sprintf("container.args[%d]", i), word)
	}
	return path, value
}
