version: 1
id: lb-pool
title: A load balancer's addresses cover the nodes
kinds: [ConfigMap, IPAddressPool, Service]
symptoms: [MetalLB, address pool, externalIPs]
ask: "Do a load balancer's addresses cover the nodes?"
when: {probe: pool-covers-nodes}
steps:
  - {ask: "Is it a pool, or a Service's externalIPs?", probe: pool-covers-nodes, cases: {externalIPs: {cause: lb-pool-overlaps-nodes/external}}}
  - {ask: "Has a Service been given a node's address?", probe: node-address-assigned, yes: {cause: lb-pool-overlaps-nodes/assigned}, no: {cause: lb-pool-overlaps-nodes}}

causes:
  lb-pool-overlaps-nodes:
    title: Its address pool covers the nodes
    summary: "MetalLB pool $pool ($range) covers the addresses of $nodes"
    explain: Once a Service gets a node's address, another node may answer ARP for it, and that node drops off the network. Until then the fault is latent. Probe timeouts are a separate matter.
    subject: object
    severity: warning
    confidence: confirmed
    details: {pool: $pool, range: $range}
    next:
      - "Choose a range on the nodes' LAN that no host or DHCP server uses. The API cannot tell which addresses are free."
      - "Services that hold an old address get a new one: `$kubectlAll get services -A --field-selector spec.type=LoadBalancer`"
    fixes: [{id: move-lb-pool}]
  lb-pool-overlaps-nodes/assigned:
    summary: "MetalLB pool $pool covers $nodes, and has given $address to Service $service"
    severity: critical
    confidence: confirmed
  lb-pool-overlaps-nodes/external:
    title: It claims a node's address
    summary: "Service $name claims a node's own address, $range, in externalIPs"
    explain: In IPVS mode kube-proxy binds that address on every node, so each takes it for its own and cuts the real one off. In iptables mode only the Service's ports are taken.
    confidence: likely
    next: ["Use an address that no node has, or a NodePort: `$kubectl edit service $name`"]
    fixes:
      - id: drop-external-ips
        title: Drop its externalIPs
        edits: [{path: spec.externalIPs, remove: true}]
