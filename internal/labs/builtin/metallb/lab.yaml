version: 1
title: A node drops off the network now and then
level: hard
practiceOnly: it needs MetalLB and the addresses of the nodes
briefing: >
  This bare-metal cluster got MetalLB a few minutes ago, and the website got a LoadBalancer Service.
  Every pod is green, yet SSH sessions to worker-1 now freeze at random. The network team has set
  192.168.11.200 to 192.168.11.220 aside for you. Mend it, and keep the website on a load balancer.
hints:
  - No pod is at fault. What changed is that something hands out addresses.
  - Compare the Service's external IP with the nodes' own addresses.
  - >-
    The pool in ConfigMap metallb-system/config covers the nodes. Move it to the free range; this old
    MetalLB also needs its controller restarted before it lets go of an address.
causes: [lb-pool-overlaps-nodes]
diagnosis:
  - line: '192\.168\.11\.\d+\s*-\s*192|192\.168\.11\.\d+/\d+|LoadBalancer Ingress:\s+192\.168\.11\.3\b|Assigned IP "?\[?"?192\.168\.11\.3\b'
    cause: The load balancer hands out a node's own address
    not:
      - cause: worker-1 is short of memory
        why: The node reports no pressure, and its pods are well.
      - cause: The website's pods overload worker-1
        why: They ask for little, and SSH froze only once the Service had an address.
      - cause: The pod network overlaps the nodes' network
        why: The pods' addresses are in another range. The Service's is not.
check:
  - {cleared: lb-pool-overlaps-nodes, text: The next Service will not bring the trouble back}
  - {running: metallb-system/Deployment/controller, replicas: 1}
  - {serving: web/Service/website, port: 80, from: Deployment/website, external: true}
debrief: >
  The pool was the nodes' own range, so the website got worker-1's address. In layer 2 mode MetalLB
  answers ARP for a Service's address from whichever node it elects, and two machines then claim one
  address. A pool must hold only addresses that nothing else on the network uses; the API cannot tell
  which those are.
commands:
  - kubectl get nodes -o wide
  - kubectl -n web get services
  - kubectl -n metallb-system get configmap config -o yaml
