version: 1
id: node
title: A node is unwell
kinds: [Node]
symptoms: [NotReady, Kubelet stopped posting node status, DiskPressure, MemoryPressure, PLEG is not healthy, cni plugin not initialized]
ask: "Is the node unwell?"
when: {probe: node-troubled}
steps:
  - {ask: "Which runtime does it have?", hidden: true, optional: true, probe: runtime-service}
  - {ask: "Is it silent, not ready or under strain?", probe: node-troubled, cases: {silent: {step: silent}, condition: {step: pressure}}}
  - ask: "Does the kubelet say why?"
    probe: message-says
    topic: node
    cases:
      runtime: {cause: runtime-down}
      starting: {cause: runtime-down, confidence: likely}
      network: {step: agent}
      cgroup-driver: {cause: cgroup-driver-mismatch}
    yes: {cause: node-problem}
    no: {cause: node-problem}
  - {id: silent, ask: "Did a load balancer take its address?", probe: node-address-taken, yes: {follow: true}}
  - {ask: "Had its certificate expired?", optional: true, probe: event, pattern: 'x509: certificate has expired', yes: {cause: certificate-expired, confidence: likely}}
  - {ask: "Did its runtime fail first?", optional: true, probe: runtime-failed-first, yes: {cause: runtime-down}, no: {cause: kubelet-silent}}
  - {id: pressure, ask: "Is it short of disk?", probe: node-reports, name: DiskPressure, yes: {cause: node-disk-pressure, also: true}}
  - {ask: "Is it short of memory?", probe: node-reports, name: MemoryPressure, yes: {cause: node-memory-pressure, also: true}}
  - {ask: "Is it short of process ids?", probe: node-reports, name: PIDPressure, yes: {cause: node-pid-pressure, also: true}}
  - {ask: "Does an agent report a problem?", probe: node-reports, name: other, yes: {cause: node-problem, also: true}}
  - {ask: "Is its network unavailable?", probe: node-reports, name: NetworkUnavailable, no: {stop: true}}
  - {id: agent, ask: "Is the network agent failing?", optional: true, probe: cni-agent, is: [failing, unplaced], yes: {follow: true}}
  - ask: "Should an operator set up the network?"
    minor: true
    probe: network-operator
    cases: {idle: {cause: cni-not-ready/operator-idle}, ailing: {follow: true}}
  - {ask: "Is its network agent ready?", minor: true, optional: true, probe: cni-agent, is: [ready], yes: {cause: cni-not-ready/installed}}
  - {yes: {cause: cni-not-ready}}
causes:
  kubelet-silent:
    title: The kubelet has gone silent
    summary: "$name has stopped reporting: its kubelet, its host or its network is down"
    explain: The control plane hears nothing from the node. Its pods may still be running. After five minutes they are evicted, and stay Terminating until it returns.
    subject: node
    confidence: confirmed
    fold: 3
    next:
      - "If $node answers: `systemctl status kubelet`, `journalctl -u kubelet --since -15m`. Look for an expired certificate, swap, or a full disk."
      - "If it does not, check the machine from its console."
    fixes: &evacuate [{id: cordon}, {id: drain}]

  runtime-down:
    title: The container runtime is down
    summary: "the container runtime on $name is down or hung"
    explain: The kubelet is alive, but cannot list or start containers. Those that were running may go on, unwatched.
    subject: node
    confidence: confirmed
    fold: 3
    next:
      - "On $node: `systemctl status containerd crio`, `crictl info`"
      - "Restart the runtime; running containers survive that: `systemctl restart $runtimeService`"
    fixes: *evacuate

  cni-not-ready:
    title: The pod network is not ready
    summary: "$name has no working network plugin, so pods cannot start there"
    explain: A node is ready only once a CNI plugin has put its configuration in /etc/cni/net.d. A new kubeadm cluster has none until you install one.
    subject: node
    confidence: confirmed
    fold: 2
    next:
      - "See whether a plugin is installed: `$kubectlAll get daemonsets -A`"
      - "On $node: `ls /etc/cni/net.d /opt/cni/bin`"
  cni-not-ready/installed:
    summary: "$name has no working pod network, though its network agent $agent is ready"
    explain: The plugin's agent runs, but the runtime has not taken up its configuration. It may look in other folders than those that the agent writes to, or may not have noticed the file.
    confidence: confirmed
    next:
      - "On $node, compare the folders in `crictl info` with those that the agent writes to: `$kubectlAll -n $agentNamespace describe pod $agentPod`"
      - "If the configuration is in the right folder, have the runtime read it again: `systemctl restart $runtimeService`"
      - "Read the agent's log: `$kubectlAll -n $agentNamespace logs $agentPod --all-containers`"
  cni-not-ready/operator-idle:
    summary: "the cluster has no pod network: $name runs, but has no $lacks to act on"
    explain: This operator installs the network plugin only once a custom resource tells it how. Until then it waits, and looks well.
    subject: suspect
    confidence: confirmed
    details: {resource: $lacksResource}
    next:
      - "Apply the $lacks that comes with its release, often in custom-resources.yaml. First set its pool to the cluster's pod range."
      - "Then watch it come up: `$kubectlAll get $lacksResource`"

  node-disk-pressure:
    title: The node is short of disk
    summary: "$name is short of disk, so it evicts pods and takes no new ones"
    explain: Below its threshold of free space or inodes, the kubelet deletes unused images, then evicts pods. Tolerating the taint does not help.
    subject: node
    confidence: confirmed
    fold: 3
    next:
      - "On $node: `df -h /var/lib/kubelet /var/lib/containerd`, `du -xsh /var/log /var/lib/*`, `crictl rmi --prune`"
    fixes: *evacuate

  node-memory-pressure:
    title: The node is short of memory
    summary: "$name is short of memory, so it evicts pods"
    explain: Pods that use more than they requested are evicted first. Requests that match real use prevent it.
    subject: node
    confidence: confirmed
    fold: 3
    next: ["Find the largest: `$kubectlAll top pods -A --sort-by=memory`"]
    fixes: *evacuate

  node-pid-pressure:
    title: The node is short of process ids
    summary: "$name is running out of process ids"
    explain: Something there leaks processes or threads. The kubelet's podPidsLimit keeps one pod from taking them all.
    subject: node
    confidence: confirmed
    fold: 3
    next: ["On $node, find who has most threads: `ps -eo nlwp,pid,cmd --sort=-nlwp | head`"]
    fixes: *evacuate

  node-problem:
    title: The node reports a problem
    summary: "$name reports $condition=$status: $message"
    explain: The kubelet, or an agent such as node-problem-detector, has found a fault in the host.
    subject: node
    confidence: confirmed
    fold: 3
    details: {condition: $condition}
    next: ["On $node, read the kernel's and the kubelet's logs: `journalctl -k -u kubelet --since -1h`"]
    fixes: *evacuate
  node-problem/shared:
    title: Pods fail on this node alone
    summary: "$app and $others fail on $name, and nowhere else"
    explain: Unrelated workloads fail on this node while the same revisions are well on others, though it reports no problem itself.
    confidence: possible
