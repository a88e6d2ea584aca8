version: 1
title: The operator never starts
level: hard
practiceOnly: it needs tainted nodes and RKE2
briefing: >
  This RKE2 cluster is moving to Cilium. Its operator is meant to run on the server node, but has been
  Pending since the chart was installed. The server's taints are there on purpose. Get the operator
  running, in a way that the next run of the chart will not undo.
hints:
  - Which nodes does its node selector allow, and why does that one refuse it?
  - Lay the node's taints beside the pod's tolerations. Mind each taint's effect.
  - >-
    It does not tolerate node-role.kubernetes.io/etcd. Add that to operator.tolerations in a
    HelmChartConfig named rke2-cilium, and repeat the entries that it has.
causes: [untolerated-taint]
diagnosis:
  - line: 'untolerated taint'
    cause: It does not tolerate a taint of its node
    not:
      - cause: The server node has no room for it
        why: 'The scheduler would say "Insufficient". It names a taint.'
      - cause: The server node is not ready
        why: The node is Ready. Its taints were put there on purpose.
      - cause: Its host port is taken
        why: The scheduler would say that no node has free ports. It names a taint.
check:
  - {running: kube-system/Deployment/cilium-operator, replicas: 1}
debrief: >
  The charts for Cilium 1.18.0 and 1.18.1 tolerate a short list of taints, and RKE2's etcd taint is not
  on it. On RKE2 a chart's values belong in a HelmChartConfig; an edit of the Deployment lasts only
  until the chart runs again. Helm replaces a list and never merges one, so the new list must hold the
  old entries too.
commands:
  - kubectl -n kube-system describe pods -l name=cilium-operator
  - kubectl describe node server-1
  - kubectl -n kube-system get helmchart rke2-cilium -o yaml
