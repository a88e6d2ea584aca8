// Package host is a node as its own files, programs and container runtime show it, with no API server.
//
// Read asks a Machine and keeps each answer in a Capture. From those answers it works out a Host: what is configured where,
// and what runs. Whether that is a fault is for the probes to say.
package host

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

// Host is one node at one moment. It never changes.
type Host struct {
	*Capture
	// Name is the node's name.
	Name string
	// Distribution is zero if the machine shows no sign of being a node.
	Distribution vendors.Distribution

	Kubelet      Kubelet
	Runtime      Runtime
	Pods         []*StaticPod
	Certificates []Certificate
	Kubeconfigs  []Kubeconfig
	Network      Network
	System       System
	Unseen       []finding.Unseen
}

// Read reads a machine. The Capture brings what is known beforehand: the time, and the machine's root, name and addresses.
func Read(machine Machine, capture Capture) *Host {
	capture.Version = captureVersion
	names := []string{"containerd"}
	for _, distribution := range vendors.Nodes().Distributions {
		names = append(names, distribution.Processes...)
	}
	capture.Processes = machine.Processes(names)
	return interpret(&reader{Capture: &capture, machine: machine})
}

// Replay gives the Host that a Capture recorded.
func Replay(capture Capture) *Host { return interpret(&reader{Capture: &capture}) }

// IsNode reports whether a machine has the folders of a node. It opens no file.
func IsNode(machine Machine) bool {
	return (&reader{Capture: &Capture{}, machine: machine}).distribution().Name != ""
}

// IsNode reports whether the machine is a node. If not, a Host holds only its Connection.
func (h *Host) IsNode() bool { return h.Distribution.Name != "" }

func (r *reader) distribution() vendors.Distribution {
	all := vendors.Nodes().Distributions
	marked := slices.DeleteFunc(slices.Clone(all), func(d vendors.Distribution) bool {
		return !slices.ContainsFunc(d.Marks, func(mark string) bool { return r.stat(mark).Presence == Present })
	})
	// Of several that have left files, the one that runs counts.
	for _, d := range marked {
		if running := r.process(d.Processes...); running != nil &&
			(running.Name != "kubelet" || strings.Contains(strings.Join(running.Args, " "), d.KubeletKubeconfig)) {
			return d
		}
	}
	switch {
	case len(marked) > 0:
		return marked[0]
	case r.process("kubelet") != nil:
		return all[len(all)-1]
	}
	return vendors.Distribution{}
}

func interpret(r *reader) *Host {
	h := &Host{Capture: r.Capture, Distribution: r.distribution()}
	hostname := cmp.Or(r.Hostname, strings.TrimSpace(r.read("/etc/hostname").Text))
	if h.Name = cmp.Or(strings.ToLower(hostname), "node"); !h.IsNode() {
		return h
	}
	for _, folder := range optionalFolders {
		r.stat(folder)
	}
	h.Kubelet = r.kubelet(h.Distribution)
	h.Runtime = r.runtime(h.Distribution, &h.Kubelet)
	h.Pods = r.staticPods(h.Kubelet.Manifests.Value, h.Runtime.Answer)
	h.Kubeconfigs = r.kubeconfigs(h)
	h.Certificates = r.certificates(h)
	h.Network = r.network(&h.Runtime)
	h.System = r.system(h.Distribution)
	h.Name = cmp.Or(h.Kubelet.Flags.Named("hostname-override").Value, h.certifiedName(), h.Name)
	h.namePods()
	h.Unseen = r.unseen
	return h
}

// certifiedName is the name under which the kubelet logs in.
func (h *Host) certifiedName() string {
	for _, certificate := range h.Certificates {
		if name, ok := strings.CutPrefix(certificate.Subject.CommonName, "system:node:"); ok {
			return name
		}
	}
	return ""
}

// Pod finds the static pod that runs a program, such as etcd, or gives nil.
func (h *Host) Pod(program string) *StaticPod {
	for _, pod := range h.Pods {
		if pod.Program == program && pod.CopyOf == "" {
			return pod
		}
	}
	return nil
}

// Owns reports whether a name or address is this node's own. Without the machine's addresses it goes by what the API server announces.
func (h *Host) Owns(name string) bool {
	name = cmp.Or(h.System.Aliases.Named(name).Value, name)
	if address, err := netip.ParseAddr(name); err == nil && (address.IsLoopback() || address.IsUnspecified()) {
		return true
	}
	own := append([]string{"localhost", h.Name}, h.Addresses...)
	if server := h.Pod("kube-apiserver"); server != nil && !h.Running() {
		own = append(own, server.Flags.Named("advertise-address").Value)
	}
	return name != "" && slices.Contains(own, name)
}
