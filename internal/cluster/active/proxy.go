package active

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilnet "k8s.io/apimachinery/pkg/util/net"

	"github.com/podmend/podmend/internal/cluster"
)

const requestTimeout = 4 * time.Second

// proxyURL gives the API server's address for a path of a Service or pod.
func (r runner) proxyURL(check cluster.Check) (string, error) {
	plain, err := url.PathUnescape(check.Path)
	if err != nil || !strings.HasPrefix(plain, "/") || slices.Contains(strings.Split(plain, "/"), "..") {
		return "", fmt.Errorf("the path %q could lead out of the proxy", check.Path)
	}
	scheme, resource := "http", cluster.Pods.Resource.Resource
	if check.TLS {
		scheme = "https"
	}
	if cluster.Services.Is(check.To) {
		resource = cluster.Services.Resource.Resource
	}
	name := utilnet.JoinSchemeNamePort(scheme, check.To.Name, strconv.Itoa(int(check.Port)))
	base := r.core.Get().Namespace(check.To.Namespace).Resource(resource).Name(name).SubResource("proxy").URL()
	base.RawQuery, base.Path = "", path.Clean(base.Path)
	return base.String() + check.Path, nil
}

func (r runner) get(ctx context.Context, result *cluster.Checked) error {
	address, err := r.proxyURL(result.Check)
	if err != nil {
		return err
	}
	var made tries
	for range cluster.CheckTries {
		began := time.Now()
		status, own, err := r.getOnce(ctx, address)
		switch {
		case ctx.Err() != nil && len(made.took)+made.lost == 0:
			return context.Cause(ctx)
		case ctx.Err() != nil:
		case errors.Is(err, context.DeadlineExceeded):
			made.miss("")
		case err != nil:
			return err
		case own == nil:
			if made.took = append(made.took, time.Since(began)); status >= http.StatusInternalServerError {
				result.Failed, result.Status = result.Failed+1, status
			} else if result.Failed == 0 {
				result.Status = status
			}
		case strings.Contains(own.Message, "no endpoints available"):
			made.miss("refused") // as kube-proxy's rules would
		case strings.Contains(own.Message, "dial tcp"):
			made.miss(own.Message)
		default: // forbidden, or a server that does not speak HTTP
			return errors.New(own.Message)
		}
		if made.lost >= 2 && len(made.took) == 0 {
			break
		}
	}
	made.fill(result)
	return nil
}

// getOnce gives the status, and the API server's own answer if it is not the target's. It keeps nothing else of the body.
func (r runner) getOnce(ctx context.Context, address string) (int, *metav1.Status, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, nil, err
	}
	response, err := r.http.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	var own metav1.Status
	const longestStatus = 8 << 10
	if response.StatusCode >= http.StatusBadRequest && json.NewDecoder(io.LimitReader(response.Body, longestStatus)).Decode(&own) == nil &&
		own.Kind == "Status" && own.APIVersion == "v1" {
		return response.StatusCode, &own, nil
	}
	return response.StatusCode, nil, nil
}
