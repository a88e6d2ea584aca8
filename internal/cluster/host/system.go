package host

import (
	"slices"
	"strings"

	"github.com/podmend/podmend/internal/vendors"
)

// System is what Kubernetes needs of the machine itself.
type System struct {
	// Swap is the swap space in use, and SwapKnown says that the kernel was asked. SwapAtBoot is what fstab turns on.
	Swap, SwapAtBoot Settings
	SwapKnown        bool
	// Forwarding and BridgeFilter are two of the kernel's settings: as it has them, else as a file sets them at boot.
	Forwarding, BridgeFilter Setting
	// NoBridgeFilter says that the module br_netfilter is not loaded.
	NoBridgeFilter bool
	// Aliases are the names in /etc/hosts with their addresses. SearchesDomains says that DNS may know a bare name.
	Aliases         Settings
	SearchesDomains bool
	// DataFolders are those whose Disks are known.
	DataFolders []string
}

// HostsFile is where a machine's own names are.
const HostsFile = "/etc/hosts"

// table gives the words of each line of a file that is no comment, with its number.
func (r *reader) table(file string, row func(line int, words []string)) {
	for i, line := range linesOf(r.read(file).Text) {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			row(i+1, words)
		}
	}
}

func (r *reader) system(d vendors.Distribution) System {
	const swaps, fstab = "/proc/swaps", "/etc/fstab"
	s := System{SwapKnown: r.expect(swaps), Forwarding: r.sysctl("net.ipv4.ip_forward")}
	r.table(swaps, func(line int, words []string) {
		if words[0] != "Filename" {
			s.Swap = append(s.Swap, Setting{Name: "swap", Value: words[0], File: swaps, Line: line})
		}
	})
	r.table(fstab, func(line int, words []string) {
		if len(words) > 2 && words[2] == "swap" && !strings.Contains(strings.Join(words[3:], " "), "noauto") {
			s.SwapAtBoot = append(s.SwapAtBoot, Setting{Name: "swap", Value: words[0], File: fstab, Line: line})
		}
	})

	s.BridgeFilter = r.sysctl("net.bridge.bridge-nf-call-iptables")
	if r.Has("/proc/sys/net/ipv4/ip_forward") && r.stat("/proc/sys/net/bridge").Presence == Absent {
		// A copy may hold only some of /proc, so there the list of modules must agree.
		modules := r.read("/proc/modules")
		s.NoBridgeFilter = r.Running() || modules.Presence == Present && !strings.Contains(modules.Text, "br_netfilter ")
	}

	r.expect(HostsFile)
	r.table(HostsFile, func(line int, words []string) {
		for _, name := range words[1:] {
			s.Aliases = append(s.Aliases, Setting{Name: name, Value: words[0], File: HostsFile, Line: line})
		}
	})
	slices.Reverse(s.Aliases) // since here the first counts
	r.table("/etc/resolv.conf", func(_ int, words []string) {
		s.SearchesDomains = s.SearchesDomains || (words[0] == "search" || words[0] == "domain") && words[len(words)-1] != "."
	})

	for _, folder := range slices.Concat(d.Data, []string{"/var/log", "/"}) {
		if r.stat(folder).Folder && recall(r, &r.Disks, folder, func() Disk { return r.machine.Disk(folder) }).Bytes > 0 {
			s.DataFolders = append(s.DataFolders, folder)
		}
	}
	if s.DataFolders == nil {
		r.miss("free disk space", "the folder is no mounted file system")
	}
	return s
}

func (r *reader) sysctl(name string) Setting {
	var atBoot Setting
	for _, file := range append(r.dropIns("*.conf", "/etc/sysctl.d", "/usr/lib/sysctl.d"), "/etc/sysctl.conf") {
		r.table(file, func(line int, words []string) {
			if key, value, _ := strings.Cut(strings.Join(words, ""), "="); strings.ReplaceAll(key, "/", ".") == name {
				atBoot = Setting{Name: name, Value: value, File: file, Line: line}
			}
		})
	}
	file := "/proc/sys/" + strings.ReplaceAll(name, ".", "/")
	value := strings.TrimSpace(r.read(file).Text)
	if value == "" || value == atBoot.Value {
		return atBoot
	}
	return Setting{Name: name, Value: value, File: file}
}
