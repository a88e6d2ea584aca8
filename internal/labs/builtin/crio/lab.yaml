version: 1
title: Nothing turns ready on the new node
level: hard
practiceOnly: it breaks a node's container runtime
briefing: >
  Finance brought a machine of their own, debian-1, and their two workloads must run on it. Both start
  and log nothing wrong, but neither turns ready, and neither is ever restarted. Run by hand, the
  probes' command works. Someone suspects the CNI. You have a shell on that machine. Get both ready.
hints:
  - Read the events word by word. Did the probes fail, or did they error?
  - >-
    What do these probes have in common that those of calico-node, on the same node, do not? Look at the
    runtime.
  - >-
    Ask the machine for `conmon --version`. Releases 2.0.23 to 2.0.26 lose the result of every exec, and
    Debian 11 has no newer one: install a later package.
causes: [exec-probe-runtime-error]
diagnosis:
  - line: 'probe errored'
    cause: The runtime loses the result of each exec probe
    not:
      - cause: The network plugin drops the probes
        why: An exec probe runs inside the container, and uses no network.
      - cause: The probes' command fails
        why: 'A command that fails gives "probe failed", and a restart. These probes give no result at all.'
      - cause: The probes are not given time to finish
        why: 'That gives "timed out". These end at once, with an error from the runtime.'
check:
  - {running: finance/Deployment/ledger, replicas: 1, keeps: [readinessProbe]}
  - {running: finance/Deployment/invoices, replicas: 1, keeps: [readinessProbe]}
debrief: >
  A probe that errors has no result, so the kubelet keeps the old state: never ready, and never
  restarted either. Only exec probes pass through conmon, which closed its pipe before CRI-O had read
  the answer. The network plays no part. The cure is conmon 2.0.27 or later on the host; a network probe
  is a stopgap.
commands:
  - kubectl -n finance get events --field-selector reason=Unhealthy
  - kubectl get nodes -o wide
