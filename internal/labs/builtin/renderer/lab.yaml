version: 1
title: Pending since the maintenance window
level: medium
practiceOnly: it cordons a node
briefing: >
  Only worker-3 has the hardware that the renderer needs. That machine was serviced this morning and is
  healthy again, but the renderer's second pod is Pending. Get both pods ready on it.
hints:
  - Which nodes may the pod use, and what does the scheduler say of them?
  - Look at the STATUS of the nodes.
  - worker-3 is still cordoned. Uncordon it.
causes: [node-cordoned]
diagnosis:
  - line: 'were unschedulable|Unschedulable:\s+true|node\.kubernetes\.io/unschedulable'
    cause: The only node that fits is cordoned
    not:
      - cause: worker-3 has not come back from its service
        why: It is Ready, and runs the renderer's other pod.
      - cause: worker-3 has no room for a second pod
        why: 'The scheduler would say "Insufficient". It calls the node unschedulable.'
      - cause: No node has the label that it asks for
        why: worker-3 has it. The other nodes are meant not to match.
check:
  - {running: Deployment/renderer, replicas: 2}
debrief: >
  Draining a node cordons it, and nothing uncordons it afterwards. Pods that are already there keep
  running, so a forgotten cordon shows only when the next one is due.
commands:
  - kubectl -n $LAB_NAMESPACE describe pods -l app=renderer
  - kubectl get nodes
