version: 1
id: starting
title: A container cannot be started
kinds: [Pod]
symptoms: [ContainerCreating, CreateContainerConfigError, CreateContainerError, FailedMount, "Init:0/1", "couldn't find key", Multi-Attach error, 'configmap "name" not found', 'secret "name" not found']
ask: "Is a container stuck before its start?"
when: {probe: pod-starting}
steps:
  - {ask: "Is its node down?", optional: true, probe: node-down, yes: {follow: true}}
  - {ask: "Does it hold up its own replacement?", minor: true, probe: holds-up-rollout, yes: {cause: rollout-deadlock/stateful}}
  - {ask: "Is it pinned to a node that does not exist?", minor: true, probe: node-name-wrong, yes: {cause: node-selector-mismatch/name}}
  - {ask: "Does the pull of its image fail?", probe: pull-fails, yes: {guide: image}, no: {step: passing}}
  - {yes: {stop: true}}
  - {id: passing, ask: "Is the error under two minutes old, so that it may pass?", minor: true, probe: passing-error, yes: {stop: true}}
  - ask: "Is a ConfigMap or Secret missing?"
    probe: reference-broken
    cases:
      key: {step: key}
      Secret: {step: secret}
      ConfigMap: {cause: configmap-missing}
  - {ask: "Has it just been created?", minor: true, probe: reference-mended, yes: {stop: true}}
  - {ask: "Is its memory limit too low to start?", minor: true, optional: true, probe: oom-killed, yes: {cause: oom-killed}}
  - {ask: "Is its command missing?", minor: true, optional: true, probe: command-missing, yes: {cause: command-not-found}}
  - {ask: "Does it wait for a claim?", minor: true, probe: claim-waits, yes: {follow: true}}
  - ask: "Does the kubelet say at which stage it stops?"
    probe: message-says
    topic: setup
    cases:
      root-image: {cause: run-as-non-root}
      root-told: {cause: run-as-non-root/told}
      sandbox: {step: sandbox}
      attached-elsewhere: {step: attached}
      host-path: {cause: hostpath-missing}
      csi-driver: {step: driver}
      volume: {step: volume}
      devices: {step: devices}
      init: {step: init}
  - {ask: "Does it give another reason?", probe: reason-given, yes: {cause: container-create-failed}, no: {cause: unexplained}}

  - {id: secret, ask: "Should a custom resource make it?", probe: secret-maker, cases: {ailing: {follow: true}}, no: {cause: secret-missing}}
  - {yes: {cause: secret-missing/awaited}}
  - {id: key, ask: "Should a custom resource fill that Secret?", minor: true, probe: secret-maker, cases: {ailing: {follow: true}}, no: {cause: config-key-missing}}
  - {yes: {cause: config-key-missing/made}}

  - {id: sandbox, yes: {guide: sandbox}}
  - {yes: {stop: true}}
  - {id: driver, ask: "Is the volume's driver missing?", optional: true, probe: csi-driver-missing, yes: {cause: volume-mount-failed, confidence: confirmed}}
  - {id: volume, ask: "Does a volume fail to mount?", probe: reason-given, yes: {cause: volume-mount-failed}, no: {cause: unexplained}}
  - {id: devices, ask: "Does the driver say why?", probe: reason-given, yes: {cause: resource-claim-unavailable}, no: {cause: unexplained}}

  - {id: init, yes: {guide: dependency}}
  - {ask: "Does its log say what it waits for?", optional: true, probe: log-ends}
  - {yes: {cause: init-container-stuck}}

  - id: attached
    ask: "Is a volume held by another node?"
    probe: volume-held
    cases:
      rollout: {cause: rollout-deadlock/volume}
      moving: {stop: true}
  - {ask: "Is the pod that holds the volume stuck?", probe: volume-held, yes: {follow: true}}
  - {yes: {cause: volume-multi-attach}}

