package harness

import (
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// Proxy stands on loopback between podmend and an API server, and fails as it is told to.
type Proxy struct {
	// Kubeconfig and Config lead through the proxy.
	Kubeconfig string
	Config     *rest.Config

	t            T
	address      string
	forward      http.Handler
	certificates certificates
	expired      atomic.Bool
	roundTrip    atomic.Int64

	mu       sync.Mutex
	server   *http.Server
	listener net.Listener
	rules    []rule
	requests []string
	// thawed is nil unless the proxy is frozen.
	thawed chan struct{}
}

type rule struct {
	match Match
	fault Fault
}

// Proxy puts a Proxy before the cluster. Give podmend "--kubeconfig", proxy.Kubeconfig; Kubectl and Client stay direct.
func (c *Cluster) Proxy() *Proxy { return NewProxy(c.t, c.Context, c.Config) }

// NewProxy starts a Proxy before any server, or any config.Transport. Requests keep their own credentials.
func NewProxy(t T, context string, upstream *rest.Config) *Proxy {
	t.Helper()
	anonymous := rest.AnonymousClientConfig(upstream)
	anonymous.Transport, anonymous.NextProtos = upstream.Transport, nil
	if upstream.Transport == nil {
		anonymous.NextProtos = []string{"http/1.1"} // so that exec can upgrade
	}
	transport, err := rest.TransportFor(anonymous)
	must(t, err)
	target, err := url.Parse(upstream.Host)
	must(t, err)

	p := &Proxy{t: t, address: "127.0.0.1:0", certificates: newCertificates(t), Kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	p.forward = &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, Transport: transport, FlushInterval: -1, ErrorLog: quiet,
	}
	p.Start()
	t.Cleanup(p.Stop)

	must(t, clientcmd.WriteToFile(api.Config{
		Clusters: map[string]*api.Cluster{
			context: {Server: "https://" + p.address, CertificateAuthorityData: p.certificates.authority},
		},
		AuthInfos:      map[string]*api.AuthInfo{context: {Token: upstream.BearerToken}},
		Contexts:       map[string]*api.Context{context: {Cluster: context, AuthInfo: context}},
		CurrentContext: context,
	}, p.Kubeconfig))
	p.Config, err = clientcmd.BuildConfigFromFlags("", p.Kubeconfig)
	must(t, err)
	return p
}

var quiet = log.New(io.Discard, "", 0)

func must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Start listens again, at the same address, after Stop.
func (p *Proxy) Start() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.server != nil {
		return
	}
	var listener net.Listener
	Eventually(p.t, 10*time.Second, func() (err error) {
		listener, err = net.Listen("tcp", p.address)
		return err
	})
	p.address = listener.Addr().String()
	server := &http.Server{Handler: http.HandlerFunc(p.serve), ErrorLog: quiet, TLSConfig: &tls.Config{
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			if p.expired.Load() {
				return &p.certificates.expired, nil
			}
			return &p.certificates.valid, nil
		},
	}}
	p.server, p.listener = server, listener
	go func() { _ = server.ServeTLS(distant{listener, &p.roundTrip}, "", "") }() // it ends with Stop
}

// Stop drops every connection and refuses new ones.
func (p *Proxy) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.server != nil {
		_ = p.listener.Close() // the server may not have taken it over yet
		_ = p.server.Close()
		p.server = nil
	}
}

// Cut drops every connection, as a restart does. Open watches meet new faults only after it.
func (p *Proxy) Cut() {
	p.Stop()
	p.Start()
}

// Distance gives each new connection a round trip of this length, as a VPN would.
func (p *Proxy) Distance(roundTrip time.Duration) { p.roundTrip.Store(int64(roundTrip)) }

// Freeze makes every request and open stream go silent.
func (p *Proxy) Freeze() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.thawed == nil {
		p.thawed = make(chan struct{})
	}
}

// ExpireCertificate drops every connection and serves a certificate that has expired.
func (p *Proxy) ExpireCertificate() {
	p.expired.Store(true)
	p.Cut()
}

// Inject answers the requests that match with a fault. The first rule that matches wins.
func (p *Proxy) Inject(match Match, fault Fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rules = append(p.rules, rule{match, fault})
}

// Heal ends every fault.
func (p *Proxy) Heal() {
	p.expired.Store(false)
	p.Start()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.rules = nil; p.thawed != nil {
		close(p.thawed)
		p.thawed = nil
	}
}

// Requests lists what has reached the proxy, each as "GET /api/v1/pods?limit=250".
func (p *Proxy) Requests() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	p.requests = append(p.requests, r.Method+" "+r.URL.RequestURI())
	rules := p.rules
	p.mu.Unlock()

	out := freezable{w, r, p}
	out.wait()
	for _, rule := range rules {
		if rule.match(r) {
			rule.fault(out, r, p.forward)
			return
		}
	}
	p.forward.ServeHTTP(out, r)
}

// freezable holds back a reply while the proxy is frozen.
type freezable struct {
	http.ResponseWriter
	request *http.Request
	proxy   *Proxy
}

func (f freezable) wait() {
	f.proxy.mu.Lock()
	thawed := f.proxy.thawed
	f.proxy.mu.Unlock()
	if thawed != nil {
		select {
		case <-thawed:
		case <-f.request.Context().Done():
		}
	}
}

func (f freezable) Write(data []byte) (int, error) {
	f.wait()
	return f.ResponseWriter.Write(data)
}

func (f freezable) Unwrap() http.ResponseWriter { return f.ResponseWriter }
