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
diagnosis:
  - line: 'didn''t match Pod''s node affinity/selector|example\.com/disk(=|: )nvme'
    cause: No node has the label that it asks for
    not:
      - cause: Taints keep it off every node
        why: Only the server is tainted. The workers are refused for their labels.
      - cause: No node has room for it
        why: 'The scheduler would say "Insufficient cpu" or "Insufficient memory".'
      - cause: It waits for a volume
        why: It has no claim. A disk is named only in a label that it selects.
check:
  - {running: Deployment/indexer, replicas: 2}
debrief: >
  A nodeSelector is a demand, and the scheduler waits for ever for a node that meets it. Its event does
  not name the label, so compare by hand. For a mere wish, use preferred node affinity.
commands:
  - kubectl -n $LAB_NAMESPACE describe pods -l app=indexer
  - kubectl get nodes --show-labels
