package connection

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"
)

// greeting is how far one request without credentials got.
type greeting struct {
	proxy *url.URL
	// address is the one that was dialled last, and connected says that it accepted.
	address   string
	connected bool
	chain     []*x509.Certificate
	// clock is the server's, if it answered.
	clock time.Time
	err   error
}

func proxyFor(config *rest.Config) func(*http.Request) (*url.URL, error) {
	if config.Proxy != nil {
		return config.Proxy
	}
	return func(request *http.Request) (*url.URL, error) {
		return httpproxy.FromEnvironment().ProxyFunc()(request.URL)
	}
}

// greet takes any certificate, so as to tell what is wrong with it. That is why it sends no credentials.
func greet(ctx context.Context, config *rest.Config, server *url.URL) greeting {
	var mu sync.Mutex // a dial may outlive its request
	var g greeting
	note := func(change func()) {
		mu.Lock()
		defer mu.Unlock()
		change()
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		ConnectStart: func(_, address string) { note(func() { g.address = address }) },
		ConnectDone:  func(_, _ string, err error) { note(func() { g.connected = g.connected || err == nil }) },
	})
	transport := &http.Transport{Proxy: proxyFor(config), DisableKeepAlives: true, TLSClientConfig: &tls.Config{
		InsecureSkipVerify: true, ServerName: config.ServerName,
		VerifyConnection: func(state tls.ConnectionState) error {
			note(func() { g.chain = state.PeerCertificates })
			return nil
		},
	}}
	target := url.URL{Scheme: server.Scheme, Host: server.Host, Path: server.JoinPath("version").Path}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return greeting{err: err}
	}
	request.Header.Set("User-Agent", userAgent)
	proxy, _ := transport.Proxy(request) // the request fails if this does
	response, err := transport.RoundTrip(request)
	mu.Lock()
	defer mu.Unlock()
	if g.proxy, g.err = proxy, err; err == nil {
		g.clock, _ = http.ParseTime(response.Header.Get("Date"))
		_ = response.Body.Close()
	}
	return g
}

// brief words a network error without the addresses that the hop has already given.
func brief(err error) string {
	if errors.Is(err, context.DeadlineExceeded) || utilnet.IsTimeout(err) {
		return "no answer in " + patience.String()
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}

func (w *walker) checkProxy() bool {
	g, setting := w.greeting, "HTTPS_PROXY"
	if w.config.Proxy != nil {
		setting = "the kubeconfig's proxy-url"
	} else if w.server.Scheme == "http" {
		setting = "HTTP_PROXY"
	}
	switch {
	case g.proxy == nil:
		return w.pass(proxyHop, "none is used for %s", w.Host)
	case g.err != nil && !g.connected:
		return w.fail(proxyHop, Proxy, "%s names %s, which cannot be reached: %s", setting, g.proxy.Host, brief(g.err))
	case g.err != nil && g.chain == nil:
		return w.fail(proxyHop, Proxy, "%s names %s, which does not get through to %s: %s", setting, g.proxy.Host, w.Host, brief(g.err))
	}
	return w.pass(proxyHop, "%s sends requests through %s", setting, g.proxy.Host)
}

func (w *walker) checkName() bool {
	g := w.greeting
	if g.proxy != nil {
		return w.pass(nameHop, "the proxy resolves %s", w.Host)
	}
	if lookup, failed := errors.AsType[*net.DNSError](g.err); failed && lookup.IsNotFound {
		return w.fail(nameHop, Unresolved, "%s is known neither to /etc/hosts nor to DNS", w.Host)
	}
	if g.address == "" {
		return w.fail(nameHop, Unresolved, "%s is not in /etc/hosts, and DNS does not tell: %s", w.Host, brief(g.err))
	}
	if w.Address, _, _ = net.SplitHostPort(g.address); w.Address == w.Host {
		return w.pass(nameHop, "%s is an address", w.Host)
	}
	return w.pass(nameHop, "%s is %s", w.Host, w.Address)
}

func (w *walker) checkTCP() bool {
	switch g := w.greeting; {
	case g.proxy != nil:
		return w.pass(tcpHop, "the proxy connects to port %s", w.Port)
	case g.connected:
		return w.pass(tcpHop, "%s accepts a connection", g.address)
	case utilnet.IsConnectionRefused(g.err):
		return w.fail(tcpHop, Refused, "%s refuses the connection", g.address)
	default:
		return w.fail(tcpHop, Unreachable, "%s cannot be reached: %s", g.address, brief(g.err))
	}
}
