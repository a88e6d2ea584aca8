package live

import (
	"errors"
	"net/http"
	"path"
	"slices"
	"strings"

	"k8s.io/client-go/rest"
)

// ErrReadOnly is the answer to every request that could change the cluster or enter a container.
var ErrReadOnly = errors.New("refused: podmend is read-only here")

// ReadOnly gives a config through which no client can write.
func ReadOnly(config *rest.Config) *rest.Config {
	guarded := rest.CopyConfig(config)
	var prefix string // gateways such as Rancher's serve the API below a path
	if server, _, err := rest.DefaultServerUrlFor(config); err == nil {
		prefix = strings.TrimSuffix(server.Path, "/")
	}
	guarded.Wrap(func(next http.RoundTripper) http.RoundTripper { return guard{prefix, next} })
	return guarded
}

type guard struct {
	prefix string
	next   http.RoundTripper
}

func (g guard) RoundTrip(request *http.Request) (*http.Response, error) {
	if !g.allows(request) {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, ErrReadOnly
	}
	return g.next.RoundTrip(request)
}

// WrappedRoundTripper lets client-go reach the connections underneath.
func (g guard) WrappedRoundTripper() http.RoundTripper { return g.next }

var (
	selfReviews = []string{
		"/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
		"/apis/authorization.k8s.io/v1/selfsubjectrulesreviews",
		"/apis/authentication.k8s.io/v1/selfsubjectreviews",
	}
	// These act on a GET too.
	tunnels = []string{"exec", "attach", "portforward", "proxy"}
)

func (g guard) allows(request *http.Request) bool {
	target := strings.TrimPrefix(path.Clean("/"+request.URL.Path), g.prefix)
	switch request.Method {
	case http.MethodGet:
		return request.Header.Get("Upgrade") == "" && !tunnelled(target)
	case http.MethodPost:
		return slices.Contains(selfReviews, target)
	}
	return false
}

// tunnelled goes by position, since a pod or a namespace may well be named "proxy".
func tunnelled(target string) bool {
	below, core := strings.CutPrefix(target, "/api/v1/")
	if !core {
		return false
	}
	parts := strings.Split(below, "/")
	if len(parts) > 2 && parts[0] == "namespaces" {
		parts = parts[2:]
	}
	return parts[0] == "proxy" || len(parts) > 2 && slices.Contains(tunnels, parts[2])
}
