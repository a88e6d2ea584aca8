version: 1
title: Restarted just before it is ready
level: medium
briefing: >
  The recommender takes a while to load its model, and always has. Since it got a liveness probe, it has
  never once become ready. Get it ready, and keep the liveness probe.
hints:
  - The program does not exit by itself. Who ends it?
  - How long does each run last, and how long does the log say that it needs?
  - It needs 15 seconds and gets about 6. Add a startup probe, or delay the liveness probe.
causes: [liveness-too-early]
diagnosis:
  - line: 'failed liveness probe|Liveness probe failed|^\s+Liveness:'
    cause: The liveness probe kills it before it has started
    not:
      - cause: It is killed for memory while it loads
        why: Exit code 137 only means SIGKILL. The reason would read OOMKilled, and the events name the probe.
      - cause: The liveness probe asks the wrong port
        why: The port is the one that it opens once it has loaded. It is never left to get that far.
      - cause: It crashes on a damaged model
        why: Its log has no error. It is stopped from outside.
check:
  - {running: Deployment/recommender, replicas: 1, keeps: [livenessProbe]}
debrief: >
  A liveness probe starts counting when the container starts, and kills a slow starter at the same age
  each time. A startup probe holds the other probes back until it first passes, so a slow start is
  allowed and a later hang is still caught quickly.
commands:
  - kubectl -n $LAB_NAMESPACE get events --field-selector reason=Killing
  - kubectl -n $LAB_NAMESPACE logs -l app=recommender --previous
  - kubectl -n $LAB_NAMESPACE describe pods -l app=recommender
