version: 1
id: host-kubelet
title: The kubelet does not work
kinds: [(host)]
ask: "Is something wrong with the kubelet?"
when: {probe: on-node}
symptoms: [failed to run Kubelet, failed to load kubelet config file, kubelet.service, activating (auto-restart)]
steps:
  - ask: "Is it set up wrongly?"
    probe: kubelet-set-up-wrongly
    cases:
      program: {cause: kubelet-misconfigured/program}
      syntax: {cause: kubelet-misconfigured}
      flag: {cause: kubelet-misconfigured/flag}
      missing: {cause: kubelet-misconfigured/missing}
      manifests: {cause: kubelet-misconfigured/manifests}
  - {ask: "Is it down?", probe: kubelet-down, cases: {masked: {cause: kubelet-down/masked}, stopped: {cause: kubelet-down}}, no: {stop: true}}
  - ask: "Do the last lines of its log say why?"
    probe: kubelet-says
    topic: host-ending
    cases: {configuration: {cause: kubelet-misconfigured/refused}, login: {step: login}, disk: {step: disk}}
  - {yes: {guide: host-runtime}}
  - {yes: {guide: host-swap}}
  - {yes: &failing {cause: kubelet-down/failing}}
  - {id: disk, yes: {guide: host-disk}}
  - {yes: *failing}
  - {id: login, yes: {guide: host-kubeconfig}}
  - {yes: {guide: host-certificates}}
  - {yes: *failing}

causes:
  kubelet-down:
    title: The kubelet is down
    summary: "the kubelet on $name is stopped"
    explain: Without its kubelet a node turns NotReady, and nothing restarts its containers, the control plane's among them. Those that run go on.
    subject: node
    severity: critical
    confidence: confirmed
    details: {file: $nodeFile}
    next: [&start "Start it, now and at each boot: `systemctl enable --now $nodeService`"]
  kubelet-down/masked:
    summary: "the kubelet on $name cannot be started: its unit is masked"
    next: ["Remove the mask, which holds nothing: `rm $diskFile && systemctl daemon-reload`", *start]
  kubelet-down/failing:
    summary: "the kubelet on $name ends as it starts[[: $line]]"
    next: [$remedy, "Read its log: `journalctl -u $nodeService -n 50 --no-pager`", "After mending that: `systemctl restart $nodeService`"]

  kubelet-misconfigured:
    title: The kubelet is set up wrongly
    summary: "$nodeFile does not parse at line $fileLine: $trouble"
    explain: systemd starts the kubelet with the flags of its unit and of kubeadm-flags.env, and one of those names its configuration. It ends at once if any of it is wrong.
    subject: node
    severity: critical
    confidence: confirmed
    details: {file: $nodeFile, line: $fileLine}
    next:
      - &backup "Take a backup: `cp -p $diskFile $backupFile`"
      - &change "On line $fileLine, change $oldText to $newText: `sed -i $sedScript $diskFile`"
      - &edit "Correct line $editLine: `vi +$editLine $diskFile`"
      - &generated "That file is written anew at each start. Make the change in $generatedFrom."
      - &restart "Restart it: `systemctl daemon-reload && systemctl restart $nodeService`"
  kubelet-misconfigured/program:
    summary: "the kubelet's unit starts $culprit, which does not exist"
  kubelet-misconfigured/flag:
    summary: "the kubelet has no flag $culprit, which[[ $nodeFile]] gives it"
    next: [*backup, *change, "Take the flag off line $editLine[[, or write --$similarFlag]]: `vi +$editLine $diskFile`", *generated, *restart]
  kubelet-misconfigured/missing:
    summary: "the kubelet needs $culprit, which does not exist"
    next:
      - *backup
      - *change
      - "If the path on line $editLine is wrong, correct it: `vi +$editLine $diskFile`"
      - "If the file is lost, restore it. On a node that has not joined a cluster yet, kubeadm init or kubeadm join writes it."
      - *generated
      - *restart
  kubelet-misconfigured/manifests:
    summary: "the kubelet looks for static pods in $culprit, so it starts none of the control plane"
  kubelet-misconfigured/refused:
    summary: "the kubelet rejects its configuration: $line"
    details: {file: $nodeFile}
    next: ["Take a backup of $nodeFile, and correct the setting that the message names.", *restart]
