package live

import (
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster/kubeconfig"
)

var (
	errNotKubernetes = errors.New("the server does not answer like a Kubernetes API server")
	errCut           = errors.New("the connection to the API server keeps dropping")
)

// idleTimeout is the error of a request that heard nothing for this long.
type idleTimeout time.Duration

func (s idleTimeout) Error() string {
	return fmt.Sprintf("no answer from the API server for %s", time.Duration(s))
}

// explain names the cause of a failed request in plain words.
func (s *Source) explain(err error) string {
	var (
		lookup  *net.DNSError
		invalid x509.CertificateInvalidError
		status  apierrors.APIStatus
		request *url.Error
	)
	switch {
	case apierrors.IsUnauthorized(err), strings.Contains(err.Error(), "remote error: tls:"):
		return rejectedCredentials(s.config, time.Now())
	case apierrors.IsTooManyRequests(err):
		return "the API server is overloaded and turns requests away (429)"
	case apierrors.IsNotFound(err):
		return errNotKubernetes.Error() + " (404)"
	case errors.As(err, &status) && status.Status().Code >= http.StatusInternalServerError:
		return fmt.Sprintf("the API server fails (%d): %s", status.Status().Code, status.Status().Message)
	case utilnet.IsConnectionRefused(err):
		return "the API server refuses the connection"
	case errors.As(err, &lookup):
		return fmt.Sprintf("the API server's name, %s, does not resolve", lookup.Name)
	case errors.As(err, &invalid) && invalid.Reason == x509.Expired:
		if time.Now().Before(invalid.Cert.NotBefore) {
			return "the API server's certificate is not valid yet; check this machine's clock"
		}
		return "the API server's certificate expired at " + invalid.Cert.NotAfter.UTC().Format(time.RFC3339)
	case errors.As(err, new(x509.UnknownAuthorityError)):
		return "the API server's certificate is not signed by the kubeconfig's authority"
	case connectionDropped(err):
		return errCut.Error()
	case errors.As(err, &request):
		return request.Err.Error() // the URL says nothing that the user can act on
	}
	return err.Error()
}

func connectionDropped(err error) bool {
	streamReset := strings.Contains(err.Error(), "stream error: ")
	return streamReset || utilnet.IsProbableEOF(err) || utilnet.IsConnectionReset(err) || utilnet.IsHTTP2ConnectionLost(err)
}

func rejectedCredentials(config *rest.Config, now time.Time) string {
	if certificate := kubeconfig.ClientCertificate(config); certificate != nil && certificate.NotAfter.Before(now) {
		return "your client certificate expired at " + certificate.NotAfter.UTC().Format(time.RFC3339)
	}
	if end, ok := kubeconfig.TokenExpiry(config.BearerToken); ok && end.Before(now) {
		return "your token expired at " + end.UTC().Format(time.RFC3339) + "; log in again"
	}
	return "the API server rejects your credentials (401); they may have expired, so log in again"
}
