version: 1
id: program-log
title: A message that a program is known for
kinds: [Pod]
symptoms: [OutOfMemoryError, heap out of memory, no space left on device, ENOSPC, AssumeRoleWithWebIdentity, workload identity]
steps:
  - {ask: "Does CoreDNS find a loop?", minor: true, optional: true, probe: log-says, topic: log-system, cases: {dns-loop: {cause: coredns-loop/own}}}
  - ask: "Is its message a known one?"
    minor: true
    optional: true
    probe: program-says
    topic: log-program
    cases:
      heap: {step: heap}
      disk-full: {step: disk}
      cloud-identity: {step: identity}
      setting-missing: {step: setting}
      flag-unknown: {step: flag}
      data-locked: {step: lock}
      data-not-empty: {step: data}
      data-version: {step: data}
      data-corrupt: {step: data}
  - {ask: "Does it misread a Service's variable?", minor: true, optional: true, probe: service-link-misread, yes: &done {stop: true}}
  - {ask: "Does it object to a file from a ConfigMap?", minor: true, optional: true, probe: config-file, yes: *done, no: *done}

  - {id: heap, ask: "Did its runtime's own heap limit stop it?", probe: heap-ceiling, yes: {cause: heap-exhausted}, no: *done}
  - {id: disk, ask: "Is the path that has run out of space on a claim?", probe: claim-holds-path, yes: {cause: volume-full}, no: *done}
  - {id: identity, ask: "Does it rely on its ServiceAccount?", probe: cloud-account, yes: {cause: cloud-identity-refused}, no: *done}
  - {id: setting, ask: "Does the spec lack that variable?", minor: true, probe: variable-absent, yes: {cause: app-config-missing}, no: *done}
  - {id: flag, ask: "Does the spec pass that flag?", minor: true, probe: flag-given, yes: *done, no: *done}
  - {id: data, ask: "Is that data on a volume?", minor: true, probe: data-volume, yes: *done, no: *done}
  - {id: lock, ask: "Is the locked data on a volume?", minor: true, probe: data-volume, no: *done}
  - {ask: "Does another pod have that volume?", minor: true, probe: claim-shared}

causes:
  heap-exhausted:
    title: Its heap is exhausted
    summary: "$name reaches its runtime's own memory ceiling[[, set by $heapFlag]][[, under a $limit limit]]: $line"
    explain: A JVM, Node.js or .NET stops at a ceiling of its own, whatever the container may use. The kernel did not kill it, so a higher limit helps only if the ceiling rises too.
    confidence: confirmed
    details: {container: $container, flag: $heapFlag, limit: $limit}
    next:
      - "The limit has room for $heapToFit[[, in $heapOptions]]."
      - "Without a flag, the ceiling is $heapDefault."
      - "The limit of $heapTight has no room for a larger heap: raise both, and keep the heap to three quarters of the limit."
      - $remedy
      - "If it fills a larger heap too, suspect a leak[[: it died $life after its start]]."
    fixes:
      - {id: set-heap, title: "Give it a larger heap: $heapToFit", edits: [{path: $heapPath, json: $heapValue}]}
      - {id: roll-back, needs: [revision]}

  volume-full:
    title: Its volume is full
    summary: "claim $name[[ ($size)]] is full, so $app cannot write to $mountPath: $line"
    explain: The file system on the claim has no space or no inodes left. Restarting frees nothing.
    subject: suspect
    confidence: confirmed
    details: {container: $container, volume: $volume, mountPath: $mountPath, size: $size}
    next:
      - "It already asks for $resizing. See what the resize waits for: `$kubectl describe pvc $claim`"
      - "Class $fixedClass does not allow expansion. Set its allowVolumeExpansion if its driver can resize, or copy the data to a larger claim."
      - $remedy
      - "While it runs, see whether space or inodes are used up: `$kubectl exec $pod -c $container -- df -h $mountPath`, then with -i."
    fixes:
      - id: expand-claim
        title: Expand the claim to $larger
        needs: [expandable]
        inputs: [{name: size, default: $larger, type: quantity, help: a claim can never shrink again}]
        edits: [{path: spec.resources.requests.storage, input: size, direction: up}]

  cloud-identity-refused:
    title: The cloud refuses its identity
    summary: "the cloud refuses $app, which runs as ServiceAccount $name: $line"
    explain: A pod gets a cloud identity through its ServiceAccount, or else uses its node's. The cloud must trust that very account, and the identity needs the permission.
    subject: suspect
    confidence: likely
    details: {container: $container, serviceAccount: $account, identity: $identity}
    next:
      - "Give the pod template the label $unlabelled, set to true. Without it the pod gets no token."
      - "The pod lacks $uninjected, so it is older than the annotation, or the cloud's webhook did not see it. Replace it: `$kubectl delete pod $pod`"
      - "ServiceAccount $unbound names no cloud identity. Unless the cloud binds one to it by name, the pod has only its node's."
      - $remedy
      - "Check that $identity trusts ServiceAccount $account of namespace $namespace, and has the permission."
      - "Read the account: `$kubectl get serviceaccount $account -o yaml`"