causes:
  configmap-missing:
    title: A ConfigMap is missing
    summary: "$name needs ConfigMap $missing, which does not exist[[; did you mean $similar?]]"
    explain: The kubelet starts no container until all that its variables and volumes refer to exists in the pod's namespace. It tries again by itself.
    confidence: confirmed
    per: $missing
    details: &reference {container: $container, name: $missing}
    next:
      - "Create it: `$kubectl create configmap $missing --from-file=FOLDER`"
      - "See what there is: `$kubectl get configmaps`"
    fixes: &repoint
      - id: set-reference
        title: Point it at $meant
        inputs: [{name: name, default: $meant}]
        edits: [{path: $paths, input: name}]
      - {id: roll-back, needs: [revision]}
      - id: set-reference
        title: Point it at another name
        inputs: [{name: name, help: one that exists}]
        edits: [{path: $paths, input: name}]
  secret-missing:
    title: A Secret is missing
    summary: "$name needs Secret $missing, which does not exist[[; did you mean $similar?]]"
    explain: The kubelet starts no container until all that its variables and volumes refer to exists in the pod's namespace. It tries again by itself.
    confidence: confirmed
    per: $missing
    details: *reference
    next:
      - "Create it: `$kubectl create secret generic $missing --from-file=FOLDER`"
      - "If an operator should make it, such as cert-manager, see why that has not."
    fixes: *repoint
  secret-missing/awaited:
    summary: "$name needs Secret $missing, which $maker has not made"
    confidence: likely
    next:
      - "Do not create it by hand: its controller may refuse to take it over. See what it is doing: `$kubectl describe $makerResource`"
    fixes: []
  config-key-missing:
    title: A key is missing
    summary: "$name needs the key $missing, which $holder does not have[[; did you mean $similar?]]"
    explain: The ConfigMap or Secret exists, but not the key that a variable or volume item names. Keys are case-sensitive.
    confidence: confirmed
    per: $missing
    details: {container: $container, key: $missing}
    next:
      - "See its keys: `$kubectl describe $holder`"
    fixes: *repoint
  config-key-missing/made:
    confidence: confirmed
    next:
      - "$maker fills that Secret, so add the key there: `$kubectl describe $makerResource`"

  run-as-non-root:
    title: It would run as root, and may not
    summary: "$name must not run as root, but its image's user is root, or only a name"
    explain: With runAsNonRoot the kubelet has to prove that the user is not root. It cannot for a user name, and an image with no user runs as root.
    confidence: confirmed
    details: {container: $container}
    next:
      - "Use the number of the user that the image expects, or its files may be out of reach."
    fixes:
      - id: set-user
        title: Run it as a numeric user
        inputs: [{name: user, default: "65534", type: integer, help: 65534 is nobody}]
        edits: [{path: container.securityContext.runAsUser, input: user}]
  run-as-non-root/told:
    summary: "container $container of $name has runAsUser 0, which runAsNonRoot forbids"
    explain: The two settings contradict each other. One of them may come from the pod's securityContext, which every container inherits.
    confidence: confirmed
    next: ["If this container does need root, set runAsNonRoot to false in its own securityContext."]

  hostpath-missing:
    title: A host path is missing
    summary: "$name mounts $path, which is not there on $node"
    explain: A hostPath with a type, and a local volume, must exist on the node before the pod can start.
    confidence: confirmed
    details: {path: $path}
    next:
      - "Create $path on $node, or keep the pod to the nodes that have it."
    fixes:
      - {id: roll-back, needs: [revision]}
      - id: create-host-path
        title: Let the kubelet create the folder, empty
        needs: [pathType]
        edits: [{path: "pod.volumes[name=$hostFolderVolume].hostPath.type", value: DirectoryOrCreate}]

  volume-mount-failed:
    title: A volume cannot be mounted
    summary: "$name cannot mount a volume: $message"
    explain: The node could not attach or mount the storage. The fault lies in the storage system, its driver, or the tools on the node.
    confidence: likely
    next:
      - $remedy
      - "Read the whole error: `$kubectl describe pod $pod`"
      - "Check that $node reaches the storage, runs its CSI driver, and has any mount helper, such as nfs-common."
    fixes: [{id: roll-back, needs: [revision]}]

  volume-multi-attach:
    title: Its volume is on another node
    summary: "$name cannot attach its volume: it is in use on another node[[, by $holder]]"
    explain: A ReadWriteOnce volume is attached to one node at a time, so pods that share it must share that node.
    confidence: confirmed
    next:
      - "See who holds it: `$kubectlAll get volumeattachments`"
      - "Give each replica its own claim with a StatefulSet, or use ReadWriteMany storage."
    fixes:
      - {id: scale, title: Scale it to 1, needs: [twin], inputs: [{name: replicas, default: "1"}]}

  init-container-stuck:
    title: An init container never ends
    fallback: true
    summary: "init container $container of $name has not ended in $life[[: $line]]"
    explain: The pod's containers start only after each init container has succeeded. This one is still running, usually in a loop that waits for something.
    confidence: likely
    details: {container: $container}
    next:
      - "See what it waits for: `$kubectl logs $pod -c $container`"
    fixes: [{id: roll-back, needs: [revision]}]

  container-create-failed:
    title: Its container cannot be created
    fallback: true
    stage: true
    summary: "$name cannot create[[ container $container]]: $said"
    explain: The kubelet or the runtime refused the container before its program could run. This is their own reason.
    confidence: likely
    details: {container: $container, reason: $reason, message: $said}
    next:
      - $remedy
      - "Read the whole error: `$kubectl describe pod $pod`"
    fixes: [{id: roll-back, needs: [revision]}]
