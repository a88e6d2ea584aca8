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
check:
  - {running: Deployment/renderer, replicas: 2}
debrief: >
  Draining a node cordons it, and nothing uncordons it afterwards. Pods that are already there keep
  running, so a forgotten cordon shows only when the next one is due.
commands:
  - kubectl -n $LAB_NAMESPACE describe pods -l app=renderer
  - kubectl get nodes
