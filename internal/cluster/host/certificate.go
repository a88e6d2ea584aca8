package host

import (
	"crypto/x509"
	"path"
	"slices"
	"strings"

	certutil "k8s.io/client-go/util/cert"
)

// Certificate is one that the node holds, in a file of its own or in a kubeconfig.
type Certificate struct {
	*x509.Certificate
	File string
	// Use says who depends on it.
	Use Use
}

// Use says who depends on a certificate or a kubeconfig.
type Use int

// The uses.
const (
	// ByCluster is for what the control plane or the administrator needs.
	ByCluster Use = iota
	ByKubelet
	// ByPerson is for a kubeconfig in someone's home.
	ByPerson
	// ByNobody is for a certificate that no manifest names.
	ByNobody
)

// onlyCertificates drops the private key that a certificate's file may hold as well.
func onlyCertificates(text string) (string, error) {
	certificates, err := certutil.ParseCertsPEM([]byte(text))
	if err != nil {
		return "", err
	}
	encoded, err := certutil.EncodeCertificates(certificates...)
	return string(encoded), err
}

func (r *reader) certificatesIn(file string) []*x509.Certificate {
	r.open(file, reading{keep: onlyCertificates, harmless: true})
	return r.CertificatesIn(file)
}

// CertificatesIn gives the certificates in a file that was read.
func (c *Capture) CertificatesIn(file string) []*x509.Certificate {
	certificates, _ := certutil.ParseCertsPEM([]byte(c.Files[file].Text))
	return certificates
}

// NamesCertificate reports whether a flag's file holds certificates, rather than a key or a configuration.
func NamesCertificate(flag string) bool {
	return slices.ContainsFunc([]string{"cert-file", "certfile", "ca-file", "cafile", "-certificate", "-certificate-authority"},
		func(ending string) bool { return strings.HasSuffix(flag, ending) })
}

// certificates lists those that the manifests name, the API server's own first, then the rest of the distribution's.
func (r *reader) certificates(h *Host) (all []Certificate) {
	add := func(file string, chain []*x509.Certificate, use Use) {
		if len(chain) == 0 || slices.ContainsFunc(all, func(known Certificate) bool { return known.File == file }) {
			return
		}
		certificate := chain[0]
		if certificate.IsCA { // a bundle of authorities works for as long as one of them does
			certificate = slices.MaxFunc(chain, func(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
		}
		all = append(all, Certificate{certificate, file, use})
	}
	unnamed := ByCluster
	if server := h.Pod("kube-apiserver"); server != nil && server.Fault == nil {
		serving := server.Input("tls-cert-file").OnHost
		if add(serving, r.certificatesIn(serving), ByCluster); !h.Distribution.Generates() {
			unnamed = ByNobody
		}
	}
	for _, pod := range h.Pods {
		for _, input := range pod.Inputs {
			if NamesCertificate(input.Name) && pod.CopyOf == "" {
				add(input.OnHost, r.certificatesIn(input.OnHost), ByCluster)
			}
		}
	}
	r.expect(h.Distribution.Certificates[0])
	for _, folder := range h.Distribution.Certificates {
		for _, file := range r.list(folder, "*.crt") {
			add(file, r.certificatesIn(file), unnamed)
		}
	}
	for _, kubeconfig := range h.Kubeconfigs {
		if kubeconfig.Use != ByPerson || h.IsOurs(kubeconfig) {
			add(kubeconfig.ClientFile, kubeconfig.Client, kubeconfig.Use)
		}
	}
	return all
}

// Serving gives the API server's certificate with those that it comes with, if this node has it.
func (h *Host) Serving() (file string, chain []*x509.Certificate) {
	if server := h.Pod("kube-apiserver"); server != nil && server.Fault == nil {
		file = server.Input("tls-cert-file").OnHost
		return file, h.CertificatesIn(file)
	}
	for _, certificate := range h.Certificates {
		if base := path.Base(certificate.File); base == "apiserver.crt" || base == "serving-kube-apiserver.crt" {
			return certificate.File, h.CertificatesIn(certificate.File)
		}
	}
	return "", nil
}

// Signed reports whether one of the authorities has signed a chain, whatever the dates.
func Signed(chain, authorities []*x509.Certificate) bool {
	for i, certificate := range chain {
		if i > 0 && chain[i-1].CheckSignatureFrom(certificate) != nil {
			break
		}
		if slices.ContainsFunc(authorities, func(authority *x509.Certificate) bool {
			return certificate.Equal(authority) || certificate.CheckSignatureFrom(authority) == nil
		}) {
			return true
		}
	}
	return false
}
