version: 1
id: load-balancer
title: A LoadBalancer gets no address
kinds: [Service]
symptoms: ["EXTERNAL-IP <pending>", SyncLoadBalancerFailed, AllocationFailed]
ask: "Is the LoadBalancer still waiting for an address?"
when: {probe: balancer-pending}
steps:
  - {ask: "Is its controller failing?", probe: balancer-pending, yes: {follow: true}}
  - {yes: {cause: loadbalancer-pending}}

causes:
  loadbalancer-pending:
    title: No load balancer is provided
    summary: "Service $name has no external address[[: $message]]"
    explain: Kubernetes has no load balancer of its own. A cloud controller or MetalLB must supply the address, and none has.
    subject: object
    severity: warning
    confidence: confirmed
    next:
      - "On bare metal, install MetalLB and give it a pool. In a cloud, read the controller's errors: `$kubectl describe service $name`"
      - "Meanwhile it answers on port $nodePort of every node."
    fixes:
      - id: use-node-port
        title: Make it a NodePort Service
        edits: [{path: spec.type, value: NodePort}]
