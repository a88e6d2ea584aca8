version: 1
id: host-upkeep
title: The node is not fit for pods, or soon will not be
kinds: [(host)]
ask: "Is the node unfit for pods, now or soon?"
when: {probe: on-node}
symptoms: [br_netfilter, ip_forward, cni plugin not initialized, failed to find plugin, conmon]
steps:
  - ask: "Is a certificate near its end?"
    probe: certificate-lapsing
    cases: {soon: {cause: certificate-expired/soon, also: true}, unused: {cause: certificate-expired/unused, also: true}}
  - ask: "Is the kernel unprepared?"
    probe: kernel-unprepared
    cases: {forwarding: {cause: kernel-prerequisite/forwarding, also: true}, bridge: {cause: kernel-prerequisite/bridge, also: true}}
  - ask: "Is the CNI configuration unusable?"
    probe: cni-unusable
    cases:
      none: {cause: cni-not-ready/none, also: true}
      syntax: {cause: cni-not-ready/syntax, also: true}
      plugin: {cause: cni-not-ready/plugin, also: true}
      leftover: {cause: cni-not-ready/leftover, also: true}
  - ask: "Is conmon 2.0.23 to 2.0.26?"
    minor: true
    probe: conmon-version
    pattern: '^2\.0\.2[3-6]$'
    yes: {cause: exec-probe-runtime-error/installed, also: true}

causes:
  kernel-prerequisite/forwarding: &kernel
    summary: "net.ipv4.ip_forward is 0 on $name, so its pods reach nothing beyond it"
    explain: A node routes its pods' packets, and Services work only if bridged packets pass through iptables. Both are settings of the kernel, which a boot resets.
    severity: warning
    confidence: confirmed
    details: {file: $nodeFile}
    next:
      - &backup "Take a backup: `cp -p $diskFile $backupFile`"
      - &change "On line $fileLine, change $oldText to $newText: `sed -i $sedScript $diskFile`"
      - "Turn it on, now and at each boot: `echo net.ipv4.ip_forward=1 >> /etc/sysctl.d/99-kubernetes.conf && sysctl --system`"
  kernel-prerequisite/bridge:
    <<: *kernel
    summary: "bridged traffic on $name does not pass through iptables (br_netfilter), so pods may not reach Services"
    confidence: likely
    next:
      - *backup
      - *change
      - "Load the module, now and at each boot: `modprobe br_netfilter && echo br_netfilter >> /etc/modules-load.d/kubernetes.conf`"
      - "Turn it on: `echo net.bridge.bridge-nf-call-iptables=1 >> /etc/sysctl.d/99-kubernetes.conf && sysctl --system`"

  cni-not-ready/none: &cni
    summary: "$name has no CNI configuration in $nodeFile, so it stays NotReady"
    severity: warning
    confidence: confirmed
    details: {file: $nodeFile}
    next: ["Once the API server is up, install a network plugin, or see why its pod on this node does not run: `kubectl get pods -A -o wide`"]
  cni-not-ready/syntax:
    <<: *cni
    summary: "$nodeFile does not parse: $trouble"
    next: [&aside "Move it out of that folder: `mv $diskFile $backupFile`", "If its network agent runs here, restart that pod, which writes it anew."]
  cni-not-ready/plugin:
    <<: *cni
    summary: "$nodeFile calls for the CNI plugin $culprit, which is not installed"
    explain: The runtime runs each plugin that the first file in /etc/cni/net.d names. Without one, no pod gets a network.
    next:
      - "If that network is the one in use, install the plugin: the standard ones come in a package such as kubernetes-cni, and a vendor's from its agent's pod."
      - "If it is left from an earlier one, put it aside: `mv $diskFile $backupFile`"
  cni-not-ready/leftover:
    <<: *cni
    summary: "the leftover $nodeFile outranks $culprit, so pods get the wrong network"
    explain: The runtime takes the first file in /etc/cni/net.d by name. Neither kubeadm reset nor removing a network plugin deletes its file.
    next: [*aside, "Restart the runtime, then delete this node's pods so that they get the right network: `systemctl restart $runtimeService`"]

  exec-probe-runtime-error/installed:
    summary: "conmon $culprit on $name loses the results of exec probes under $runtime"
    severity: warning
    confidence: confirmed
    details: {file: $nodeFile, runtime: $runtime}
    next:
      - "Install conmon 2.0.27 or later. Debian 11 ships 2.0.25, and apt upgrade does not mend it; Debian 12 has 2.1."
      - "Make sure that CRI-O uses that binary (monitor_path in `crio config`), then `systemctl restart crio`."
    fixes: []
