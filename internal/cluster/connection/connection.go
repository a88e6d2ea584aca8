// Package connection walks the way to an API server, hop by hop, and tells where it ends:
// kubeconfig, proxy, name, TCP, TLS, credentials, /readyz.
package connection

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/cluster/kubeconfig"
	"github.com/podmend/podmend/internal/finding"
)

// Fault says how a walk fails. It is empty if the server is ready.
type Fault string

// The faults, in the order in which a walk can meet them.
const (
	NoKubeconfig  Fault = "no-kubeconfig"
	BadKubeconfig Fault = "bad-kubeconfig"
	Proxy         Fault = "proxy"
	Unresolved    Fault = "unresolved"
	Refused       Fault = "refused"
	Unreachable   Fault = "unreachable"
	// Silent means that the port is open, but nothing answers there as it should.
	Silent        Fault = "silent"
	Foreign       Fault = "foreign"
	Authority     Fault = "authority"
	Name          Fault = "name"
	Expired       Fault = "expired"
	Clock         Fault = "clock"
	ClientExpired Fault = "client-expired"
	Rejected      Fault = "rejected"
	NotReady      Fault = "not-ready"
)

// The hops' kinds.
const (
	kubeconfigHop  = "kubeconfig"
	proxyHop       = "proxy"
	nameHop        = "name"
	tcpHop         = "TCP"
	tlsHop         = "TLS"
	credentialsHop = "credentials"
	readyHop       = "/readyz"
)

var order = []string{kubeconfigHop, proxyHop, nameHop, tcpHop, tlsHop, credentialsHop, readyHop}

// Walk is the way to an API server as far as it leads. It holds no credentials.
type Walk struct {
	Hops  []finding.Hop `json:"hops"`
	Fault Fault         `json:"fault,omitempty"`
	// Kubeconfig is the file that names the server, if one does.
	Kubeconfig string `json:"kubeconfig,omitempty"`
	Host       string `json:"host,omitempty"`
	Port       string `json:"port,omitempty"`
	// Address is what Host resolves to.
	Address string `json:"address,omitempty"`
	// Checks are those of /readyz that fail.
	Checks []string `json:"checks,omitempty"`
}

// Failing is the hop at which the walk ends. It is zero if none fails.
func (w *Walk) Failing() finding.Hop {
	if at := slices.IndexFunc(w.Hops, func(hop finding.Hop) bool { return hop.State == finding.HopFailing }); at >= 0 {
		return w.Hops[at]
	}
	return finding.Hop{}
}

func (w *Walk) note(kind string, state finding.HopState, format string, args ...any) {
	summary := fmt.Sprintf(format, args...)
	w.Hops = append(w.Hops, finding.Hop{Ref: finding.Ref{Kind: kind}, State: state, Summary: summary, Evidence: []finding.Evidence{}})
}

func (w *Walk) pass(kind, format string, args ...any) bool {
	w.note(kind, finding.HopOK, format, args...)
	return true
}

func (w *Walk) fail(kind string, fault Fault, format string, args ...any) bool {
	w.Fault = fault
	w.note(kind, finding.HopFailing, format, args...)
	return false
}

// patience bounds each of a walk's three requests.
const patience = 3 * time.Second

// walker carries what one hop learns to the next.
type walker struct {
	*Walk
	config *rest.Config
	server *url.URL
	now    time.Time
	// greeting is what came of a request without credentials.
	greeting greeting
}

// To walks to the server that the flags name. It sends credentials only once the server's certificate has been verified,
// and runs no credential plugin.
func To(ctx context.Context, flags kubeconfig.Flags) *Walk {
	w := &walker{Walk: &Walk{}, now: time.Now()}
	if w.readKubeconfig(flags) {
		w.greeting = greet(ctx, w.config, w.server)
		_ = w.checkProxy() && w.checkName() && w.checkTCP() && w.checkTLS() && w.checkCredentials(ctx) && w.checkReady(ctx)
	}
	for _, kind := range order[len(w.Hops):] {
		w.note(kind, finding.HopUnknown, "not tried")
	}
	return w.Walk
}

func (w *walker) readKubeconfig(flags kubeconfig.Flags) bool {
	resolved, err := flags.Resolve()
	w.Kubeconfig = flags.File()
	if err == nil {
		w.config = resolved.Config
		w.server, _, err = rest.DefaultServerUrlFor(w.config)
	}
	switch {
	case err != nil && w.Kubeconfig == "":
		return w.fail(kubeconfigHop, NoKubeconfig, "there is none at %s, so kubectl tries localhost:8080", flags.Files()[0])
	case err != nil:
		return w.fail(kubeconfigHop, BadKubeconfig, "%s", err)
	}
	w.Host, w.Port = w.server.Hostname(), cmp.Or(w.server.Port(), map[string]string{"http": "80"}[w.server.Scheme], "443")
	return w.pass(kubeconfigHop, "%s names %s://%s", cmp.Or(w.Kubeconfig, "a flag"), w.server.Scheme, w.server.Host)
}
