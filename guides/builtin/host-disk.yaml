version: 1
id: host-disk
title: A disk of the node is full
kinds: [(host)]
ask: "Is a disk of the node full?"
when: {probe: on-node}
steps:
  - {ask: "Is a disk short of space or inodes?", probe: disk-short, cases: {full: {cause: host-disk-full}, low: {cause: host-disk-full/low}}}

causes:
  host-disk-full:
    title: The node's disk is full
    summary: "the disk under $nodeFile is full: it has $trouble"
    explain: etcd ends when it cannot write. Before that, the kubelet evicts pods and deletes images once less than a tenth of the disk is free.
    subject: node
    severity: critical
    confidence: confirmed
    details: {file: $nodeFile}
    next:
      - "See what takes the room, or with --inodes the inodes: `du -xh -d 2 $diskFile | sort -h | tail`"
      - "Old logs are safe to drop: `journalctl --vacuum-size=200M`. So are unused images that can be pulled again: `crictl rmi --prune`"
      - "Delete nothing in etcd's data folder."
  host-disk-full/low:
    title: The node's disk is nearly full
    summary: "the disk under $nodeFile has only $trouble, so the kubelet evicts pods"
    severity: warning
