package metallb

import (
	"cmp"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/version"
)

// IsController reports whether a Deployment in MetalLB's namespace is the one that hands out addresses.
func IsController(deployment *appsv1.Deployment) bool {
	labels := deployment.Spec.Template.Labels
	app := cmp.Or(labels["app.kubernetes.io/name"], labels["app"])
	component := cmp.Or(labels["app.kubernetes.io/component"], labels["component"])
	return strings.Contains(app, "metallb") && component == "controller" ||
		strings.HasSuffix(deployment.Name, "metallb-controller") ||
		deployment.Name == "controller" && strings.Contains(deployment.Namespace, "metallb")
}

// ReleasesAddresses reports whether the controller is known to be v0.14 or later. An older one
// keeps its old pools, until it is restarted, while a Service holds an address outside the new ones.
func ReleasesAddresses(controller *appsv1.Deployment) bool {
	var tags []string
	for _, container := range controller.Spec.Template.Spec.Containers {
		name, _, _ := strings.Cut(container.Image, "@")
		tags = append(tags, name[strings.LastIndex(name, ":")+1:])
	}
	for _, tag := range append(tags, controller.Labels["app.kubernetes.io/version"]) {
		if release, err := version.ParseGeneric(tag); err == nil {
			return release.AtLeast(version.MajorMinor(0, 14))
		}
	}
	return false
}
