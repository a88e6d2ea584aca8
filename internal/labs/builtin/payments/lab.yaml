version: 1
title: The Service has endpoints, and still refuses
level: medium
briefing: >
  The payments pods are ready and the Service lists them, yet every connection to it is refused. Make
  port 80 of the Service reach them again.
hints:
  - The addresses of the endpoints are right. What else does an endpoint consist of?
  - >-
    Follow one connection: from port, to targetPort, to where the program listens.
  - targetPort is 8000, and the program listens on 8080.
causes: [service-port-mismatch]
diagnosis:
  - line: 'TargetPort:\s+8000|Endpoints:.*:8000'
    cause: The Service sends to a port that nothing listens on
    not:
      - cause: The Service selects a label that no pod has
        why: Then it would have no endpoints. It lists both pods.
      - cause: The program listens only on localhost
        why: The kubelet's probe reaches it at the pod's address.
      - cause: A NetworkPolicy blocks the connections
        why: A policy drops packets, so callers time out. These are refused at once.
check:
  - {serving: Service/payments, port: 80, from: Deployment/payments}
  - {running: Deployment/payments, replicas: 2}
debrief: >
  port is what clients dial, and targetPort is where the pod listens. Kubernetes never checks a numeric
  targetPort against the container. Naming the container's port and using that name keeps the two
  together.
commands:
  - kubectl -n $LAB_NAMESPACE get endpointslices
  - kubectl -n $LAB_NAMESPACE describe service payments
  - kubectl -n $LAB_NAMESPACE logs -l app=payments
