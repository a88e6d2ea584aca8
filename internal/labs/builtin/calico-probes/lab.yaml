version: 1
title: The network agent turns unready on one node
level: medium
practiceOnly: it changes the CNI
briefing: >
  A new release of your installer changed how calico-node is probed. Since then its rollout has stopped
  at the first node, where the pod runs but never turns ready. Pods on that node still reach each other.
  Finish the rollout, and keep the readiness probe.
hints:
  - Read the pod's events. Did the probe get a bad answer, or none?
  - How long may a probe take when its timeoutSeconds is left out?
  - >-
    The health check needs 2 seconds and gets 1. Raise the readiness probe's timeoutSeconds on the
    DaemonSet.
causes: [probe-timeout]
diagnosis:
  - line: 'timed out|timeout=1s.*calico-node|calico-node.*timeout=1s'
    cause: The probe is not given time to finish
    not:
      - cause: Calico has lost its BGP sessions
        why: Then the check would answer, and say that BIRD is not ready. Here it never gets to answer.
      - cause: The probe's program is not in the image
        why: 'That fails at once, with "executable file not found".'
      - cause: The container runtime loses the probe's result
        why: 'That shows as "probe errored" with an rpc error, and for every exec probe on the node.'
check:
  - {running: kube-system/DaemonSet/calico-node, keeps: [readinessProbe]}
debrief: >
  timeoutSeconds defaults to 1, and since Kubernetes 1.20 it binds exec probes too. Before 1.23 the
  event said only "Readiness probe failed:" with nothing after the colon, which sent many people looking
  for a network fault.
commands:
  - kubectl -n kube-system get pods -l k8s-app=calico-node -o wide
  - kubectl -n kube-system get events --field-selector reason=Unhealthy
  - kubectl -n kube-system describe daemonset calico-node
