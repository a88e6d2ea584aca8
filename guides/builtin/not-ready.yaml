version: 1
id: not-ready
title: A pod runs, but is not ready
kinds: [Pod]
symptoms: [Readiness probe failed, Startup probe failed, containers with unready status]
ask: "Is the pod running, but not ready?"
when: {probe: pod-unready}
steps:
  - {ask: "Is its node down?", optional: true, probe: node-down, yes: {follow: true}}
  - {ask: "Does it hold up its own replacement?", minor: true, probe: holds-up-rollout, yes: {cause: rollout-deadlock/stateful}}
  - {ask: "Is this pod one of the cluster's own, such as DNS?", minor: true, probe: component, is: [kube-proxy, scheduler, control-plane], yes: {guide: system-pod}}
  - {ask: "Did it begin with an edit of its settings?", minor: true, probe: follows-edit, yes: {guide: config-change}}
  - {ask: "Does a probe keep it unready?", probe: held-by-probe, yes: {guide: probe-failure}}
  - {yes: {cause: unexplained}}

causes:
  unexplained:
    title: Unhealthy, for no known reason
    fallback: true
    summary: "$name is unhealthy, and no guide explains why[[: $message]]"
    explain: The symptom is real, but it matches no known cause. The evidence shows what was seen.
    confidence: possible
    next:
      - "Read its state and events: `$kubectl describe $objectResource $object`"
      - "Read the kubelet's log on $node: `journalctl -u kubelet --since -15m`"
    fixes: [{id: roll-back, needs: [revision]}]
