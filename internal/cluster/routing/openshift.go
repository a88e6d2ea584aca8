package routing

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/podmend/podmend/internal/cluster"
)

type openshiftBackend struct {
	Name   string `json:"name"`
	Weight *int   `json:"weight"`
}

func openshiftRules(view *cluster.View, object *cluster.Resource) []Rule {
	spec, _ := cluster.SpecOf[struct {
		Host       string             `json:"host"`
		Path       string             `json:"path"`
		Wildcard   string             `json:"wildcardPolicy"`
		To         openshiftBackend   `json:"to"`
		Alternates []openshiftBackend `json:"alternateBackends"`
		Port       struct {
			Target intstr.IntOrString `json:"targetPort"`
		} `json:"port"`
	}](object)
	if spec.Host == "" { // each router gives it one of its own
		return nil
	}
	rule := Rule{Object: object, Host: spec.Host, Path: spec.Path}
	if _, domain, _ := strings.Cut(spec.Host, "."); spec.Wildcard == "Subdomain" {
		rule.Host = "*." + domain
	}
	for _, to := range append([]openshiftBackend{spec.To}, spec.Alternates...) {
		if ref := cluster.Services.Ref(object.Namespace, to.Name); to.Weight == nil || *to.Weight > 0 {
			service, _ := view.Get(ref).(*corev1.Service)
			rule.Backends = append(rule.Backends, Backend{ref, portLeadingTo(service, spec.Port.Target)})
		}
	}
	return []Rule{rule}
}

// portLeadingTo gives the Service's port for a Route's target, which is a port's name or else a number on the pods.
func portLeadingTo(service *corev1.Service, target intstr.IntOrString) string {
	if target.Type == intstr.String || service == nil {
		return target.StrVal
	}
	for _, port := range service.Spec.Ports {
		if port.TargetPort == target {
			return portText(port.Port)
		}
	}
	return ""
}
