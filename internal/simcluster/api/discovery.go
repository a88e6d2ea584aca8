package api

import (
	"encoding/json"
	"slices"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	metricsv1beta1 "k8s.io/metrics/pkg/apis/metrics/v1beta1"
)

// Version is the release of Kubernetes that the practice cluster imitates.
const Version = "v1.34.1+rke2r1"

// answerAboutServer serves what is not stored: the version, discovery, access reviews and metrics.
func (s Server) answerAboutServer(c *call) (any, error) {
	switch c.resource {
	case schema.GroupVersionResource{}:
		if c.name == "version" {
			return version.Info{Major: "1", Minor: "34", GitVersion: Version}, nil
		}
		if c.name == "apis" {
			return s.groups()
		}
	case authorizationv1.SchemeGroupVersion.WithResource("selfsubjectaccessreviews"):
		return review(c.body)
	case metricsv1beta1.SchemeGroupVersion.WithResource("pods"):
		return pick(c, "PodMetrics", s.podMetrics(c.namespace))
	case metricsv1beta1.SchemeGroupVersion.WithResource("nodes"):
		return pick(c, "NodeMetrics", s.nodeMetrics())
	case c.resource.GroupVersion().WithResource(""):
		return resourcesOf(c.resource.GroupVersion())
	}
	return nil, errNoSuchPath
}

func resourcesOf(version schema.GroupVersion) (*metav1.APIResourceList, error) {
	resources := &metav1.APIResourceList{
		TypeMeta:     metav1.TypeMeta{APIVersion: "v1", Kind: "APIResourceList"},
		GroupVersion: version.String(),
	}
	for _, kind := range served {
		if kind.Resource.GroupVersion() == version {
			resources.APIResources = append(resources.APIResources, metav1.APIResource{
				Name: kind.Resource.Resource, Kind: kind.Name, Namespaced: kind.Namespaced,
				Verbs: []string{"create", "delete", "get", "list", "patch", "update", "watch"},
			})
		}
	}
	if resources.APIResources == nil {
		return nil, errNoSuchPath
	}
	return resources, nil
}

// review allows everything but a way into a container, since there is none to enter.
func review(body []byte) (*authorizationv1.SelfSubjectAccessReview, error) {
	var review authorizationv1.SelfSubjectAccessReview
	if err := json.Unmarshal(body, &review); err != nil {
		return nil, err
	}
	asked := review.Spec.ResourceAttributes
	interactive := []string{"exec", "attach", "portforward", "ephemeralcontainers"}
	review.Status.Allowed = asked == nil || !slices.Contains(interactive, asked.Subresource)
	if !review.Status.Allowed {
		review.Status.Reason = "the practice cluster has no containers to enter"
	}
	return &review, nil
}

var window = metav1.Duration{Duration: 15 * time.Second}
