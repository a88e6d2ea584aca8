package practicehost

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"net"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

const (
	pki     = "/etc/kubernetes/pki"
	address = "10.77.0.11"
)

// identity is a certificate with its key, both also as PEM.
type identity struct {
	certificate     *x509.Certificate
	key             crypto.Signer
	public, private []byte
}

func sign(template *x509.Certificate, key crypto.PublicKey, authority identity) (*x509.Certificate, []byte, error) {
	raw, err := x509.CreateCertificate(rand.Reader, template, authority.certificate, key, authority.key)
	if err != nil {
		return nil, nil, err
	}
	certificate, err := x509.ParseCertificate(raw)
	if err != nil {
		return nil, nil, err
	}
	public, err := certutil.EncodeCertificates(certificate)
	return certificate, public, err
}

// issue makes an identity that is a month old. Without an authority it is one itself.
func (h *Host) issue(name string, authority *identity, hosts ...string) (made identity, err error) {
	if made.key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader); err != nil {
		return made, err
	}
	begins := h.now.AddDate(0, -1, 0)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotBefore: begins, NotAfter: begins.AddDate(1, 0, 0), BasicConstraintsValid: true,
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	if authority == nil {
		template.IsCA, template.KeyUsage, template.NotAfter = true, x509.KeyUsageCertSign, begins.AddDate(10, 0, 0)
		authority = &identity{certificate: template, key: made.key}
	}
	if made.certificate, made.public, err = sign(template, made.key.Public(), *authority); err != nil {
		return made, err
	}
	made.private, err = keyutil.MarshalPrivateKeyToPEM(made.key)
	return made, err
}

func (h *Host) writeCertificates() error {
	var failures []error
	file := func(file, name string, authority *identity, hosts ...string) *identity {
		made, err := h.issue(name, authority, hosts...)
		failures = append(failures, err, h.write(pki+"/"+file+".crt", made.public), h.write(pki+"/"+file+".key", made.private))
		return &made
	}
	cluster, etcd, proxy := file("ca", "kubernetes", nil), file("etcd/ca", "etcd-ca", nil), file("front-proxy-ca", "front-proxy-ca", nil)
	if err := errors.Join(failures...); err != nil {
		return err
	}
	file("apiserver", "kube-apiserver", cluster, "cp", "k8scp", "kubernetes", "kubernetes.default.svc", "10.96.0.1", address)
	file("apiserver-kubelet-client", "kube-apiserver-kubelet-client", cluster)
	file("front-proxy-client", "front-proxy-client", proxy)
	file("apiserver-etcd-client", "kube-apiserver-etcd-client", etcd)
	file("etcd/healthcheck-client", "kube-etcd-healthcheck-client", etcd)
	file("etcd/server", "cp", etcd, "cp", "localhost", "127.0.0.1", address)
	file("etcd/peer", "cp", etcd, "cp", "localhost", "127.0.0.1", address)
	accounts, err := h.issue("service accounts", nil)
	failures = append(failures, err, h.write(pki+"/sa.key", accounts.private), h.write(pki+"/sa.pub", accounts.public))

	for _, user := range []struct{ file, name, server string }{
		{"admin", "kubernetes-admin", "k8scp"}, {"super-admin", "kubernetes-super-admin", "k8scp"}, {"kubelet", "system:node:cp", address},
		{"controller-manager", "system:kube-controller-manager", address}, {"scheduler", "system:kube-scheduler", address},
	} {
		made, err := h.issue(user.name, cluster)
		text, encodeErr := clientcmd.Write(api.Config{
			Clusters: map[string]*api.Cluster{"kubernetes": {Server: "https://" + user.server + ":6443",
				CertificateAuthorityData: cluster.public}},
			AuthInfos:      map[string]*api.AuthInfo{user.name: {ClientCertificateData: made.public, ClientKeyData: made.private}},
			Contexts:       map[string]*api.Context{user.name + "@kubernetes": {Cluster: "kubernetes", AuthInfo: user.name}},
			CurrentContext: user.name + "@kubernetes",
		})
		failures = append(failures, err, encodeErr, h.write("/etc/kubernetes/"+user.file+".conf", text))
	}
	return errors.Join(failures...)
}

// redate signs the certificate in a PEM file or a kubeconfig anew, with other dates.
func (h *Host) redate(text []byte, from, until time.Time) ([]byte, error) {
	certificates, err := certutil.ParseCertsPEM(text)
	if err != nil {
		config, err := clientcmd.Load(text)
		if err != nil || len(config.AuthInfos) == 0 {
			return nil, errors.New("it holds no certificate")
		}
		for _, user := range config.AuthInfos {
			if user.ClientCertificateData, err = h.redate(user.ClientCertificateData, from, until); err != nil {
				return nil, err
			}
		}
		return clientcmd.Write(*config)
	}
	old := certificates[0]
	for _, name := range []string{"ca", "etcd/ca", "front-proxy-ca"} {
		public, _ := h.read(pki + "/" + name + ".crt")
		private, _ := h.read(pki + "/" + name + ".key")
		authorities, err := certutil.ParseCertsPEM(public)
		key, _ := keyutil.ParsePrivateKeyPEM(private)
		if signer, ok := key.(crypto.Signer); ok && err == nil && old.CheckSignatureFrom(authorities[0]) == nil {
			old.NotBefore, old.NotAfter = from, until
			_, text, err = sign(old, old.PublicKey, identity{certificate: authorities[0], key: signer})
			return text, err
		}
	}
	return nil, errors.New("none of the node's authorities has signed it")
}
