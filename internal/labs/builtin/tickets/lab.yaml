version: 1
title: One page answers 503
level: hard
practiceOnly: it needs an ingress class
briefing: >
  https://tickets.example.com/book answers 503, while the rest of the site works. Every pod is ready, and none has restarted.
  Follow the request from the outside in: press : and type that URL to see its path. Make booking work again.
hints:
  - Which Service does the Ingress send /book to, and what do the pods behind it log?
  - They are refused by another Service, though its pod is ready. Compare that Service's ports with the pod's.
  - Service seats sends to port 9090, and its pod listens on 8080.
causes: [service-port-mismatch]
diagnosis:
  - line: 'TargetPort:\s+9090|Endpoints:.*:9090'
    cause: Service seats sends to a port that nothing listens on
    not:
      - cause: The Ingress sends /book to the wrong Service
        why: The requests reach booking, which logs each of them.
      - cause: booking calls a name that does not resolve
        why: 'That gives "no such host". The name resolves, and the connection is refused.'
      - cause: The seats pod is down
        why: It is ready, and has never restarted.
check:
  - {serving: Service/booking, port: 80, from: Deployment/booking}
  - {serving: Service/seats, port: 80, from: Deployment/seats, text: What booking needs answers it}
debrief: >
  Ready only means that a probe passes. The 503 came from booking, which was passing on a refusal from one hop further in. Follow a
  request hop by hop, and do not stop at the first error: stop at the first hop that fails by itself.
commands:
  - podmend trace https://tickets.example.com/book
  - kubectl -n $LAB_NAMESPACE logs -l app=booking
  - kubectl -n $LAB_NAMESPACE describe service seats
