version: 1
id: pod-range
title: The pods' address range covers the nodes
kinds: [IPPool]
ask: "Does the pods' address range cover the nodes?"
when: {probe: pod-range-covers-nodes}
steps:
  - {yes: {cause: pod-cidr-overlap}}

causes:
  pod-cidr-overlap:
    title: The pod range overlaps the nodes'
    summary: "the pod range $range covers the addresses of $nodes"
    explain: Traffic to hosts in that range is taken for traffic to pods, so it is routed wrongly or leaves without NAT. Calico's default of 192.168.0.0/16 overlaps many LANs.
    subject: object
    confidence: confirmed
    fold: 2
    details: {range: $range}
    next:
      - "Add a pool outside the LAN, disable this one, then recreate the pods. Change kube-proxy's clusterCIDR to match."
  pod-cidr-overlap/log:
    summary: "$name finds that the pod range overlaps a route on its node"
    explain: The plugin will not hand out addresses that the node already routes elsewhere. Weave Net's default of 10.32.0.0/12 lies within many private networks.
    subject: workload
    confidence: likely
    next: ["Give it a range that no route on the nodes covers, in its variable IPALLOC_RANGE. On $node, see the routes: `ip route`"]
