version: 1
id: claim
title: A claim gets no volume
kinds: [PersistentVolumeClaim]
symptoms: [ProvisioningFailed, FailedBinding, storageclass.storage.k8s.io not found, no persistent volumes available for this claim, Waiting for a volume to be created]
ask: "Is the claim still waiting for a volume?"
when: {probe: claim-unbound}
steps:
  - ask: "Is its StorageClass missing?"
    probe: class-missing
    optional: true
    cases:
      named: {cause: storageclass-missing}
      default: {cause: storageclass-missing/default}
  - {id: volumes, ask: "Is every free volume unsuitable for it?", probe: no-volume-fits, yes: {cause: pv-mismatch}}
  - {ask: "Is a volume about to be bound to it?", optional: true, probe: volume-suits, yes: {stop: true}}
  - {ask: "Is its storage system unwell?", minor: true, probe: storage-ailing, yes: {follow: true}}
  - {ask: "Is its provisioner silent?", probe: provisioner-silent, yes: {follow: true}, no: {step: failed}}
  - {yes: {cause: provisioner-missing}}
  - {id: failed, ask: "Does provisioning fail?", probe: event, is: [ProvisioningFailed], no: {cause: unexplained}}
  - {ask: "Is the error under two minutes old, so that it may pass?", minor: true, probe: passing-error, yes: {stop: true}}
  - {ask: "Is the error a known one?", minor: true, probe: message-says, topic: provisioning}
  - {yes: {cause: provisioning-failed}}

causes:
  storageclass-missing:
    title: Its StorageClass does not exist
    summary: "$name asks for StorageClass $class, which does not exist[[; there is $similar]]"
    explain: A claim's class says who makes its volume. It cannot be changed once set, so either the class is created or the claim is made anew.
    confidence: confirmed
    subject: object
    details: {class: $class}
    next:
      - "See the classes: `$kubectlAll get storageclass`"
      - "The claim has never held data, so you can delete it and create it again with a class that exists."
    fixes:
      - {id: create-class, planner: create, title: "Create StorageClass $class as a copy of $similar", object: $recipe}
  storageclass-missing/default:
    title: There is no default StorageClass
    summary: "$name names no StorageClass, and the cluster has no default"
    confidence: confirmed
    next: ["Give the claim a class, or mark one as the default: `$kubectlAll get storageclass`"]
    fixes:
      - id: set-class
        title: Give it class $similar
        inputs: [{name: class, default: $similar}]
        edits: [{path: spec.storageClassName, input: class}]

  pv-mismatch:
    title: No volume suits it
    summary: "$name cannot bind: $why"
    explain: A claim binds to a free volume of the same class, with its access modes and labels, and at least its size.
    confidence: confirmed
    subject: object
    details: {reason: $reason, volume: $volume}
    next:
      - "Compare them: `$kubectl get pv,pvc -o wide`"
      - "Create a volume that suits it, or make the claim anew: most of its spec cannot be changed."
    fixes:
      - id: release-volume
        title: Let it have $released, with the earlier claim's data
        target: PersistentVolume/$released
        risk: destructive
        edits: [{path: spec.claimRef, remove: true}]
      - id: set-class
        title: Give it a class
        inputs: [{name: class, help: "the class of a free volume, or one that makes volumes"}]
        edits: [{path: spec.storageClassName, input: class}]

  provisioner-missing:
    title: Its provisioner is not running
    summary: "$name waits for provisioner $provisioner, which does not answer"
    explain: The StorageClass only names a provisioner. That is a controller, installed separately, and nothing by this name has picked the claim up.
    confidence: likely
    subject: object
    details: {provisioner: $provisioner}
    next: ["Install or repair it: `$kubectlAll get csidrivers`, `$kubectlAll get pods -A`"]

  provisioning-failed:
    title: Its volume cannot be provisioned
    summary: "the volume for $name cannot be made: $message"
    explain: The provisioner runs, and the storage system refuses it, often for a quota, a permission or a parameter of the class.
    confidence: likely
    subject: object
    next: [$remedy, "Read the whole error: `$kubectl describe pvc $name`"]
