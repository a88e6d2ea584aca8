version: 1
title: A pod has been Terminating since the upgrade
level: hard
practiceOnly: it changes the CNI
briefing: >
  After an upgrade, one of the four rounds pods is stuck in Terminating and its replacement is Pending.
  The network agent on that node is Pending too. A colleague suggests force deleting the stuck pod. Get
  rounds back to four pods and calico-node running everywhere.
hints:
  - >-
    Two things wait for each other. Read the events of the Terminating pod, then those of the Pending
    calico-node.
  - >-
    Force deleting frees one node, and then the rollout reaches the next. Why does calico-node no longer
    fit?
  - >-
    Its CPU request went from 100m to 400m. An autoscaler sets it: lower base and max in ConfigMap
    calico-node-vertical-autoscaler.
causes: [cni-teardown-deadlock]
diagnosis:
  - line: 'Insufficient cpu'
    cause: The network agent no longer fits on its node
    not:
      - cause: The stuck pod has a finalizer
        why: It has none. Its teardown fails, because the network agent on its node is not running.
      - cause: The node has stopped reporting
        why: The node is Ready, and its kubelet keeps trying to stop the pod.
      - cause: A taint keeps the network agent off the node
        why: calico-node tolerates every taint. The scheduler names CPU.
check:
  - {running: kube-system/DaemonSet/calico-node}
  - {running: games/Deployment/rounds, replicas: 4}
debrief: >
  The larger calico-node had to preempt a pod. Tearing down that pod's network takes the token of a
  running calico-node, and the old one was already gone, so the victim kept its CPU and the agent stayed
  Pending. Force deleting is relief for one node. The cure is a request that fits, set where the
  autoscaler will not undo it.
commands:
  - kubectl get pods -A -o wide
  - kubectl -n games get events --field-selector reason=FailedKillPod
  - kubectl -n kube-system rollout history daemonset/calico-node
  - kubectl -n kube-system get configmap calico-node-vertical-autoscaler -o yaml
