version: 1
title: Two things broke at once
level: hard
briefing: >
  Friday's release touched the gateway and the inventory service behind it. Now neither can be reached.
  The release manager is sure that it is one fault. Get both running, and their Services leading to
  them.
hints:
  - Do not stop at the first thing that you find. Check the pods, and then the way to them.
  - One workload has pods that crash. The other has healthy pods that nothing leads to.
  - Raise inventory's memory limit, and correct the selector of the gateway's Service.
causes: [oom-killed, service-selector-mismatch]
diagnosis:
  - line: 'OOMKilled'
    cause: inventory outgrows its memory limit
    not:
      - cause: inventory's liveness probe kills it
        why: Exit code 137 fits both, but the reason beside it reads OOMKilled.
      - cause: inventory is evicted from a full node
        why: An evicted pod ends for good. This container is restarted in the same pod.
      - cause: inventory crashes for want of the gateway
        why: It does not call the gateway, and logs no error.
  - line: 'gatway'
    cause: The gateway's Service selects a label that no pod has
    not:
      - cause: The gateway is unready because inventory is down
        why: The gateway's pod is ready. Its Service does not select it.
      - cause: The gateway's Service sends to the wrong port
        why: With a wrong port it would still list the pod as an endpoint.
      - cause: The gateway's pod is still starting
        why: It has been ready for minutes.
check:
  - {running: Deployment/inventory, replicas: 1}
  - {serving: Service/inventory, port: 80, from: Deployment/inventory}
  - {running: Deployment/gateway, replicas: 1}
  - {serving: Service/gateway, port: 80, from: Deployment/gateway}
debrief: >
  Faults that arrive together need not share a cause. Both Services were empty, for different reasons:
  one selected pods that were not ready, and the other selected none. After each repair, check again
  from the outside.
commands:
  - kubectl -n $LAB_NAMESPACE get pods --show-labels
  - kubectl -n $LAB_NAMESPACE get services -o wide
  - kubectl -n $LAB_NAMESPACE get endpointslices
  - kubectl -n $LAB_NAMESPACE describe pods -l app=inventory
