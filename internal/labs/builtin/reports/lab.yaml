version: 1
title: A pod stays Pending on an idle cluster
level: easy
briefing: >
  The reports Deployment was given a modest CPU request, or so its author says. Its pod has been Pending
  since, though the nodes are nearly idle. Get it running.
hints:
  - A Pending pod has no node yet. Read the scheduler's event.
  - The scheduler counts requests, not use. How much does this pod ask for, and in what unit?
  - It asks for 250 CPUs; 250m was meant. Lower the request.
causes: [insufficient-resources]
diagnosis:
  - line: 'Insufficient cpu|cpu:\s+"?250"?$'
    cause: It asks for more CPU than any node has
    not:
      - cause: Other pods use up the nodes' CPU
        why: The nodes are nearly idle, and the scheduler counts requests, not use. No empty node would do either.
      - cause: A quota limits the namespace's CPU
        why: A quota refuses a pod's creation. This pod exists, and waits for a node.
      - cause: Taints keep it off every node
        why: Only the server is tainted. The workers are refused for CPU.
check:
  - {running: Deployment/reports, replicas: 1}
debrief: >
  A bare number is whole CPUs, and m is thousandths. The scheduler sets each pod's request aside on a
  node whether it is used or not, so an idle cluster can still be full.
commands:
  - kubectl -n $LAB_NAMESPACE describe pods -l app=reports
  - kubectl describe nodes
