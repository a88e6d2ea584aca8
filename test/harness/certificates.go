package harness

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"time"
)

// certificates are a Proxy's own, for 127.0.0.1.
type certificates struct {
	authority      []byte // PEM
	valid, expired tls.Certificate
}

func newCertificates(t T) certificates {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	must(t, err)
	const day = 24 * time.Hour
	now := time.Now()
	authority := &x509.Certificate{
		Subject: pkix.Name{CommonName: "proxy authority"}, NotBefore: now.Add(-2 * day), NotAfter: now.Add(day),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	sign := func(template *x509.Certificate) []byte {
		der, err := x509.CreateCertificate(rand.Reader, template, authority, public, private)
		must(t, err)
		return der
	}
	until := func(end time.Time) tls.Certificate {
		return tls.Certificate{PrivateKey: private, Certificate: [][]byte{sign(&x509.Certificate{
			Subject: pkix.Name{CommonName: "proxy"}, NotBefore: authority.NotBefore, NotAfter: end,
			IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		})}}
	}
	encoded := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: sign(authority)})
	return certificates{encoded, until(now.Add(day)), until(now.Add(-day))}
}
