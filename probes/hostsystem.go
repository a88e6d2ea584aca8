package probes

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/shell"
	"github.com/podmend/podmend/internal/vendors"
)

func init() {
	registerHost("disk-short", "A disk that Kubernetes writes to is full, or below the kubelet's threshold for evicting pods.", diskShort).
		tells("full", "It is full").tells("low", "It is below that threshold")
	registerHost("kernel-unprepared", "The kernel does not forward or filter the pods' traffic.", kernelUnprepared).
		tells("forwarding", "It forwards no packets").tells("bridge", "Bridged traffic does not pass through iptables")
	registerHost("cni-unusable", "The runtime cannot give pods the network that is meant.", cniUnusable).
		tells("none", "There is no configuration").tells("syntax", "The first one does not parse").
		tells("plugin", "Its plugin is not installed").tells("leftover", "A leftover one comes before the real one").
		sets("runtimeService", "the runtime's systemd unit")
}

// reserve is how much of a total the kubelet wants free, by its setting or by default.
func reserve(setting host.Setting, total uint64, usualPercent float64) uint64 {
	if percent, err := strconv.ParseFloat(strings.TrimSuffix(setting.Value, "%"), 64); err == nil && strings.HasSuffix(setting.Value, "%") {
		return uint64(float64(total) * percent / 100)
	}
	if amount, err := resource.ParseQuantity(setting.Value); err == nil {
		return uint64(max(amount.Value(), 0))
	}
	return uint64(float64(total) * usualPercent / 100)
}

func diskShort(q Query, h *host.Host) Result {
	// etcd alone sets 64 MB aside for each file of its log.
	const fewBytes, fewInodes = 64 << 20, 100
	low := no(q.seenBy("df -h; df -i", "no disk is seen to be short of space or inodes"))
	for _, folder := range h.System.DataFolders {
		disk, where := h.Disks[folder], shell.Quote(h.OnDisk(folder))
		short := func(look, trouble string) Result {
			return yes(q.seenBy(look+where, "the disk under %s has %s", folder, trouble)).with("trouble", trouble).
				with("nodeFile", folder).with("diskFile", h.OnDisk(folder))
		}
		bytes := short("df -h ", fmt.Sprintf("%d MiB of %d MiB free", disk.FreeBytes>>20, disk.Bytes>>20))
		inodes := short("df -i ", fmt.Sprintf("%d of %d inodes free", disk.FreeInodes, disk.Inodes))
		switch {
		case disk.FreeBytes < min(fewBytes, disk.Bytes/20):
			return bytes.as("full")
		case disk.FreeInodes < min(fewInodes, disk.Inodes/20):
			return inodes.as("full")
		case low.Answer == Yes:
		case disk.FreeBytes < reserve(h.Kubelet.EvictsBytes, disk.Bytes, 10):
			low = bytes.as("low")
		case disk.FreeInodes < reserve(h.Kubelet.EvictsInodes, disk.Inodes, 5):
			low = inodes.as("low")
		}
	}
	if len(h.System.DataFolders) > 0 {
		return low
	}
	run, line, _ := kubeletEnding(h)
	for _, pod := range h.Pods {
		if crashed, ok := crashedRun(h, pod); ok && ending(line).Case != "disk" {
			run = crashed.Log
			line, _ = run.Fatal()
		}
	}
	if ending(line).Case != "disk" {
		return low
	}
	folder := cmp.Or(first(h.Distribution.Data, func(folder string) bool { return strings.Contains(line.Text, folder) }), "/var/lib")
	return yes(q.logged(run, line)).as("full").only(finding.Likely).with("nodeFile", folder).with("diskFile", h.OnDisk(folder)).
		with("trouble", "no space left")
}

