package probes

import (
	"cmp"
	"net"
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster/connection"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/phrase"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	registerHost("kubeconfig-astray", "A kubeconfig on the node cannot lead to its API server. "+
		"If `$kubeconfigInUse` is set, only that file counts.",
		kubeconfigAstray).
		tells("syntax", "It cannot be read").tells("missing", "A file that it names does not exist").
		tells("kubelet-missing", "A file that the kubelet's names does not exist").
		tells("stale", "It is from another authority").tells("server", "It names the wrong address or port").
		tells("issuer", "The server's own certificate is from another authority").tells("name", "The server's certificate lacks its name").
		tells("no-alias", "Its server's name is not in /etc/hosts").tells("old-alias", "/etc/hosts has another address for that name").
		sets("adminFile", "the administrator's kubeconfig, if the one at fault is the operator's copy").
		sets("kubeconfigPhase", "what kubeadm calls the one at fault").sets("clusterEntry", "its cluster's name").
		sets("joiningNode", "the node, if the one at fault is its kubelet's").
		sets("rightServer", "the server that it should name").sets("hostsLine", "the line that /etc/hosts lacks")
}

func kubeconfigAstray(q Query, h *host.Host) Result {
	checked := 0
	for _, kubeconfig := range h.Kubeconfigs {
		works := h.Connection != nil && h.Connection.Kubeconfig == kubeconfig.File && h.Connection.Fault == ""
		asked := cmp.Or(q.Facts["kubeconfigInUse"], kubeconfig.File) == kubeconfig.File
		ours := h.IsOurs(kubeconfig) || h.Owns(kubeconfig.Server.Hostname())
		if works || !asked || !ours {
			continue
		}
		checked++
		for _, check := range []func(*host.Host, host.Kubeconfig) Result{q.kubeconfigBroken, q.kubeconfigStale, q.aliasWrong,
			q.serverWrong} {
			if result := check(h, kubeconfig); result.Answer == Yes {
				return result
			}
		}
	}
	return no(q.noted("nothing is seen to be wrong with %s", phrase.Count(checked, "kubeconfig")))
}

// ofKubeconfig blames a kubeconfig, and says where a sound one comes from. No command that it gives prints credentials.
func (q Query) ofKubeconfig(h *host.Host, k host.Kubeconfig, format string, args ...any) Result {
	result := yes(q.seenBy("kubectl config view --minify --kubeconfig "+shell.Quote(h.OnDisk(k.File)), format, args...)).
		blaming(h, k.File, 0).since(h.Files[k.File].Modified)
	switch admin := h.Distribution.Admin[0]; {
	case k.Use == host.ByPerson && h.Files[admin].Presence != host.Absent:
		return result.with("adminFile", h.OnDisk(admin))
	case k.Use == host.ByCluster && !h.Distribution.Generates():
		return result.with("kubeconfigPhase", strings.TrimSuffix(path.Base(k.File), ".conf"))
	case k.Use == host.ByKubelet && !h.Distribution.Generates():
		return result.with("joiningNode", h.Name)
	}
	return result
}

func (q Query) kubeconfigBroken(h *host.Host, k host.Kubeconfig) Result {
	if k.Fault != "" {
		return q.ofKubeconfig(h, k, "%s: %s", k.File, k.Fault).as("syntax").with("trouble", q.quote(k.Fault, headlineLength))
	}
	if missing := first(k.Named, h.Lacks); missing != "" {
		result := q.ofKubeconfig(h, k, "%s names %s, which does not exist", k.File, missing).as("missing").with("culprit", missing)
		if k.Use == host.ByKubelet {
			return result.as("kubelet-missing")
		}
		return result
	}
	return no()
}

func (q Query) kubeconfigStale(h *host.Host, k host.Kubeconfig) Result {
	file, serving := h.Serving()
	own := h.CertificatesIn(h.Distribution.Authority)
	if serving == nil { // on a worker, the authority's own certificate is all there is to go by
		serving = own
	}
	switch {
	case len(serving) == 0 || len(k.Authorities) == 0:
	case host.Signed(serving, k.Authorities):
		if h.Distribution.Generates() || len(own) == 0 || len(k.Client) == 0 || host.Signed(k.Client, own) || k.Use == host.ByPerson {
			break
		}
		return q.ofKubeconfig(h, k, "the certificate in %s is not signed by %s", k.File, h.Distribution.Authority).as("stale").
			only(finding.Likely)
	case len(own) > 0 && !host.Signed(serving, own):
		return yes(q.certified(h, file, "%s is signed by %s, not by %s", file, serving[0].Issuer.String(), h.Distribution.Authority)).
			as("issuer").blaming(h, file, 0).only(finding.Likely)
	default:
		result := q.ofKubeconfig(h, k, "%s trusts an authority of %s", k.File, day(k.Authorities[0].NotBefore)).as("stale")
		return result.and(q.certified(h, cmp.Or(file, h.Distribution.Authority), "the cluster's certificate is of %s, and from another",
			day(serving[0].NotBefore)))
	}
	return no()
}

