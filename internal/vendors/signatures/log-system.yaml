# What the cluster's own pods say of faults in its set-up.
meanings:
  - {name: dns-loop, meaning: CoreDNS forwards to itself}
  - {name: no-pod-range, meaning: The node has no pod range}
  - {name: other-range, meaning: The node's pod range is outside the plugin's}
  - {name: range-overlap, meaning: The pod range overlaps a route}
  - {name: address-shared, meaning: Two nodes have one address}
  - {name: open-files, meaning: It may open no more files}
signatures:
  - program: CoreDNS
    source: as public repositories and reports quote it
    means: dns-loop
    pattern: 'plugin/loop: (?:Loop \(.*\) detected|Forwarding loop detected|Seen .* more than twice)'
    matches: ['[FATAL] plugin/loop: Loop (127.0.0.1:34614 -> :53) detected for zone "."']
    rejects: ['plugin/loop: Corefile:4 - Error during parsing: Wrong argument count']
  - program: flannel and Cilium
    source: as public repositories and reports quote it
    means: no-pod-range
    pattern: 'pod cidr not assigned|required IPv4 PodCIDR not available'
    matches: ['Error registering network: failed to acquire lease: node "n1" pod cidr not assigned']
    rejects: ['Setting pod CIDR 10.244.0.0/24']
  - program: flannel
    source: as public repositories and reports quote it
    means: other-range
    pattern: 'subnet .* doesn.t contain .*PodCIDR'
    matches: ['subnet "10.244.0.0/16" specified in the flannel net config doesn''t contain "10.0.1.0/24" PodCIDR of the "n1" node']
    rejects: ['Setting pod CIDR 10.244.0.0/24']
  - program: Weave Net
    source: as public repositories and reports quote it
    means: range-overlap
    pattern: 'Network \S+ overlaps with existing route'
    matches: ['Network 10.32.0.0/12 overlaps with existing route 10.0.0.0/8 on host']
    rejects: ['replacing existing route to 10.244.1.0/24']
  - program: Calico
    source: as public repositories and reports quote it
    means: address-shared
    pattern: 'is already using the IPv4 address (?P<address>[\d.]*\d)'
    matches: ['Calico node ''n1'' is already using the IPv4 address 10.0.2.15.']
    rejects: ['Using autodetected IPv4 address on interface eth1: 10.0.2.15/24']
  - program: kube-proxy and others
    source: as public repositories and reports quote it
    means: open-files
    pattern: '(?:failed complete|command failed" err="|[Ww]atcher)[^/]*too many open files'
    matches: ['F0115 11:58:00.374778 1 server.go:489] failed complete: too many open files']
    rejects: ['accept tcp [::]:10249: accept4: too many open files']