func kernelUnprepared(q Query, h *host.Host) Result {
	system := &h.System
	off := func(setting host.Setting) Result {
		result := yes(q.written(h, setting)).with("culprit", setting.Name).with("nodeFile", setting.File)
		if setting.Line == 0 {
			return result
		}
		lines := h.Lines(setting.File)
		wrong := strings.TrimSpace(lines[setting.Line-1])
		if result = q.correcting(h, result, setting, wrong, strings.TrimSuffix(wrong, "0")+"1"); !h.Running() {
			return result.only(finding.Likely) // a program may set it later
		}
		return result
	}
	if system.Forwarding.Value == "0" {
		return off(system.Forwarding).as("forwarding")
	}
	// Calico and Cilium route to each pod, and need no bridge.
	var vendor vendors.PodNetwork
	if files := h.Network.Files; len(files) > 0 {
		vendor = files[0].Vendor
	}
	switch {
	case vendor.Name != "" && !vendor.Bridged:
	case system.BridgeFilter.Value == "0":
		return off(system.BridgeFilter).as("bridge").only(finding.Likely)
	case system.NoBridgeFilter && (vendor.Bridged || len(h.Network.Files) == 0):
		return yes(q.seenBy("lsmod | grep br_netfilter", "br_netfilter is not loaded")).as("bridge").only(finding.Likely).
			with("nodeFile", "/proc/sys/net/bridge/bridge-nf-call-iptables")
	}
	return no(q.seenBy("sysctl net.ipv4.ip_forward net.bridge.bridge-nf-call-iptables",
		"neither setting is seen to be off where it is needed"))
}

func cniUnusable(q Query, h *host.Host) Result {
	network, answer := &h.Network, h.Runtime.Answer
	listing := "ls -l " + shell.Quote(h.OnDisk(network.Folder))
	if len(network.Files) == 0 {
		result := yes(q.seenBy(listing, "%s holds no configuration", network.Folder)).as("none").with("nodeFile", network.Folder)
		switch {
		case answer.NetworkFault != "":
			return result.and(q.seenBy("crictl info", "%s", answer.NetworkFault))
		case answer.State != host.Answering && network.Listed && h.Has(network.Folder) && !h.Distribution.Generates():
			return result.only(finding.Likely)
		}
		return no(q.seenBy(listing, "nothing says that the pod network is missing"))
	}
	used := network.Files[0]
	result := yes().blaming(h, used.File, 0).with("runtimeService", h.Runtime.Service.Name)
	missing := q.seenBy("ls "+shell.Quote(h.OnDisk(h.Runtime.PluginFolders[0])), "%s calls for %s, which is not in %s",
		path.Base(used.File), strings.Join(used.Missing, " and "), strings.Join(h.Runtime.PluginFolders, " or "))
	if at := slices.IndexFunc(network.Files, func(other host.NetworkFile) bool {
		return other.Vendor.Agents != nil && other.Vendor.Name != used.Vendor.Name && other.Fault == "" && len(other.Missing) == 0
	}); at > 0 {
		meant := network.Files[at]
		leftover := result.clone().as("leftover").with("culprit", path.Base(meant.File)).
			and(q.seenBy(listing, "the runtime takes the first file by name, and %s comes before %s", path.Base(used.File),
				path.Base(meant.File)))
		switch runs := h.PodsRunHere(used.Vendor.Agents); {
		case len(used.Missing) > 0:
			return leftover.and(missing)
		case runs || used.Vendor.Name == "":
		case h.PodsRunHere(meant.Vendor.Agents):
			return leftover.and(q.noted("%s has a pod on this node, and %s has none", meant.Vendor.Name, used.Vendor.Name)).
				only(finding.Likely)
		case !h.Files[used.File].Modified.After(h.Files[meant.File].Modified.Add(time.Minute)):
			return leftover.and(q.noted("they are of %s and of %s", used.Vendor.Name, meant.Vendor.Name)).only(finding.Possible)
		}
	}
	switch {
	case used.Fault != "":
		return result.and(q.seenBy(listing, "%s: %s", used.File, used.Fault)).as("syntax").
			with("trouble", q.quote(used.Fault, headlineLength))
	case len(used.Missing) > 0:
		return result.and(missing).as("plugin").with("culprit", q.Secrets.Text(strings.Join(used.Missing, " and ")))
	}
	return no(q.seenBy(listing, "the runtime takes %s, and no plugin of it is seen to be missing", path.Base(used.File)))
}
