package connection_test

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/podmend/podmend/internal/cluster/connection"
	"github.com/podmend/podmend/internal/cluster/kubeconfig"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/labs/practicehost"
	"github.com/podmend/podmend/test/faults/hosts"
)

// site is a server on loopback with a node's certificates, and that node's admin.conf pointed at it.
type site struct {
	flags  kubeconfig.Flags
	server *httptest.Server
	// told is set once a request has brought credentials.
	told atomic.Bool
}

func newSite(t *testing.T, handler http.HandlerFunc, edits ...practicehost.Edit) *site {
	t.Helper()
	t.Setenv("HTTPS_PROXY", "")
	folder := filepath.Join(hosts.Case{Edits: edits}.Stage(t, t.TempDir()), "etc/kubernetes")
	serving, err := tls.LoadX509KeyPair(filepath.Join(folder, "pki/apiserver.crt"), filepath.Join(folder, "pki/apiserver.key"))
	if err != nil {
		t.Fatal(err)
	}
	s := &site{flags: kubeconfig.Flags{Path: filepath.Join(folder, "admin.conf")}}
	s.server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		client := r.TLS.PeerCertificates
		s.told.CompareAndSwap(false, len(client) > 0 || r.Header.Get("Authorization") != "")
		if slices.ContainsFunc(client, func(c *x509.Certificate) bool { return time.Now().After(c.NotAfter) }) {
			w.WriteHeader(http.StatusUnauthorized)
		} else if handler != nil {
			handler(w, r)
		}
	}))
	s.server.TLS = &tls.Config{Certificates: []tls.Certificate{serving}, ClientAuth: tls.RequestClientCert}
	s.server.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.server.StartTLS()
	t.Cleanup(s.server.Close)
	s.flags.Overrides.ClusterInfo.Server, s.flags.Overrides.ClusterInfo.TLSServerName = s.server.URL, "k8scp"
	return s
}

func expect(t *testing.T, flags kubeconfig.Flags, fault connection.Fault, hop, says string) *connection.Walk {
	t.Helper()
	walk := connection.To(t.Context(), flags)
	failing := walk.Failing()
	if walk.Fault != fault || failing.Kind != hop || !strings.Contains(failing.Summary, says) || len(walk.Hops) != 7 {
		t.Errorf("want %s at %s, saying %q; got %+v", fault, hop, says, walk)
	}
	return walk
}

const serving = "/etc/kubernetes/pki/apiserver.crt"

func TestAReadyServerPassesEveryHop(t *testing.T) {
	for _, hop := range expect(t, newSite(t, nil).flags, "", "", "").Hops {
		if hop.State != finding.HopOK {
			t.Errorf("%+v", hop)
		}
	}
}

func TestAKubeconfigThatLeadsNowhere(t *testing.T) {
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	file := filepath.Join(t.TempDir(), "config")
	t.Setenv("KUBECONFIG", file)
	expect(t, kubeconfig.Flags{}, connection.NoKubeconfig, "kubeconfig", "localhost:8080")
	if err := os.WriteFile(file, []byte("clusters: ["), 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, kubeconfig.Flags{}, connection.BadKubeconfig, "kubeconfig", "cannot read the kubeconfig")
}

func TestAPortThatDoesNotServe(t *testing.T) {
	s := newSite(t, nil)
	s.server.Close()
	expect(t, s.flags, connection.Refused, "TCP", "refuses the connection")

	plain := httptest.NewServer(http.NotFoundHandler())
	defer plain.Close()
	s.flags.Overrides.ClusterInfo.Server = strings.Replace(plain.URL, "http", "https", 1)
	expect(t, s.flags, connection.Foreign, "TLS", "does not speak TLS")
	s.flags.Overrides.ClusterInfo.Server = plain.URL
	expect(t, s.flags, connection.Foreign, "credentials", "no Kubernetes API server")

	// As a load balancer with no backend does.
	closing, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer closing.Close()
	go func() {
		if accepted, err := closing.Accept(); err == nil {
			_ = accepted.Close()
		}
	}()
	s.flags.Overrides.ClusterInfo.Server = "https://" + closing.Addr().String()
	expect(t, s.flags, connection.Silent, "TLS", "the handshake does not end")
}

func TestAServerThatIsNotVerifiedGetsNoCredentials(t *testing.T) {
	earlier := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Date", time.Now().AddDate(0, 0, -40).UTC().Format(http.TimeFormat))
	}
	expired := practicehost.Edit{File: serving, Valid: []int{-400, -35}}
	stale, misnamed := newSite(t, nil), newSite(t, nil)
	stale.flags.Path, misnamed.flags.Overrides.ClusterInfo.TLSServerName = misnamed.flags.Path, "api.lab"
	for _, c := range []struct {
		*site
		fault connection.Fault
		says  string
	}{
		{stale, connection.Authority, "does not trust"},
		{misnamed, connection.Name, "not made out to api.lab, but to 10.96.0.1, 10.77.0.11, cp, k8scp"},
		{newSite(t, nil, expired), connection.Expired, "expired on"},
		{newSite(t, earlier, expired), connection.Clock, "clock is 40d ahead"},
		{newSite(t, nil, practicehost.Edit{File: serving, Valid: []int{2, 367}}), connection.Clock, "begins on"},
	} {
		c.flags.Overrides.AuthInfo.Token = "LK42"
		if expect(t, c.flags, c.fault, "TLS", c.says); c.told.Load() {
			t.Errorf("%s: the server was sent credentials", c.fault)
		}
	}
}

func TestAServerThatSaysNo(t *testing.T) {
	answering := func(path string, status int, body string) kubeconfig.Flags {
		return newSite(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == path {
				http.Error(w, body, status)
			}
		}).flags
	}
	expired := newSite(t, nil, practicehost.Edit{File: "/etc/kubernetes/admin.conf", Valid: []int{-400, -35}})
	expect(t, expired.flags, connection.ClientExpired, "credentials", "your client certificate expired")
	expect(t, answering("/api", 401, ""), connection.Rejected, "credentials", "401")
	expect(t, answering("/api", 403, `User "system:anonymous" cannot get path`), connection.Rejected, "credentials", "system:anonymous")
	expect(t, answering("/api", 403, `User "intern" cannot get path`), "", "", "")
	expect(t, answering("/readyz", 403, ""), "", "", "")
	expect(t, answering("/readyz", 500, "[+]ping ok\n[-]etcd failed: reason withheld\n[-]etcd-readiness failed: reason withheld\n"),
		connection.NotReady, "/readyz", "it fails etcd, etcd-readiness")
}

func TestAProxyInTheWay(t *testing.T) {
	s := newSite(t, nil)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	defer proxy.Close()
	s.flags.Overrides.ClusterInfo.Server = "https://k8scp.test:6443" // which only the proxy is asked for
	t.Setenv("NO_PROXY", "other.test")
	t.Setenv("HTTPS_PROXY", strings.Replace(proxy.URL, "//", "//me:LK43@", 1))
	walk := expect(t, s.flags, connection.Proxy, "proxy", "does not get through to k8scp.test: Forbidden")
	if strings.Contains(fmt.Sprint(walk), "LK43") {
		t.Errorf("the proxy's password is in %+v", walk)
	}
	proxy.Close()
	expect(t, s.flags, connection.Proxy, "proxy", "which cannot be reached: connection refused")
}
