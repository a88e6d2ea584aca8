version: 1
id: failed
title: A pod has failed
kinds: [Pod]
symptoms: [Evicted, ephemeral local storage usage exceeds, The node was low on resource]
ask: "Has the pod failed?"
when: {probe: pod-failed}
steps:
  - {ask: "Did it pass its own disk limit?", probe: evicted-for-storage, yes: {cause: evicted-ephemeral-storage}}
  - {ask: "Did its node push it out?", probe: evicted-by-node, yes: {follow: true}}
  - ask: "Does the kubelet say why?"
    probe: message-says
    topic: ending
    cases:
      pressure: {cause: evicted-node-pressure}
      shutdown: {step: replaced}
      rejected: {step: rejected}
  - {id: deadline, ask: "Did its Job run out of time?", probe: job-gave-up, is: [DeadlineExceeded], yes: {follow: true}}
  - {ask: "Did a container fail?", probe: container-failed, no: {step: reason}}
  - {ask: "Was it killed for memory?", probe: oom-killed, yes: {cause: oom-killed}}
  - {yes: {guide: crash}}
  - {yes: {stop: true}}

  - {id: replaced, ask: "Will it be replaced?", probe: replaceable, yes: {stop: true}}
  - {id: reason, ask: "Does its status give a reason?", probe: reason-given, yes: {cause: pod-stopped}, no: {cause: unexplained}}
  - {id: rejected, ask: "Does the kubelet say why it refused the pod?", probe: reason-given, yes: {cause: pod-refused/node}, no: {cause: unexplained}}

causes:
  evicted-ephemeral-storage:
    title: Evicted for using too much disk
    summary: "$name is evicted for writing more than its[[ $limit]] limit of local storage"
    explain: Logs, emptyDir volumes and files written in the container all count as ephemeral storage. The kubelet evicts a pod that passes its limit.
    confidence: confirmed
    details: {container: $container}
    next:
      - "If it passes a higher limit too, find what grows: `$kubectl exec $workload -- du -xsh /tmp /var`"
    fixes:
      - id: set-resources
        title: Raise the limit to $higher
        inputs: [{name: storage, default: $higher, type: quantity}]
        edits: [{path: $limitPath, input: storage, direction: up}]

  evicted-node-pressure:
    title: Evicted as its node ran short
    summary: "$name was evicted from $node, which was under pressure ($resource)[[: $container used $usage, and requests $request]]"
    explain: A kubelet that runs short of memory, disk or process ids evicts first the pods that use most beyond their requests. The node reports no pressure now.
    confidence: confirmed
    per: $resource
    details: {resource: $resource, node: $node, container: $container, message: $message}
    next:
      - "Request what it really uses, so that it is placed where there is room, and evicted last."
      - "See what else ran there: `$kubectlAll describe node $node`"
      - "The evicted pod stays only as a record: `$kubectl delete pod $pod`"

  pod-refused/node:
    title: The kubelet refuses its pod
    summary: "the kubelet on $node refuses the pod of $name: $said"
    explain: A kubelet checks each pod once more before it runs it. One that it rejects fails for good, and a replacement may meet the same end.
    confidence: likely
    details: {reason: $reason, node: $node, message: $said}
    next:
      - $remedy
      - "Compare the pod with its node: `$kubectlAll describe node $node`"

  pod-stopped:
    title: The pod was stopped
    fallback: true
    stage: true
    summary: "$name was stopped[[ on $node]]: $said"
    explain: Kubernetes ended the pod, and not its own program. A pod that has failed is never started again.
    confidence: likely
    details: {reason: $reason, message: $said}
    next: ["Read its last state, then create it anew: `$kubectl describe pod $pod`"]
