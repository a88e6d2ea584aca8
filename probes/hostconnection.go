package probes

import (
	"cmp"
	"net"
	"path"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/cluster/connection"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/shell"
)

func init() {
	fails := registerHost("connection-fails", "The walk to the API server ends before /readyz says ok.", connectionFails).
		sets("serverAddress", "the server's name and port").sets("serverHost", "its name alone").sets("kubeconfigInUse", "the kubeconfig").
		sets("failedChecks", "the checks of /readyz that fail").sets("etcdCheck", "the same, if etcd is among them")
	for _, fault := range []struct {
		connection.Fault
		meaning string
	}{
		{connection.NoKubeconfig, "There is no kubeconfig"}, {connection.BadKubeconfig, "The kubeconfig cannot be used"},
		{connection.Proxy, "A proxy is in the way"}, {connection.Unresolved, "The server's name does not resolve"},
		{connection.Refused, "Nothing listens on the port"}, {connection.Unreachable, "The address cannot be reached"},
		{connection.Silent, "The port is open, but nothing answers"}, {connection.Foreign, "Something else answers there"},
		{connection.Authority, "The server's certificate is not trusted"}, {connection.Name, "The server's certificate lacks that name"},
		{connection.Expired, "The server's certificate has expired"}, {connection.Clock, "A clock is wrong"},
		{connection.ClientExpired, "The client's certificate has expired"}, {connection.Rejected, "The credentials are rejected"},
		{connection.NotReady, "The server says that it is not ready"},
	} {
		fails.tells(string(fault.Fault), fault.meaning)
	}
	registerHost("connection-own", "The server that cannot be used is this node's own. Suspects its static pod.", connectionOwn).
		tells("down", "It does not serve").tells("dates", "A certificate is outside its dates")
	registerHost("server-not-started", "The API server of this control-plane node has no manifest, or is only just starting.",
		serverNotStarted).
		tells("no-manifest", "It has no manifest").tells("starting", "It is starting")
}

func connectionFails(q Query, h *host.Host) Result {
	walk := h.Connection
	if walk == nil || walk.Fault == "" {
		return no()
	}
	hop := walk.Failing()
	result := yes(q.noted("%s: %s", hop.Kind, hop.Summary)).as(string(walk.Fault)).with("trouble", hop.Summary).
		with("kubeconfigInUse", walk.Kubeconfig).with("failedChecks", q.Secrets.Text(strings.Join(walk.Checks, ", ")))
	if slices.ContainsFunc(walk.Checks, func(check string) bool { return strings.HasPrefix(check, "etcd") }) {
		result = result.with("etcdCheck", "etcd")
	}
	if walk.Host != "" {
		result = result.with("serverHost", walk.Host).with("serverAddress", net.JoinHostPort(walk.Host, walk.Port))
	}
	return result
}

// controlPlaneNode reports whether the node is meant to run an API server.
func controlPlaneNode(h *host.Host) bool {
	file, _ := h.Serving()
	return file != "" || h.Pod("kube-apiserver") != nil || h.Pod("kube-scheduler") != nil || h.Pod("kube-controller-manager") != nil
}

func connectionOwn(q Query, h *host.Host) Result {
	walk := h.Connection
	if walk == nil || !h.IsNode() || !controlPlaneNode(h) || !h.Owns(cmp.Or(walk.Address, walk.Host)) {
		return no(q.noted("it is not seen to be this machine's"))
	}
	result := yes().aside(q.noted("%s is this node", walk.Host))
	switch walk.Fault {
	case connection.Expired, connection.ClientExpired, connection.Clock:
		return result.as("dates")
	case connection.Refused, connection.Unreachable, connection.Silent, connection.NotReady:
		for _, program := range []string{"kube-apiserver", "etcd"} {
			if pod := h.Pod(program); pod != nil {
				result = result.suspecting(podRef(pod))
			}
		}
		return result.as("down")
	}
	return no(q.noted("it is this node's, and it answers"))
}

func serverNotStarted(q Query, h *host.Host) Result {
	folder, server := h.Kubelet.Manifests.Value, h.Pod("kube-apiserver")
	file := path.Join(folder, "kube-apiserver.yaml")
	switch {
	case server == nil && h.Files[folder].Opened && !h.Distribution.Generates() && h.Files[file].Presence != host.Unreadable:
		return yes(q.seenBy("ls -la "+shell.Quote(folder), "%s holds no manifest of kube-apiserver", folder)).as("no-manifest").
			blaming(h, file, 0).since(h.Files[folder].Modified).only(finding.Likely)
	case server != nil && (justStarting(h, server) || len(server.Runs) > 0 && server.Runs[0].Running && !runsSteadily(h, server)):
		return yes(q.seenBy("crictl ps -a --name kube-apiserver", "kube-apiserver has had less than a minute to start")).as("starting").
			with("nodeFile", server.File)
	}
	return no(q.noted("it has had time to start"))
}
