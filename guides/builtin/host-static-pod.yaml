version: 1
id: host-static-pod
title: A static pod does not run as it should
kinds: [(static pod)]
ask: "Is something wrong with this static pod?"
when: {probe: on-node}
symptoms: [/etc/kubernetes/manifests, Could not process manifest file, kube-apiserver, error creating storage factory]
steps:
  - {ask: "Is its manifest unusable?", probe: manifest-unusable, cases: {copy: {cause: static-pod-invalid/copy}, invalid: {cause: static-pod-invalid}}}
  - ask: "Does its program reject a flag?"
    probe: manifest-flag-rejected
    cases: {command: {cause: static-pod-invalid/command}, unknown: {cause: static-pod-invalid/flag}, value: {cause: static-pod-invalid/value}}
  - ask: "Is a file that it names out of reach?"
    probe: manifest-path-missing
    cases: {unmounted: {cause: static-pod-invalid/unmounted}}
    yes: {cause: static-pod-invalid/path}
  - ask: "Does an address lead nowhere?"
    probe: manifest-address-wrong
    cases: {etcd: {cause: static-pod-invalid/etcd}, foreign: {cause: static-pod-invalid/address}, probe: {cause: static-pod-invalid/probe}}
  - {ask: "Is it given the wrong authority?", minor: true, probe: manifest-distrusts, yes: {cause: static-pod-invalid/authority}}
  - {ask: "Does its container fail?", probe: static-pod-down, cases: {unstarted: {step: unstarted}}, no: {step: field}}
  - ask: "Did it lose something that it needs?"
    minor: true
    probe: static-pod-bereft
    cases: {disk: {step: disk}, back: {cause: static-pod-crashing/waiting}}
    yes: {follow: true}
    no: &crashing {cause: static-pod-crashing}
  - {yes: {guide: host-etcd}}
  - {yes: {guide: host-certificates}}
  # Every clean shutdown leaves such last words, so a log alone proves nothing.
  - {hidden: true, ask: "Has it only lost the API server?", probe: static-pod-bereft, cases: {no-server: {step: watched}}, yes: *crashing}
  - {id: watched, hidden: true, ask: "Does the runtime say that it has ended?", probe: static-pod-watched, yes: *crashing, no: {stop: true}}
  - {id: disk, yes: {guide: host-disk}}
  - {yes: *crashing}
  - {id: unstarted, yes: {guide: host-kubelet}}
  - {yes: {cause: static-pod-crashing/unstarted}}
  - {id: field, ask: "Does the kubelet ignore a field of its manifest?", minor: true, probe: manifest-field-ignored, yes: {cause: static-pod-invalid/field}}

causes:
  static-pod-invalid:
    title: A static pod's manifest is wrong
    summary: "the kubelet cannot load $nodeFile, line $fileLine: $trouble"
    explain: The kubelet runs each file in its folder of manifests as a pod, and notices an edit within 20 seconds. Nothing checks the file beforehand.
    subject: node
    severity: critical
    confidence: confirmed
    per: $staticPod
    details: {file: $nodeFile, line: $fileLine, pod: $staticPod}
    next:
      - &backup "Take a backup, outside that folder: `cp -p $diskFile $backupFile`"
      - &change "On line $fileLine, change $oldText to $newText: `sed -i $sedScript $diskFile`"
      - "Correct line $editLine: `vi +$editLine $diskFile`"
      - &generated "That file is written anew at each start. Make the change in $generatedFrom, then `systemctl restart $nodeService`"
  static-pod-invalid/copy:
    title: A manifest has a stray copy
    summary: "$nodeFile is a stray copy of $culprit, and the kubelet may run it instead"
    explain: The kubelet reads every file in that folder whose name does not start with a dot, whatever its ending. Of two that hold one pod, either may win.
    per: $nodeFile
    next: ["Move it out of the folder: `mv $diskFile $backupFile`", "Move it out of the folder, which is written from $generatedFrom."]
  static-pod-invalid/command:
    summary: "the manifest of $staticPod starts $culprit, which is misspelt"
  static-pod-invalid/flag:
    summary: "$staticPod has no flag $culprit[[; it should be $newText]]"
    next: [*backup, *change, "Take the flag off line $editLine[[, or write --$similarFlag]]: `vi +$editLine $diskFile`", *generated]
  static-pod-invalid/value:
    summary: "$staticPod rejects the value of $culprit: $trouble"
  static-pod-invalid/path:
    summary: "$staticPod needs $culprit, which does not exist"
    next: [*backup, *change, "Put the file there, or correct the path on line $editLine: `vi +$editLine $diskFile`", *generated]
  static-pod-invalid/unmounted:
    summary: "$staticPod needs $culprit, which no volume brings into its container"
    explain: A flag's path is one inside the container. A file of the node is there only through a hostPath volume and a volumeMount.
    next: [*backup, *change, "Add a hostPath volume and a volumeMount for the file that line $editLine names: `vi +$editLine $diskFile`", *generated]
  static-pod-invalid/etcd:
    summary: $trouble
    explain: The API server keeps everything in etcd, and ends after 20 seconds without it. etcd serves its clients on 2379; 2380 is for its peers.
  static-pod-invalid/address:
    summary: "$staticPod is to listen on $culprit, which this node does not have"
    explain: kubeadm writes the node's address into the manifests, the certificates and the kubeconfigs. If the node gets another, they all go stale.
    next:
      - "Give the node $culprit again, for good. That is far less work than changing the address everywhere."
      - "Otherwise, find where the old one is: `grep -rlF $culprit /etc/kubernetes /etc/hosts /var/lib/kubelet/kubeadm-flags.env`"
  static-pod-invalid/probe:
    summary: "the kubelet keeps killing $staticPod: $trouble"
    confidence: likely
  static-pod-invalid/authority:
    summary: $trouble
    explain: etcd has an authority of its own, apart from the cluster's. Each side must be given that one.
  static-pod-invalid/field:
    summary: "the kubelet passes over line $fileLine of $nodeFile: $trouble"
    severity: warning
    confidence: possible
  static-pod-invalid/absent:
    summary: "the API server has no manifest: $nodeFile is missing"
    confidence: likely
    details: {file: $nodeFile}
    next:
      - "Look for one that was moved out: `find /etc/kubernetes /root /home /tmp -name 'kube-apiserver*.yaml*'`"
      - "If there is none, write it anew from the cluster's configuration: `kubeadm init phase control-plane apiserver --config FILE`"

  static-pod-crashing:
    title: A static pod keeps crashing
    summary: "$staticPod keeps ending[[ with exit code $exit]][[: $line]]"
    explain: The kubelet starts it again each time, after a pause that grows to five minutes. Its log stays on the node, where kubectl is not needed to read it.
    subject: node
    severity: critical
    confidence: confirmed
    per: $staticPod
    details: {file: $nodeFile, pod: $staticPod}
    next:
      - $remedy
      - "Read the run that failed: `tail -n 50 $podLog`"
      - &look "See whether its manifest was edited lately: `ls -l $manifestFile`"
  static-pod-crashing/waiting:
    title: A static pod waits to be restarted
    summary: "$staticPod ended while the API server was away, and waits for its next start"
    severity: info
    next: ["The kubelet starts it again within five minutes."]
  static-pod-crashing/unstarted:
    title: A static pod is not started
    summary: "the kubelet does not start $staticPod[[: $line]]"
    next: ["See what the kubelet says of it: `journalctl -u $nodeService -n 200 --no-pager | grep $staticPod`", *look]
