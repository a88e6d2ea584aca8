# The agents of network plugins, and the tools that they run.
signatures:
  - program: iptables
    source: the strings of iptables 1.8
    means: kernel
    pattern: 'can''t initialize ip6?tables table .\w+'': Table does not exist'
    remedy: >-
      The node's kernel has not loaded this table, often because it has only nftables. Load the legacy modules, or switch the program to
      the nft backend.
    matches: ["iptables v1.8.9 (legacy): can't initialize iptables table `nat': Table does not exist (do you need to insmod?)"]
    rejects: ["iptables v1.8.9 (legacy): can't initialize iptables table `nat': Permission denied (you must be root)"]
  - program: iptables
    source: the strings of iptables 1.8
    means: kernel
    pattern: 'table .\w+'' is incompatible, use ''nft'' tool'
    remedy: Something on the node wrote rules that this image's older iptables cannot read. Update the image to match the node.
    matches: ["iptables v1.8.4 (nf_tables): table `filter' is incompatible, use 'nft' tool."]
    rejects: ['# Warning: iptables-legacy tables present, use iptables-legacy to see them']
  - program: iptables
    source: the strings of iptables 1.8
    means: kernel
    pattern: 'Could not fetch rule set generation id: Invalid argument'
    remedy: The node's kernel lacks nftables. Load its modules, or switch the program to the legacy backend.
    matches: ['iptables v1.8.9 (nf_tables): Could not fetch rule set generation id: Invalid argument']
    rejects: ['iptables v1.8.9 (nf_tables): Could not fetch rule set generation id: Permission denied (you must be root)']
  - program: Calico
    source: excerpts of calico-node's source
    means: value-invalid
    pattern: 'Unable to auto-detect an IPv4 address'
    remedy: >-
      No interface of this node fits IP_AUTODETECTION_METHOD. Choose a method that holds on every node, such as the node's internal
      address.
    matches:
      - >-
        [WARNING][9] startup/autodetection_methods.go 113: Unable to auto-detect an IPv4 address: no valid IPv4 addresses found on the
        host interfaces
    rejects: ['[INFO][9] startup/autodetection_methods.go 103: Using autodetected IPv4 address on interface eth0: 10.0.0.4/24']
  - program: Calico
    source: calico node/pkg/health/health.go
    means: membership
    pattern: 'BIRD is not ready: BGP not established with'
    remedy: >-
      This node has no BGP session with its peers. Allow TCP port 179 between nodes, and check that Calico picked the right interface on
      each.
    matches: ['calico/node is not ready: BIRD is not ready: BGP not established with 10.0.0.5,10.0.0.6']
    rejects: ['Number of node(s) with BGP peering established = 2']
  - program: Cilium
    source: an excerpt of its source
    means: kernel
    pattern: 'Require support for (?:bpf\(\)|the eBPF JIT)'
    remedy: The node's kernel lacks eBPF features that this Cilium needs. Use a kernel that meets its requirements.
    matches: ['level=fatal msg="requirements failed" error="Require support for bpf() (CONFIG_BPF_SYSCALL=y)"']
    rejects: ['level=info msg="Detected mounted BPF filesystem at /sys/fs/bpf"']
  - program: flannel
    source: an excerpt of its source
    means: setting-missing
    pattern: 'Failed to find any valid interface to use'
    remedy: flannel takes the interface of the default route, and this node has none. Add the route, or name the interface with --iface.
    matches: ['E0301 main.go:204] Failed to find any valid interface to use: failed to get default interface: Unable to find default route']
    rejects: ['I0301 match.go:259] Using interface with name eth0 and address 10.0.0.4']
  - program: Weave Net
    source: an excerpt of its allocator's source
    means: membership
    pattern: 'IP allocation was seeded by different peers'
    remedy: >-
      Two groups of nodes each divided the range for themselves. On the smaller group, drain each node, remove Weave's database in
      /var/lib/weave and restart it.
    matches: ['INFO: connection shutting down due to error: IP allocation was seeded by different peers (received: [a], ours: [b])']
    rejects: ['INFO: [allocator 1f] Initialising with persisted data']
