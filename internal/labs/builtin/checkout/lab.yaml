version: 1
title: Healthy pods, and a Service that refuses
level: medium
briefing: >
  Every checkout pod is ready, yet connections to the checkout Service are refused. Make port 80 of the
  Service reach them again.
hints:
  - Which pods stand behind the Service? Look at its EndpointSlices.
  - A Service finds pods by label. Compare its selector with the pods' labels.
  - The selector says app=check-out, and the pods have app=checkout.
causes: [service-selector-mismatch]
diagnosis:
  - line: 'check-out'
    cause: The Service selects a label that no pod has
    not:
      - cause: The Service sends to the wrong port
        why: With a wrong port the Service would still list the pods as endpoints. It lists none.
      - cause: The pods are not ready
        why: Both pods are ready. They are not selected.
      - cause: kube-proxy has no rules for the Service
        why: kube-proxy can only route to endpoints, and the Service has none.
check:
  - {serving: Service/checkout, port: 80, from: Deployment/checkout}
  - {running: Deployment/checkout, replicas: 2}
debrief: >
  Nothing ties a Service to a Deployment but labels, and a selector that matches nothing is no error. No
  event tells of it; the empty EndpointSlice is the only sign.
commands:
  - kubectl -n $LAB_NAMESPACE get endpointslices
  - kubectl -n $LAB_NAMESPACE get service checkout -o wide
  - kubectl -n $LAB_NAMESPACE get pods --show-labels