// announced is the address and port at which this node's API server is meant to be reached.
func announced(h *host.Host) (address, port string) {
	server := h.Pod("kube-apiserver")
	if server == nil || server.Fault != nil {
		return "", ""
	}
	return server.Flags.Named("advertise-address").
		Value, cmp.Or(server.Flags.Named("secure-port").Value, vendors.Nodes().SecurePorts[server.Program])
}

func (q Query) aliasWrong(h *host.Host, k host.Kubeconfig) Result {
	name, walk := k.Server.Hostname(), cmp.Or(h.Connection, &connection.Walk{})
	if _, err := netip.ParseAddr(name); err == nil || name == "localhost" || h.Running() && walk.Host != name {
		return no()
	}
	address, _ := announced(h)
	alias := h.System.Aliases.Named(name)
	names := q.ofKubeconfig(h, k, "%s names the server %s", k.File, k.Server.Host).Evidence[0]
	if alias.Name == "" {
		result := yes(names, q.inFile(h, host.HostsFile, 0, "/etc/hosts has no %s", name)).as("no-alias").with("culprit", name).
			blaming(h, host.HostsFile, 0)
		if address != "" {
			result = result.with("hostsLine", address+" "+name)
		}
		lookedUp := slices.ContainsFunc(h.Kubelet.Log.Lines,
			func(line host.LogLine) bool { return strings.Contains(line.Text, "lookup "+name) })
		switch bare := !strings.Contains(name, ".") && name != h.Name; {
		case walk.Fault == connection.Unresolved:
			return result
		case h.Running() || !h.Has(host.HostsFile):
		case lookedUp && !outdated(h, h.Kubelet.Log, host.HostsFile), bare && !h.System.SearchesDomains:
			return result.only(finding.Likely)
		case bare:
			return result.only(finding.Possible)
		}
		return no()
	}
	_, serving := h.Serving()
	if address == "" || h.Owns(name) || len(serving) == 0 {
		return no()
	}
	result := yes(names, q.written(h, alias), q.noted("this node's API server announces %s", address)).as("old-alias").with("culprit", name)
	result = q.correcting(h, result.with("trouble", alias.Value), alias, alias.Value, address)
	// The address may be a load balancer's. That is less likely if no static pod is one, and the certificate does not have it.
	balanced := serving[0].VerifyHostname(alias.Value) == nil || slices.ContainsFunc(h.Pods, func(pod *host.StaticPod) bool {
		return slices.ContainsFunc(vendors.Nodes().Balancers, func(word string) bool { return strings.Contains(pod.Name, word) })
	})
	switch {
	case balanced:
	case slices.Contains([]connection.Fault{connection.Refused, connection.Unreachable, connection.Authority, connection.Foreign},
		walk.Fault):
		return result.only(finding.Likely)
	case !h.Running():
		return result.only(finding.Possible).rated(finding.Warning)
	}
	return no()
}

func (q Query) serverWrong(h *host.Host, k host.Kubeconfig) Result {
	file, serving := h.Serving()
	address, port := announced(h)
	name, called := k.Server.Hostname(), cmp.Or(k.Server.Port(), "443")
	wrong := func(right, why string) Result {
		return q.ofKubeconfig(h, k, "%s names the server %s", k.File, k.Server.Host).and(q.noted("%s", why)).as("server").
			only(finding.Likely).
			with("culprit", k.Server.Host).with("clusterEntry", k.Cluster).with("rightServer", "https://"+right)
	}
	// A balancer on the node may have a port of its own, but then more than one kubeconfig has that.
	shared := slices.ContainsFunc(h.Kubeconfigs, func(other host.Kubeconfig) bool {
		return other.File != k.File && other.Use != host.ByPerson && other.Server.Port() == k.Server.Port()
	})
	_, notAddress := netip.ParseAddr(name)
	switch {
	case port != "" && called != port && h.Owns(name) && !shared && !h.Distribution.Generates():
		return wrong(net.JoinHostPort(name, port), "this node's API server listens on port "+port)
	case len(serving) == 0 || len(k.Authorities) == 0 || serving[0].VerifyHostname(k.ServerName) == nil:
		return no()
	case notAddress == nil && address != "" && name != address && serving[0].VerifyHostname(address) == nil:
		return wrong(net.JoinHostPort(address, called), "the API server's certificate has "+address+", but not "+name)
	}
	lacks := q.certified(h, file, "%s is made out to %s", file, strings.Join(connection.Names(serving[0]), ", "))
	result := yes(q.ofKubeconfig(h, k, "%s names the server %s", k.File, k.Server.Host).Evidence[0], lacks).as("name").
		with("culprit", k.ServerName)
	if !h.Owns(name) { // another server may answer to that name
		result = result.only(finding.Likely)
	}
	return result.blaming(h, file, 0)
}
