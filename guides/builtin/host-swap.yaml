version: 1
id: host-swap
title: The kubelet does not start
kinds: [(host)]
ask: "Does swap keep the kubelet from starting?"
when: {probe: on-node}
symptoms: [running with swap on is not supported]
steps:
  - {ask: "Is swap on, though the kubelet refuses it?", probe: swap-on, cases: {now: {cause: swap-enabled}, boot: {cause: swap-enabled/boot}}}

causes:
  swap-enabled:
    title: Swap is on
    summary: "swap is on[[ ($culprit)]], and the kubelet of $name does not start with it"
    explain: Unless failSwapOn is false, the kubelet refuses to start on a machine with swap. swapoff lasts only until the next boot.
    subject: node
    severity: critical
    confidence: confirmed
    details: {file: $nodeFile, line: $fileLine}
    next:
      - "Take a backup: `cp -p $diskFile $backupFile`"
      - "Keep it off after a boot, by making line $fileLine a comment: `sed -i $sedScript $diskFile`"
      - "Keep it off after a boot, by making line $editLine a comment: `vi +$editLine $diskFile`"
      - "Turn it off now: `swapoff -a && systemctl restart $nodeService`"
  swap-enabled/boot:
    summary: "$nodeFile turns swap on at each boot, and the kubelet of $name does not start with it"
