package vendors

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// KnownEntrances are the ingress controllers and gateways. entrances.yaml explains each field.
type KnownEntrances struct {
	Controllers []struct {
		Controller string   `yaml:"controller"`
		Proxies    []string `yaml:"proxies"`
	} `yaml:"controllers"`
	GatewayLabels []string `yaml:"gatewayLabels"`
}

//go:embed entrances.yaml
var entrancesFile []byte

// Entrances gives the known ingress controllers and gateways.
var Entrances = sync.OnceValue(func() *KnownEntrances { return new(parse[KnownEntrances]("entrances.yaml", entrancesFile)) })

// Runs reports whether a pod's labels are those of a controller's proxy, or of any controller's for "".
func (e *KnownEntrances) Runs(controller string, labels map[string]string) bool {
	name := cmp.Or(labels["app.kubernetes.io/name"], labels["app"], labels["k8s-app"])
	for _, known := range e.Controllers {
		if (controller == "" || strings.HasPrefix(controller, known.Controller)) && slices.Contains(known.Proxies, name) {
			// A chart gives the same name to its default backend and its Jobs.
			return slices.Contains([]string{"", "controller", "app"}, cmp.Or(labels["app.kubernetes.io/component"], labels["component"]))
		}
	}
	return false
}

// GatewayOf names the Gateway that a pod with these labels serves, or gives "".
func (e *KnownEntrances) GatewayOf(labels map[string]string) string {
	for _, key := range e.GatewayLabels {
		if labels[key] != "" {
			return labels[key]
		}
	}
	return ""
}

// IsProxy reports whether a pod with these labels is any controller's or Gateway's proxy.
func (e *KnownEntrances) IsProxy(labels map[string]string) bool {
	return e.Runs("", labels) || e.GatewayOf(labels) != ""
}
