package connection

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/client-go/rest"

	"github.com/podmend/podmend/internal/text/phrase"
)

func date(at time.Time) string { return at.UTC().Format("2006-01-02 15:04 MST") }

func validAt(certificate *x509.Certificate, at time.Time) bool {
	return !at.Before(certificate.NotBefore) && !at.After(certificate.NotAfter)
}

// Names lists the names and addresses for which a certificate is made out.
func Names(certificate *x509.Certificate) []string {
	var names []string
	for _, address := range certificate.IPAddresses {
		names = append(names, address.String())
	}
	// Every API server has the names of its Service, so they tell least.
	names = append(names, certificate.DNSNames...)
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "kubernetes.default") })
}

// skew says how this machine's clock differs from the server's, or is empty if it hardly does.
func (w *walker) skew() string {
	const tolerated = time.Minute
	switch ahead := w.now.Sub(w.greeting.clock); {
	case w.greeting.clock.IsZero() || ahead.Abs() < tolerated:
		return ""
	case ahead > 0:
		return "this machine's clock is " + duration.HumanDuration(ahead) + " ahead of the server's"
	default:
		return "this machine's clock is " + duration.HumanDuration(-ahead) + " behind the server's"
	}
}

func (w *walker) checkTLS() bool {
	g := w.greeting
	switch _, plain := errors.AsType[tls.RecordHeaderError](g.err); {
	case w.server.Scheme == "http":
		return w.pass(tlsHop, "not used")
	case plain:
		return w.fail(tlsHop, Foreign, "what listens on port %s does not speak TLS", w.Port)
	case g.chain == nil:
		return w.fail(tlsHop, Silent, "the handshake does not end: %s", brief(cmp.Or(g.err, errors.ErrUnsupported)))
	case w.config.Insecure:
		return w.pass(tlsHop, "not verified, as the kubeconfig asks")
	}
	settings, err := rest.TLSConfigFor(&rest.Config{TLSClientConfig: rest.TLSClientConfig{CAFile: w.config.CAFile,
		CAData: w.config.CAData}})
	if err != nil {
		return w.fail(tlsHop, BadKubeconfig, "the kubeconfig's authority cannot be used: %s", err)
	}
	leaf, name := g.chain[0], cmp.Or(w.config.ServerName, w.Host)
	options := x509.VerifyOptions{Roots: cmp.Or(settings, &tls.Config{}).RootCAs, Intermediates: x509.NewCertPool(), CurrentTime: w.now}
	for _, intermediate := range g.chain[1:] {
		options.Intermediates.AddCert(intermediate)
	}
	_, err = leaf.Verify(options)
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return w.failOnDates(invalid.Cert)
	}
	switch {
	case err != nil && g.proxy != nil:
		return w.fail(tlsHop, Proxy, "the certificate that comes through the proxy is signed by %s, which the kubeconfig does not trust",
			leaf.Issuer)
	case err != nil:
		return w.fail(tlsHop, Authority, "the kubeconfig does not trust the server's certificate, which %s signed on %s", leaf.Issuer,
			date(leaf.NotBefore))
	case leaf.VerifyHostname(name) != nil:
		return w.fail(tlsHop, Name, "the server's certificate is not made out to %s, but to %s", name, phrase.Few(Names(leaf)))
	}
	return w.pass(tlsHop, "the certificate is trusted, and valid until %s", date(leaf.NotAfter))
}

func (w *walker) failOnDates(certificate *x509.Certificate) bool {
	switch skew := w.skew(); {
	case skew != "" && validAt(certificate, w.greeting.clock):
		return w.fail(tlsHop, Clock, "%s, and so outside the certificate's dates", skew)
	case w.now.Before(certificate.NotBefore):
		return w.fail(tlsHop, Clock, "the server's certificate begins on %s, and this machine says %s", date(certificate.NotBefore),
			date(w.now))
	}
	return w.fail(tlsHop, Expired, "the server's certificate expired on %s", date(certificate.NotAfter))
}
