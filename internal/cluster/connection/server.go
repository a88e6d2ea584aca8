package connection

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"regexp"
	"strings"

	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster/kubeconfig"
	"github.com/podmend/podmend/internal/finding"
)

const userAgent = "podmend"

// get asks for a path with the kubeconfig's own credentials, but without those that a plugin would have to fetch.
func (w *walker) get(ctx context.Context, path string) (status int, body string, err error) {
	config := rest.CopyConfig(w.config)
	config.ExecProvider, config.AuthProvider, config.Proxy = nil, nil, proxyFor(config)
	config.Timeout, config.UserAgent = patience, userAgent
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		return 0, "", err
	}
	defer client.CloseIdleConnections()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, w.server.JoinPath(path).String(), nil)
	if err != nil {
		return 0, "", err
	}
	request.Close = true
	response, err := client.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	const longest = 64 << 10
	text, err := io.ReadAll(io.LimitReader(response.Body, longest))
	return response.StatusCode, string(text), err
}

func (w *walker) checkCredentials(ctx context.Context) bool {
	if w.config.ExecProvider != nil || w.config.AuthProvider != nil {
		w.note(credentialsHop, finding.HopUnknown, "they come from a plugin, which this walk does not run")
		return true
	}
	status, body, err := w.get(ctx, "api")
	certificate := kubeconfig.ClientCertificate(w.config)
	serverTime := cmp.Or(w.greeting.clock, w.now)
	switch alert := err != nil && strings.Contains(err.Error(), "remote error: tls:"); {
	case status == http.StatusForbidden && strings.Contains(body, "system:anonymous"):
		return w.fail(credentialsHop, Rejected, "the server takes you for system:anonymous")
	case status == http.StatusNotFound, status/100 == 3, status == http.StatusBadRequest:
		return w.fail(credentialsHop, Foreign, "what answers is no Kubernetes API server: /api gives %d", status)
	case status == http.StatusUnauthorized, alert:
	case err != nil:
		return w.fail(credentialsHop, Silent, "the server does not say: %s", brief(err))
	case status >= http.StatusTooManyRequests:
		w.note(credentialsHop, finding.HopUnknown, "the server does not say: /api gives %d", status)
		return true
	case certificate != nil:
		return w.pass(credentialsHop, "the certificate of %s is accepted", certificate.Subject.CommonName)
	default:
		return w.pass(credentialsHop, "accepted")
	}
	switch end, ends := kubeconfig.TokenExpiry(w.config.BearerToken); {
	case certificate != nil && !validAt(certificate, serverTime) && validAt(certificate, w.now) && w.skew() != "":
		return w.fail(credentialsHop, Clock, "%s, by which your certificate is outside its dates", w.skew())
	case certificate != nil && serverTime.Before(certificate.NotBefore):
		return w.fail(credentialsHop, Clock, "your certificate begins on %s, and the server says %s", date(certificate.NotBefore),
			date(serverTime))
	case certificate != nil && !validAt(certificate, serverTime):
		return w.fail(credentialsHop, ClientExpired, "your client certificate expired on %s", date(certificate.NotAfter))
	case ends && end.Before(serverTime):
		return w.fail(credentialsHop, Rejected, "your token expired on %s", date(end))
	}
	return w.fail(credentialsHop, Rejected, "the server rejects them (401)")
}

var failedCheck = regexp.MustCompile(`(?m)^\[-\](\S+) failed`)

func (w *walker) checkReady(ctx context.Context) bool {
	status, body, err := w.get(ctx, "readyz")
	for _, groups := range failedCheck.FindAllStringSubmatch(body, -1) {
		w.Checks = append(w.Checks, groups[1])
	}
	switch {
	case err != nil:
		return w.fail(readyHop, Silent, "%s", brief(err))
	case len(w.Checks) > 0:
		return w.fail(readyHop, NotReady, "the server is not ready; it fails %s", strings.Join(w.Checks, ", "))
	case status >= http.StatusTooManyRequests:
		return w.fail(readyHop, NotReady, "the server is not ready (%d %s)", status, http.StatusText(status))
	case status != http.StatusOK:
		w.note(readyHop, finding.HopUnknown, "the server does not tell you (%d)", status)
		return true
	}
	return w.pass(readyHop, "the server is ready")
}
