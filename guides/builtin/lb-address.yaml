version: 1
id: lb-address
title: A Service keeps a node's address
kinds: [Service]
symptoms: [new config not compatible with assigned IPs]
ask: "Does the Service still have a node's address?"
when: {probe: address-outlives-pool}
steps:
  - {yes: {cause: lb-pool-overlaps-nodes/outlived}}

causes:
  lb-pool-overlaps-nodes/outlived:
    title: It still has a node's address
    summary: "Service $name still has $address, a node's own address"
    explain: Before 0.14, MetalLB ignores a new pool that leaves out an address in use, until its controller restarts.
    severity: critical
    confidence: likely
    details: {address: $address}
    next: ["Look for the refusal: `$kubectlAll -n metallb-system logs deployment/controller`"]
    fixes: [{id: restart, target: $controller}]
