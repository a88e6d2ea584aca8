version: 1
id: terminating
title: A pod is stuck terminating
kinds: [Pod]
symptoms: [Terminating, FailedKillPod, KillPodSandboxError, "error getting ClusterInformation: connection is unauthorized"]
ask: "Is the pod stuck terminating?"
when: {probe: pod-terminating}
steps:
  - {ask: "Is its node lost?", optional: true, probe: node-lost, cases: {blocking: {cause: terminating-on-lost-node}, replaced: {step: node}}}
  - {ask: "Does its teardown fail?", optional: true, probe: teardown-fails, cases: {retrying: {stop: true}}, no: {step: finalizer}}
  - {ask: "Is it the network's teardown that fails?", probe: message-says, topic: teardown, no: {step: finalizer}}
  - {ask: "Is the network agent Pending for lack of room?", probe: cni-deadlock, yes: {cause: cni-teardown-deadlock}}
  - {ask: "Is the network agent failing?", probe: cni-agent, is: [failing, unplaced], yes: {follow: true}}
  - {ask: "Is it the plugin's token, or something else?", probe: message-says, topic: teardown, cases: {network: {cause: cni-teardown-failed}}}
  - {ask: "Is the network agent ready?", probe: cni-agent, is: [ready], yes: {cause: cni-credentials-stale}, no: {cause: cni-teardown-failed}}
  - {id: node, ask: "Does the node show why it is down?", probe: node-lost, yes: {follow: true}}
  - {yes: {cause: terminating-on-lost-node}}
  - {id: finalizer, ask: "Does a finalizer hold it?", probe: finalizer-holds, yes: {cause: finalizer-stuck}, no: {cause: unexplained/terminating}}
causes:
  cni-teardown-deadlock:
    title: A deadlock keeps it off its node
    summary: "$name has no room on $node, and the pods that must make room cannot stop without it"
    explain: The agent's pod was replaced by one that asks for more CPU, so other pods were evicted. Tearing down their network needs the agent's token, which died with the old pod. Restarting the agent or the kubelet changes nothing.
    subject: suspect
    severity: critical
    confidence: confirmed
    details: {node: $node}
    next:
      - "Lowering the request is the cure. A force delete frees this node only, and the rollout may then deadlock the next."
      - "Watch the agents: `$kubectl get pods -o wide --watch`"
    fixes: [{id: lower-cni-request}, {id: force-delete}]

  cni-teardown-failed:
    title: The network cannot tear pods down
    summary: "the network plugin on $name fails to tear pods down, so they stay Terminating"
    explain: The containers have stopped, but the kubelet keeps a pod until its network is gone. A force delete clears the pod and may leak its address.
    subject: node
    confidence: likely
    fold: 3
    next:
      - "The evidence has the plugin's error. On $node, check /etc/cni/net.d for a stale or doubled configuration, and read `journalctl -u kubelet --since -15m`"
    fixes: [{id: force-delete}]

  terminating-on-lost-node:
    title: Pods cannot end on a lost node
    summary: "$object is stuck Terminating on $name, which is lost"
    explain: Only the kubelet can confirm that a pod has stopped. Until then a StatefulSet makes no replacement, and volumes stay attached. The pod may still be running.
    subject: node
    severity: critical
    confidence: confirmed
    absorbs: [kubelet-silent, runtime-down]
    fold: 3
    next:
      - "First make sure that $node is really off. Two copies of a StatefulSet pod can corrupt its data."
      - "Once it is, release all its pods and volumes: `$kubectlAll taint node $node node.kubernetes.io/out-of-service=nodeshutdown:NoExecute`"
    fixes: [{id: force-delete}]

  unexplained/terminating:
    title: Stuck Terminating, reason unknown
    summary: "$object is stuck Terminating, and no guide explains why[[: $message]]"
    fixes: [{id: force-delete}]
