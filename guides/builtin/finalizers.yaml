version: 1
id: finalizers
title: A deleted object will not go
kinds: ["*"]
symptoms: [finalizers, deletionTimestamp]
ask: "Was it deleted, and is it still there?"
when: {probe: deletion-overdue}
steps:
  - {ask: "Does it wait for a stuck pod?", probe: finalizer-holds, yes: {follow: true}}
  - ask: "Does a finalizer hold it?"
    probe: finalizer-holds
    cases: {waiting: {stop: true}, in-use: {cause: finalizer-stuck/in-use}, stuck: {cause: finalizer-stuck}}
causes:
  finalizer-stuck:
    title: A finalizer holds it
    summary: "$kind $name was deleted[[ $overdue ago]], but finalizer $finalizer still holds it"
    explain: A finalizer asks Kubernetes to keep an object until some controller has cleaned up after it. That controller is gone or failing. A force delete does not get past it.
    subject: object
    severity: warning
    confidence: confirmed
    details: {finalizer: $finalizer}
    next:
      - "Bring back the controller that owns $finalizer, if you can. Removing the finalizer skips its clean-up, and may leave things behind outside the cluster."
    fixes: [{id: remove-finalizer, finalizer: $finalizer}]
  finalizer-stuck/in-use:
    title: Deleted, but a pod still uses it
    summary: "claim $name was deleted[[ $overdue ago]], but pod $user still uses it"
    explain: Kubernetes keeps a claim for as long as a pod uses it. When that pod ends, the claim goes, and perhaps its data with it.
    confidence: confirmed
    next:
      - "If the deletion was a mistake, keep the data first: set its volume's persistentVolumeReclaimPolicy to Retain."
    fixes: []
