version: 1
id: failed
title: A pod has failed
kinds: [Pod]
symptoms: [Evicted, ephemeral local storage usage exceeds, The node was low on resource]
when: {probe: pod-failed}
steps:
  - {ask: "Did it pass its own disk limit?", probe: evicted-for-storage, yes: {cause: evicted-ephemeral-storage}}
  - {ask: "Did its node push it out?", probe: evicted-by-node, yes: {follow: true}, no: {step: deadline}}
  - {ask: "Is it gone for good?", probe: fact, name: irreplaceable, yes: {cause: unexplained}, no: {stop: true}}
  - {id: deadline, ask: "Did its Job run out of time?", probe: job-gave-up, is: [DeadlineExceeded], yes: {follow: true}}
  - {ask: "Did a container fail?", probe: fact, name: exit, no: {cause: unexplained}}
  - {ask: "Was it killed for memory?", probe: oom-killed, yes: {cause: oom-killed}}
  - {yes: {guide: crash}}

causes:
  evicted-ephemeral-storage:
    title: Evicted for using too much disk
    summary: "$name is evicted for writing more than its[[ $limit]] limit of local storage"
    explain: Logs, emptyDir volumes and files written in the container all count as ephemeral storage. The kubelet evicts a pod that passes its limit.
    details: {container: $container}
    next:
      - "If it passes a higher limit too, find what grows: `$kubectl exec $workload -- du -xsh /tmp /var`"
    fixes:
      - id: set-resources
        title: Raise the limit to $higher
        inputs: [{name: storage, default: $higher, type: quantity}]
        edits: [{path: $limitPath, input: storage}]
