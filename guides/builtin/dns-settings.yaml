version: 1
id: dns-settings
title: It does not use the cluster's DNS
kinds: [Deployment, StatefulSet, DaemonSet]
ask: "Does it bypass the cluster's DNS?"
when: {probe: dns-bypassed}
steps:
  - {yes: {cause: pod-dns-misconfigured}}
