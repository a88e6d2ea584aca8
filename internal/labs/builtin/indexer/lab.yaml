version: 1
title: No node is good enough
level: medium
briefing: >
  The indexer's manifest was copied from another cluster, and here its pods stay Pending. It runs well
  on any node. Get both pods ready.
hints:
  - >-
    Read the scheduler's event: which rule do the nodes fail?
  - Compare what the pod demands with the nodes' labels.
  - No node has the label example.com/disk=nvme. Remove the nodeSelector.
causes: [node-selector-mismatch]
check:
  - {running: Deployment/indexer, replicas: 2}
debrief: >
  A nodeSelector is a demand, and the scheduler waits for ever for a node that meets it. Its event does
  not name the label, so compare by hand. For a mere wish, use preferred node affinity.
commands:
  - kubectl -n $LAB_NAMESPACE describe pods -l app=indexer
  - kubectl get nodes --show-labels
