version: 1
title: Running, but never ready
level: easy
briefing: >
  The catalog's new pod runs and its log looks normal, but it stays at 0/1 and the rollout waits for it.
  Finish the rollout, and keep a readiness probe.
hints:
  - Who decides that a pod is ready? Read the pod's events.
  - >-
    "Connection refused" means that nothing listens there. Where does the log say that it listens?
  - The probe asks port 80, and the program listens on 8080. Change the probe.
causes: [probe-wrong-port]
diagnosis:
  - line: 'probe failed.*refused|Readiness:\s+http-get http://:80/|^\s+port: 80$'
    cause: The probe asks a port that nothing listens on
    not:
      - cause: The probe asks for a path that is not served
        why: A wrong path gets an answer, 404. This connection is refused.
      - cause: The program is still starting
        why: Its log says that it is listening, and that was minutes ago.
      - cause: The Service's selector misses the pod
        why: The kubelet probes the pod directly. A Service plays no part in readiness.
check:
  - {running: Deployment/catalog, replicas: 2, keeps: [readinessProbe]}
debrief: >
  A failing readiness probe restarts nothing: it only keeps the pod out of its Services, and holds up a
  rollout. A refused connection points at the port, a 404 at the path. A probe that names the
  container's port cannot drift from it.
commands:
  - kubectl -n $LAB_NAMESPACE get pods -l app=catalog
  - kubectl -n $LAB_NAMESPACE get events --field-selector reason=Unhealthy
  - kubectl -n $LAB_NAMESPACE logs -l app=catalog
