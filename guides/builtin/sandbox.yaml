version: 1
id: sandbox
title: A pod cannot get its sandbox
kinds: [Pod]
symptoms: [FailedCreatePodSandBox, Failed to create pod sandbox, NetworkNotReady]
steps:
  - {ask: "Which runtime does its node have?", hidden: true, optional: true, probe: runtime-service}
  - ask: "Does the error say why?"
    probe: message-says
    topic: sandbox
    cases:
      pause-image: {cause: runtime-down/sandbox}
      handler: {cause: sandbox-failed/handler}
      disk-full: {cause: sandbox-failed/disk}
      range-full: {cause: pod-ips-exhausted}
      pool-full: {cause: pod-ips-exhausted/pool}
      cgroup-driver: {cause: cgroup-driver-mismatch}
      runtime: {cause: runtime-down, confidence: likely}
      bridge: {cause: cni-not-ready/bridge}
    yes: {step: network}
  - {ask: "Does the kubelet say anything?", probe: reason-given, yes: {cause: sandbox-failed}, no: {cause: unexplained}}

  - {id: network, ask: "Is the network agent just coming up?", minor: true, probe: agent-coming-up, yes: {stop: true}}
  - {ask: "Is the network agent failing?", optional: true, probe: cni-agent, is: [failing, unplaced], yes: {follow: true}}
  - ask: "Is the plugin's token refused?"
    probe: message-says
    topic: sandbox
    cases:
      token: {step: token}
      certificate: {cause: certificate-expired, confidence: likely}
  - {id: plugin, ask: "Does the network plugin say why?", probe: reason-given, yes: {cause: cni-not-ready/pod}, no: {cause: unexplained}}
  - {id: token, ask: "Is the network agent ready?", optional: true, probe: cni-agent, is: [ready], no: {step: plugin}}
  - {ask: "Is it Calico?", hidden: true, probe: fact, name: agent, pattern: calico|canal, yes: {cause: cni-credentials-stale/calico}, no: {cause: cni-credentials-stale}}

causes:
  pod-ips-exhausted:
    title: The node has no pod address left
    summary: "$name has no address left to give its pods"
    explain: Each node hands out addresses from its own range. It is either too small, or full of leases for pods that are long gone.
    confidence: likely
    subject: node
    fold: 3
    next:
      - "Count the pods that need one: `$kubectlAll get pods -A -o wide --field-selector spec.nodeName=$node`"
      - "If they are far fewer than the range, remove the stale leases in /var/lib/cni/networks on $node."
    fixes: [{id: cordon}]
  pod-ips-exhausted/pool:
    summary: "the network plugin gets no address for the pods on $name: the subnet or pool that it draws on has none to give"
    explain: This plugin takes addresses from a subnet or pool as pods need them. That is used up, or the node holds as many as it can.
    confidence: likely
    next:
      - $remedy
      - "Count the pods that hold one: `$kubectlAll get pods -A -o wide --field-selector spec.nodeName=$node`"

  cgroup-driver-mismatch:
    title: The cgroup drivers differ
    summary: "the kubelet and the runtime on $name disagree on the cgroup driver"
    explain: Both must use systemd, or both cgroupfs. Otherwise sandboxes fail, or are rebuilt every few minutes with all their containers.
    confidence: likely
    subject: node
    fold: 3
    next:
      - "On $node, compare `grep cgroupDriver /var/lib/kubelet/config.yaml` with `containerd config dump | grep SystemdCgroup`"
      - "Set both to systemd, then restart the runtime and the kubelet[[: `systemctl restart $runtimeService kubelet`]]"
    fixes: [{id: cordon}]

  cni-credentials-stale:
    title: The network plugin's token is stale
    summary: "the API refuses the network plugin on $node, though $name is ready: its token is stale"
    explain: The plugin on the host calls the API with a token that the agent pod wrote for it. Once that expires, pods there can neither start nor stop. A new agent pod writes a new one.
    confidence: likely
    subject: suspect
    severity: critical
    next: ["If it comes back, upgrade the plugin to a release that renews its token."]
    fixes: [{id: recreate-pod}]
  cni-credentials-stale/calico:
    confidence: likely
    next: ["If it comes back, upgrade the plugin, and check that CALICO_MANAGE_CNI is not false."]

  cni-not-ready/pod:
    summary: "the network plugin on $name cannot set up pods[[: $said]]"
    explain: The runtime calls the network plugin for each new pod, and the plugin fails. This is its own reason.
    confidence: likely
    next:
      - $remedy
      - "Read the log of the node's network agent: `$kubectlAll -n $agentNamespace logs $agentPod --all-containers`"
      - "On $node, look for what an earlier plugin left behind, since the first file by name counts: `ls /etc/cni/net.d /opt/cni/bin`"
  cni-not-ready/bridge:
    summary: "the bridge on $name still has the address of an earlier pod range"
    explain: The bridge outlives a reset of the node, and the plugin will not change its address.
    confidence: likely
    next: ["On $node, delete the bridge that the evidence names, such as `ip link delete cni0`. The plugin makes it anew."]
  runtime-down/sandbox:
    title: The runtime lacks its pause image
    summary: "the runtime on $name cannot pull its sandbox (pause) image, so no pod can start"
    confidence: likely
    next: ["On $node, check sandbox_image in `containerd config dump`, and that the node reaches that registry and may pull from it."]

  sandbox-failed:
    title: Its sandbox cannot be made
    fallback: true
    stage: true
    summary: "$name gets no sandbox on $node: $said"
    explain: Before any container, the runtime makes the pod's cgroup, namespaces and network. This is its own reason for failing.
    confidence: likely
    details: {message: $said}
    next:
      - "Read the whole error: `$kubectl describe pod $pod`"
      - "On $node, read the runtime's log: `journalctl -u containerd -u crio --since -15m`"
    fixes: [{id: roll-back, needs: [revision]}]
  sandbox-failed/handler:
    summary: "the runtime on $node has no handler $handler, which the RuntimeClass of $name names"
    explain: A RuntimeClass only names a handler. Each node that may run the pod must have it installed, and configured in its runtime.
    confidence: likely
    details: {handler: $handler, message: $message}
    next:
      - "On $node, see the runtimes that are configured: `crictl info`"
      - "Add $handler there, or give the RuntimeClass a scheduling.nodeSelector for the nodes that have it."
  sandbox-failed/disk:
    summary: "$name cannot make sandboxes: no space left on device"
    explain: The disk that holds the runtime's state is out of space or inodes. The kubelet may be watching another one, and report no pressure.
    confidence: likely
    subject: node
    fold: 3
    details: {message: $message}
    next: ["On $node: `df -h /var/lib/containerd /run`, `df -i`, `crictl rmi --prune`"]
    fixes: [{id: cordon}]
