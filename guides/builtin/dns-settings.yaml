version: 1
id: dns-settings
title: It does not use the cluster's DNS
kinds: [Deployment, StatefulSet, DaemonSet]
when: {probe: dns-bypassed}
steps:
  - {yes: {cause: pod-dns-misconfigured}}
