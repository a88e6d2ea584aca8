version: 1
id: sandbox
title: A pod cannot get its network
kinds: [Pod]
symptoms: [FailedCreatePodSandBox, Failed to create pod sandbox, NetworkNotReady]
steps:
  - {ask: "Has the node run out of addresses?", probe: fact, name: message, pattern: '(?i)no IP addresses available|failed to assign an IP|no (more )?(free|available) (IPs?|addresses|affine blocks)|range is full|Assigned 0 out of', yes: {cause: pod-ips-exhausted}}
  - {ask: "Do the cgroup drivers differ?", minor: true, probe: fact, name: message, pattern: 'expected cgroupsPath to be of format|cgroup[- ]parent|cgroup driver|systemd slice as parent', yes: {cause: cgroup-driver-mismatch}}
  - {ask: "Is the runtime out of reach?", minor: true, probe: fact, name: message, pattern: 'dial unix \S*(containerd|crio)\.sock', yes: {cause: runtime-down}}
  - {ask: "Does its bridge hold an old range?", minor: true, probe: fact, name: message, pattern: 'already has an IP address different from', yes: {cause: cni-not-ready/bridge}}
  - {ask: "Is the network agent failing?", probe: cni-agent, is: [failing, unplaced], yes: {follow: true}}
  - {ask: "Is the plugin's token refused?", probe: fact, name: message, pattern: '(?i)unauthorized', yes: {step: token}}
  - {ask: "Has a certificate expired?", minor: true, probe: fact, name: message, pattern: 'certificate has expired', yes: {cause: certificate-expired}}
  - {ask: "Is the sandbox image out of reach?", minor: true, probe: fact, name: message, pattern: 'failed to (get|pull) sandbox image', yes: {cause: runtime-down/sandbox}}
  - {ask: "Does the network plugin fail?", probe: fact, name: message, pattern: '(?i)network|\bcni\b', yes: {cause: cni-not-ready/pod}, no: {stop: true}}
  - {id: token, ask: "Is the network agent ready?", probe: cni-agent, is: [ready], yes: {cause: cni-credentials-stale}, no: {cause: cni-not-ready/pod}}

causes:
  pod-ips-exhausted:
    title: The node has no pod address left
    summary: "$name has no address left to give its pods"
    explain: Each node hands out addresses from its own range. It is either too small, or full of leases for pods that are long gone.
    subject: node
    fold: 3
    next:
      - "Count the pods that need one: `$kubectlAll get pods -A -o wide --field-selector spec.nodeName=$node`"
      - "If they are far fewer than the range, remove the stale leases in /var/lib/cni/networks on $node. In a cloud, check the subnet and the instance's address limit."
    fixes: [{id: cordon}]

  cgroup-driver-mismatch:
    title: Kubelet and runtime use different cgroup drivers
    summary: "the kubelet and the runtime on $name disagree on the cgroup driver"
    explain: Both must use systemd, or both cgroupfs. Otherwise sandboxes fail, or are rebuilt every few minutes with all their containers.
    subject: node
    fold: 3
    next:
      - "On $node, compare `grep cgroupDriver /var/lib/kubelet/config.yaml` with `containerd config dump | grep SystemdCgroup`"
      - "Set both to systemd, then `systemctl restart containerd kubelet`"
    fixes: [{id: cordon}]

  cni-credentials-stale:
    title: The network plugin's token has expired
    summary: "the API refuses the network plugin on $node, though $name is ready: its token is stale"
    explain: The plugin on the host calls the API with a token that the agent pod wrote for it. Once that expires, pods there can neither start nor stop. A new agent pod writes a new one.
    subject: suspect
    severity: critical
    next:
      - "If it comes back, upgrade the plugin, and check that CALICO_MANAGE_CNI is not false."
    fixes: [{id: recreate-pod}]

  cni-not-ready/pod:
    summary: "the network plugin on $name cannot set up pods"
    confidence: likely
  cni-not-ready/bridge:
    summary: "the bridge on $name still has the address of an earlier pod range"
    next: ["On $node, delete the bridge that the evidence names, such as `ip link delete cni0`. The plugin makes it anew."]
  runtime-down/sandbox:
    summary: "the runtime on $name cannot pull its sandbox (pause) image, so no pod can start"
    next: ["On $node, check sandbox_image in `containerd config dump`, and that the node reaches that registry."]
