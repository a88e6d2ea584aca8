version: 1
id: host-runtime
title: The kubelet cannot work with the container runtime
kinds: [(host)]
ask: "Is something wrong with the container runtime?"
when: {probe: on-node}
symptoms: [unknown service runtime.v1.RuntimeService, container runtime is not running, disabled_plugins, SystemdCgroup]
steps:
  - ask: "Is the runtime unusable?"
    probe: runtime-unusable
    cases:
      syntax: {cause: runtime-misconfigured/syntax}
      no-cri: {cause: runtime-misconfigured}
      socket: {cause: kubelet-misconfigured/socket}
      down: {cause: runtime-down/node}
  - {ask: "Do their cgroup drivers differ?", probe: cgroup-drivers-differ, yes: {cause: cgroup-driver-mismatch/files}}

causes:
  runtime-misconfigured:
    title: The runtime is set up wrongly
    summary: "$runtime's CRI plugin is off[[ ($trouble)]], so the kubelet cannot use it"
    explain: The kubelet talks to its runtime through CRI. Docker's package of containerd comes with that plugin disabled.
    subject: node
    severity: critical
    confidence: confirmed
    details: {file: $nodeFile, line: $fileLine}
    next:
      - &backup "Take a backup: `cp -p $diskFile $backupFile`"
      - &change "On line $fileLine, change $oldText to $newText: `sed -i $sedScript $diskFile`"
      - "Correct line $editLine: `vi +$editLine $diskFile`"
      - &generated "That file is written anew at each start. Make the change in $generatedFrom."
      - "Restart both; running containers survive that: `systemctl restart $runtimeService $nodeService`"
      - "If it goes on, see why the runtime does not load a plugin: `journalctl -u $runtimeService -n 50 --no-pager`"
  runtime-misconfigured/syntax:
    summary: "$nodeFile does not parse at line $fileLine: $trouble"
    explain: The runtime does not start while it cannot read its configuration.

  kubelet-misconfigured/socket:
    summary: "the kubelet calls the runtime at $culprit, where none listens"

  runtime-down/node:
    summary: "$runtime on $name does not answer[[: $line]]"
    explain: Without its runtime the kubelet ends as it starts, and no container is started or restarted.
    severity: critical
    details: {file: $nodeFile}
    next:
      - $remedy
      - "Start it, now and at each boot: `systemctl enable --now $runtimeService`"
      - "If it was running, it hangs: `systemctl restart $runtimeService`"
      - "If it does not stay up: `journalctl -u $runtimeService -n 50 --no-pager`"
    fixes: []

  cgroup-driver-mismatch/files:
    summary: "the cgroup drivers on $name differ[[: the kubelet has $kubeletDriver, $runtime has $runtimeDriver]]"
    severity: critical
    confidence: confirmed
    details: {file: $nodeFile, line: $fileLine}
    next:
      - *backup
      - *change
      - "Set the driver to systemd (for containerd, SystemdCgroup = true among runc's options): `vi +$editLine $diskFile`"
      - *generated
      - "Restart both, which makes every pod here anew: `systemctl restart $runtimeService $nodeService`"
    fixes: []
