version: 1
title: The probe gets an answer, and still fails
level: medium
briefing: >
  The platform team standardised the health checks. Now the new profiles pod never turns ready, though
  it accepts connections. Finish the rollout, and keep a readiness probe.
hints:
  - What exactly does the probe get back?
  - A 404 means that the port is right. What did the previous revision ask for?
  - The program serves /healthz, not /health. Change the path, or roll back.
causes: [probe-wrong-path]
diagnosis:
  - line: 'statuscode: 404|Readiness:.*/health\s|path: /health$'
    cause: The probe asks for a path that is not served
    not:
      - cause: The probe asks a port that nothing listens on
        why: Then the connection would be refused. The program answers, with 404.
      - cause: The program reports that it is unhealthy
        why: A program says that with 500 or 503. A 404 means that it has no such page.
      - cause: The probe is not given time to finish
        why: The answer comes at once.
check:
  - {running: Deployment/profiles, replicas: 2, keeps: [readinessProbe]}
debrief: >
  An HTTP probe passes on any status from 200 to 399. A 404 proves that the program is up and the path
  is wrong; a 500 or 503 would be the program's own verdict, and no change to the probe would be honest
  then.
commands:
  - kubectl -n $LAB_NAMESPACE get events --field-selector reason=Unhealthy
  - kubectl -n $LAB_NAMESPACE rollout history deployment/profiles --revision 1
