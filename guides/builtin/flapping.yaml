version: 1
id: flapping
title: A pod's readiness comes and goes
kinds: [Pod]
symptoms: [flapping, intermittent 503, endpoints keep changing]
ask: "Does the pod's readiness come and go?"
when: {probe: pod-flaps}
steps:
  - {ask: "Is its node down?", minor: true, optional: true, probe: node-down, yes: {follow: true}}
  - {ask: "Does an event say how its probe fails?", optional: true, probe: probe-fails}
  - {ask: "Does its CPU limit hold it back?", probe: cpu-throttled, yes: {cause: cpu-throttled}}
  - {ask: "Does the probe run out of time?", hidden: true, probe: probe-times-out}
  - {yes: {cause: readiness-flapping}}
causes:
  readiness-flapping:
    title: Its readiness comes and goes
    summary: "$name keeps leaving and rejoining its Service[[: $output]]"
    explain: Its readiness probe fails for a while, then passes again. Each time its Service loses the pod, so callers see errors now and then while the pod mostly looks well.
    confidence: likely
    details: {container: $container, probe: $probe}
    next:
      - "See what it logs when the probe fails: `$kubectl logs $pod -c $container --timestamps`"
      - "If the probe also tests something that it calls, all replicas leave together. Have it test only the pod itself."
      - "If the bouts are harmless, raise the probe's failureThreshold: `$kubectl edit $workload`"
    fixes:
      - {id: set-probe-timing, needs: [timeout]}
