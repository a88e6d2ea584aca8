package host

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	certutil "k8s.io/client-go/util/cert"
)

// Kubeconfig is the current context of a kubeconfig on the node.
type Kubeconfig struct {
	File  string
	Use   Use
	Fault string
	// Cluster is the name of the entry that holds Server.
	Cluster     string
	Server      *url.URL
	ServerName  string
	Authorities []*x509.Certificate
	// Client is its certificate, which ClientFile holds.
	Client     []*x509.Certificate
	ClientFile string
	// Named are the other files that it needs.
	Named []string
}

// withoutCredentials keeps of a kubeconfig only the current context's server, certificates and paths.
func withoutCredentials(text string) (string, error) {
	whole, err := clientcmd.Load([]byte(text))
	if err != nil {
		return "", errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
	}
	context := whole.Contexts[whole.CurrentContext]
	if context == nil || whole.Clusters[context.Cluster] == nil {
		return "", fmt.Errorf("its current context, %q, leads to no cluster", whole.CurrentContext)
	}
	cluster, user := whole.Clusters[context.Cluster], cmp.Or(whole.AuthInfos[context.AuthInfo], &api.AuthInfo{})
	server, err := url.Parse(cluster.Server)
	if err != nil {
		return "", errors.New("its server is no URL")
	}
	server.User, server.RawQuery = nil, ""
	authority, _ := onlyCertificates(string(cluster.CertificateAuthorityData))
	client, _ := onlyCertificates(string(user.ClientCertificateData))
	kept, err := clientcmd.Write(api.Config{
		Clusters: map[string]*api.Cluster{context.Cluster: {
			Server: server.String(), TLSServerName: cluster.TLSServerName,
			CertificateAuthority: cluster.CertificateAuthority, CertificateAuthorityData: []byte(authority),
		}},
		AuthInfos: map[string]*api.AuthInfo{"user": {
			ClientCertificate: user.ClientCertificate, ClientCertificateData: []byte(client), ClientKey: user.ClientKey,
		}},
	})
	return string(kept), err
}

func (r *reader) kubeconfig(name string, use Use) (Kubeconfig, bool) {
	file := r.open(name, reading{keep: withoutCredentials, harmless: true})
	k := Kubeconfig{File: name, Use: use, Fault: file.Fault, ClientFile: name, Server: &url.URL{}}
	kept, err := clientcmd.Load([]byte(file.Text))
	if err != nil || file.Presence != Present || !file.Distilled {
		return k, false
	}
	// named gives a path as the kubeconfig means it, and notes that it is needed.
	named := func(other string) string {
		if other != "" && !path.IsAbs(other) {
			other = path.Join(path.Dir(name), other)
		}
		if other != "" {
			k.Named = append(k.Named, other)
			r.seek(other)
		}
		return other
	}
	for clusterName, cluster := range kept.Clusters { // there is one at most, and one user
		if server, err := url.Parse(cluster.Server); err == nil {
			k.Cluster, k.Server, k.ServerName = clusterName, server, cmp.Or(cluster.TLSServerName, server.Hostname())
		}
		k.Authorities, _ = certutil.ParseCertsPEM(cluster.CertificateAuthorityData)
		k.Authorities = append(k.Authorities, r.certificatesIn(named(cluster.CertificateAuthority))...)
	}
	for _, user := range kept.AuthInfos {
		if k.Client, _ = certutil.ParseCertsPEM(user.ClientCertificateData); k.Client == nil && user.ClientCertificate != "" {
			k.ClientFile = named(user.ClientCertificate)
			k.Client = r.certificatesIn(k.ClientFile)
		}
		named(user.ClientKey)
	}
	return k, true
}

// kubeconfigs reads the administrator's, the control plane's and the kubelet's, then the operator's own.
func (r *reader) kubeconfigs(h *Host) (all []Kubeconfig) {
	add := func(use Use, files ...string) {
		for _, file := range files {
			if slices.ContainsFunc(all, func(known Kubeconfig) bool { return known.File == file }) {
				continue
			}
			if kubeconfig, ok := r.kubeconfig(file, use); ok {
				all = append(all, kubeconfig)
			}
		}
	}
	add(ByCluster, h.Distribution.Admin...)
	for _, pod := range h.Pods {
		for _, input := range pod.Inputs {
			if strings.HasSuffix(input.Name, "kubeconfig") && pod.CopyOf == "" {
				add(ByCluster, input.OnHost)
			}
		}
	}
	add(ByCluster, h.Distribution.Kubeconfigs...)
	if r.expect(h.Kubelet.Kubeconfig.Value) {
		add(ByKubelet, h.Kubelet.Kubeconfig.Value)
	}
	if r.Connection != nil {
		add(ByPerson, r.Connection.Kubeconfig)
	}
	if !r.Running() { // nothing says which of them is the operator's
		for _, home := range slices.Insert(r.list("/home", "*"), 0, "/root") {
			add(ByPerson, path.Join(home, ".kube", "config"))
		}
	}
	return all
}

// IsOurs reports whether a kubeconfig is meant for this node's cluster. A person's may be for any other.
func (h *Host) IsOurs(k Kubeconfig) bool {
	if k.Use != ByPerson {
		return true
	}
	return slices.ContainsFunc(h.Kubeconfigs, func(own Kubeconfig) bool {
		sameAuthority := len(own.Authorities) > 0 && slices.ContainsFunc(k.Authorities, own.Authorities[0].Equal)
		return own.Use != ByPerson && own.Fault == "" && (own.Server.Host == k.Server.Host || sameAuthority)
	})
}
