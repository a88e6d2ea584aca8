version: 1
id: pending
title: A pod stays Pending
kinds: [Pod]
symptoms: [FailedScheduling, nodes are available, Insufficient cpu, Insufficient memory, untolerated taint, "didn't match Pod's node affinity/selector", were unschedulable, SchedulingGated, unbound immediate PersistentVolumeClaims]
ask: "Is the pod stuck in Pending?"
when: {probe: pod-pending}
steps:
  - {ask: "Does a scheduling gate hold it?", minor: true, probe: scheduling-gated, yes: {cause: scheduling-gated}}
  - {ask: "Does it wait for a ResourceClaim?", minor: true, probe: resource-claim-waits, yes: {cause: resource-claim-unavailable/unmade}}
  - ask: "Is it still waiting for a scheduler to look at it?"
    probe: never-considered
    cases:
      other: {cause: scheduler-missing}
      passed-over: {cause: unexplained}
      default: {step: leader}
  - {ask: "Is a claim missing?", probe: claim-missing, yes: {step: claim}}
  - {ask: "Does it wait for a claim?", probe: claim-waits, yes: {follow: true}, no: {step: passing}}
  - {yes: {stop: true}}
  - {id: passing, ask: "Is the error under two minutes old, so that it may pass?", minor: true, probe: passing-error, yes: {stop: true}}
  - {ask: "Does it hold up its own replacement?", minor: true, probe: holds-up-rollout, yes: {cause: rollout-deadlock/stateful}}
  - ask: "Has the node autoscaler given up on it?"
    minor: true
    probe: node-unprovided
    cases: {resource: {follow: true}, event: {cause: node-provisioning-failed/event}}

  - {id: fit, ask: "Does every node refuse it?", probe: obstacle}
  - {ask: "Is room being made for it?", probe: room-held, yes: {follow: true}, no: {step: coming}}
  - {yes: {stop: true}}
  - {id: coming, ask: "Is a node on its way?", minor: true, probe: node-coming, yes: {follow: true}, no: {step: rollout}}
  - {yes: {stop: true}}
  - {id: rollout, ask: "Do its own old pods block it?", probe: rollout-blocks-itself, yes: {cause: rollout-deadlock}}
  - {ask: "Are the nodes that fit unwell?", minor: true, probe: obstacle, is: [node, cordon], yes: {follow: true}}
  - ask: "Does one reason keep it off the node that fits best?"
    probe: obstacle
    cases:
      cordon: {cause: node-cordoned}
      taint: {cause: untolerated-taint}
      taint-bug: {cause: untolerated-taint/rke2-cilium}
      node-starting: {cause: untolerated-taint/starting}
      node-leaving: {cause: untolerated-taint/leaving}
      resources: {step: device}
      node-selector: {cause: node-selector-mismatch}
      node-affinity: {cause: node-affinity-mismatch}
      anti-affinity: {cause: pod-anti-affinity}
      affinity: {step: companions}
      spread: {cause: topology-spread}
      host-port: {cause: host-port-conflict}
      zone: {cause: volume-zone-conflict}
      volume-limit: {cause: volume-limit-reached}
      resource-claim: {cause: resource-claim-unavailable}
  - {ask: "Does the scheduler say why?", probe: reason-given, yes: {cause: unschedulable}, no: {cause: unexplained}}

  - {id: companions, ask: "Does it wait for pods that wait too?", minor: true, probe: companions-unplaced, cases: {due: {stop: true}, unplaced: {follow: true}}}
  - {yes: {cause: pod-affinity}}
  - id: device
    ask: "Does it ask for a device that no node offers?"
    minor: true
    optional: true
    probe: device-unoffered
    cases:
      unstarted: {follow: true}
      silent: {cause: device-plugin-down}
      nowhere: {cause: device-plugin-down/nowhere}
      absent: {cause: device-plugin-down/absent}
    no: {cause: insufficient-resources}
  - {yes: {stop: true}}
  - {id: claim, ask: "Does a quota keep that claim from being created?", probe: quota-full, is: [storage], yes: {cause: quota-exceeded/full}, no: {cause: pvc-missing}}
  - {id: leader, ask: "Is the scheduler's pod failing?", optional: true, probe: leader-pod-failing, name: kube-scheduler, yes: {follow: true}}
  - {yes: {cause: scheduler-missing/default}}

causes:
  insufficient-resources:
    title: No node has room for it
    summary: "$name fits no node for want of $resource[[: it asks for $wanted, and at most $free is free]]"
    explain: The scheduler adds up requests, not use. A node can be idle and still full.
    confidence: confirmed
    details: {resource: $resource, container: $container}
    next:
      - "See what is promised already: `$kubectlAll describe node $candidate`"
      - "Lower the request, scale something down, or add a node."
    fixes:
      - id: set-resources
        title: Lower its $resource request to $fits
        inputs: [{name: $resource, default: $fits, type: quantity}]
        edits: [{path: $requestPath, input: $resource, direction: down}]
      - {id: roll-back, needs: [revision]}
      - &scale-down {id: scale, title: "Scale it to $placed, as many as fit", inputs: [{name: replicas, default: $placed}]}
      - id: set-resources
        title: Lower its $resource request
        inputs: [{name: $resource, type: quantity, help: an amount that a node has free}]
        edits: [{path: $requestPath, input: $resource, direction: down}]

  untolerated-taint:
    title: A taint keeps it off the nodes
    summary: "$name is kept off the nodes that fit by a taint[[: $taint]]"
    explain: A taint reserves a node for the pods that tolerate it. Either this pod belongs there and needs the toleration, or the cluster lacks a node for it.
    confidence: confirmed
    details: {taint: $taintKey}
    next:
      - "See who set it, and why: `$kubectlAll get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints`"
    fixes:
      - {id: add-toleration, tolerations: $tolerations}
      - {id: add-toleration-stopgap, tolerations: $tolerations}
      - id: untaint
        title: Untaint $candidate, the only node
        target: Node/$candidate
        edits: [{path: "spec.taints[$taintIndex]", remove: true}]
  untolerated-taint/starting:
    title: Its nodes are still being set up
    summary: "$name waits for nodes that are still being set up: $taintOwner has not lifted the taint $taint"
    explain: This taint keeps pods off a node until it can serve them. A toleration would only start the pod too soon.
    confidence: confirmed
    next:
      - "See why $taintOwner has not finished[[ on $candidate]]: `$kubectlAll get pods -A -o wide`"
      - "If the cloud controller needs this very pod before it can remove $cloudTaint, tolerate that by hand."
    fixes: []
  untolerated-taint/leaving:
    title: Its nodes are being removed
    summary: "$name fits only nodes that $taintOwner is removing: they have the taint $taint"
    explain: This taint empties a node that is about to go. A pod that tolerated it would go down with the node.
    confidence: confirmed
    next: ["See why no other node has come: `$kubectl describe pod $pod`"]
    fixes: []
  untolerated-taint/rke2-cilium:
    summary: "$name does not tolerate the etcd nodes' taint, so Cilium cannot come up[[ (chart $chart)]]"
    explain: "A known bug: rke2-cilium 1.18.0 and 1.18.1 narrowed the operator's tolerations, and left out node-role.kubernetes.io/etcd. Workers cannot join until Cilium runs, so provisioning stops."
    confidence: confirmed
    next:
      - "Affected: RKE2 v1.30.14+rke2r4, v1.31.12 and 13, v1.32.8 and 9, v1.33.4 and 5, and v1.34.1. Mended from v1.31.14, v1.32.10, v1.33.6 and v1.34.2."
      - "Under Rancher, add it to operator.tolerations in Cluster Management, Edit Config, Add-on: Cilium. Keep the list's other entries."
      - "Never remove the etcd taint. With one node, a second replica stays Pending by design."

  node-selector-mismatch:
    title: No node matches its nodeSelector
    summary: "no node matches the nodeSelector of $name[[: $label]][[; did you mean $similar?]]"
    explain: A node must carry every label in the nodeSelector, with exactly that value.
    confidence: confirmed
    details: {label: $label}
    next:
      - "If a node should have it: `$kubectlAll label node $candidate $label`"
      - "See the nodes' labels: `$kubectlAll get nodes --show-labels`"
    fixes:
      - id: set-node-selector
        title: Select $key=$similar
        inputs: [{name: value, default: $similar}]
        edits: [{path: 'pod.nodeSelector["$key"]', input: value}]
      - id: drop-node-selector
        title: Drop $key from its nodeSelector
        edits: [{path: 'pod.nodeSelector["$key"]', remove: true}]
      - {id: roll-back, needs: [revision]}
  node-selector-mismatch/name:
    title: It is pinned to a missing node
    summary: "$name is pinned to node $node, which does not exist"
    explain: A nodeName bypasses the scheduler, so nothing reports the mistake. The pod waits until it is cleaned up, and its replacement does the same.
    confidence: confirmed
    next: ["See the nodes: `$kubectlAll get nodes`"]
    fixes: [{id: drop-node-name, title: Let the scheduler choose a node, edits: [{path: pod.nodeName, remove: true}]}]

  node-affinity-mismatch:
    title: No node matches its affinity
    summary: "no node matches the affinity of $name[[: $label]][[; did you mean $similar?]]"
    explain: A node must pass every expression of at least one required term.
    confidence: confirmed
    details: {label: $label}
    next: ["See the nodes' labels: `$kubectlAll get nodes --show-labels`"]
    fixes:
      - id: set-node-affinity
        title: Require $key=$similar
        edits: [{path: pod.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.$term.values, value: [$similar]}]
      - {id: roll-back, needs: [revision]}
      - id: drop-node-affinity
        title: Drop its required node affinity
        edits: [{path: pod.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution, remove: true}]

  pod-anti-affinity:
    title: Anti-affinity leaves it no node
    summary: "the anti-affinity of $name leaves it no node[[: each that fits $why]]"
    explain: Required anti-affinity allows one such pod in each node or zone, so there can be no more replicas than those.
    confidence: confirmed
    next: ["Add a node, run fewer replicas, or make the rule a preference."]
    fixes:
      - *scale-down
      - id: relax-anti-affinity
        planner: relax-anti-affinity
        title: Make the anti-affinity a preference
        edits: [{path: pod.affinity.podAntiAffinity, json: $softened}]
      - {id: roll-back, needs: [revision]}

  pod-affinity:
    title: Pod affinity leaves it no node
    summary: "the affinity of $name leaves it no node[[: each that fits $why]]"
    explain: Required affinity places a pod only beside running pods that match. By default they are sought in its own namespace.
    confidence: confirmed
    next: ["Start those pods, or check the labels: `$kubectl get pods --show-labels -o wide`"]
    fixes:
      - id: relax-affinity
        title: Make the affinity a preference
        edits: [{path: pod.affinity.podAffinity, json: $softened}]
      - {id: roll-back, needs: [revision]}

  topology-spread:
    title: It cannot be spread as required
    summary: "the spread constraint of $name leaves it no node[[: each that fits $why]]"
    explain: With DoNotSchedule, a domain that cannot take a pod, even a tainted one, caps all the others. A node without the label takes none.
    confidence: confirmed
    next: ["See where the replicas are: `$kubectl get pods -o wide`"]
    fixes:
      - id: relax-spread
        title: Make the spread a preference
        edits:
          - {path: "pod.topologySpreadConstraints[$index].whenUnsatisfiable", value: ScheduleAnyway}
          - {path: "pod.topologySpreadConstraints[$index].minDomains", remove: true} # it may stand only beside DoNotSchedule
      - *scale-down

  host-port-conflict:
    title: Its host port is taken
    summary: "$name needs host port[[ $port]], which is taken on every node that fits"
    explain: Only one pod on a node can hold a host port. A Service reaches pods without one.
    confidence: confirmed
    details: {port: $port}
    next: ["Use a Service, or run no more replicas than there are nodes."]
    fixes:
      - id: drop-host-port
        title: Drop hostPort $port
        edits: [{path: "container.ports[$portIndex].hostPort", remove: true}]
      - *scale-down

  node-cordoned:
    title: The nodes that fit are cordoned
    summary: "$name fits only cordoned nodes[[, such as $candidate]]"
    explain: A cordoned node takes no new pods. Someone may be working on it, or may have forgotten to uncordon it.
    confidence: confirmed
    details: {node: $candidate}
    next: ["Ask whether the maintenance is over: `$kubectlAll get nodes`"]
    fixes: [{id: uncordon, target: Node/$candidate}]

  volume-zone-conflict:
    title: Its volume is out of reach
    summary: "no node that would take $name can reach its volume[[ $volume]]"
    explain: A volume that lives in one zone or on one node ties its pod to that place, and no node there will take the pod.
    confidence: confirmed
    details: {volume: $volume}
    next:
      - "Compare the volume's node affinity with the nodes: `$kubectlAll describe pv $volume`"
      - "Add a node there, or restore a snapshot elsewhere. volumeBindingMode WaitForFirstConsumer prevents this."
    fixes: [{id: roll-back, needs: [revision]}]

  scheduling-gated:
    title: A scheduling gate holds it
    summary: "$name is held back by scheduling gate $gate"
    explain: The scheduler ignores a pod until its gates are removed. The controller that set this one has not done so, perhaps on purpose, as a queue does.
    confidence: confirmed
    details: {gate: $gate}
    next: ["Find the controller that owns $gate, and see why it holds the pod."]
    fixes:
      - id: remove-gate
        title: Remove its scheduling gates
        edits: [{path: pod.schedulingGates, remove: true}]

  scheduler-missing:
    title: No scheduler looks at it
    summary: "$name waits for a scheduler named $scheduler, which has not looked at it"
    explain: A scheduler records why it cannot place a pod. Silence means that none has tried.
    confidence: likely
    details: {scheduler: $scheduler}
    next: ["Start that scheduler, or correct the name."]
    fixes:
      - id: reset-scheduler
        title: Use the default scheduler
        edits: [{path: pod.schedulerName, value: default-scheduler}]
  scheduler-missing/default:
    title: The scheduler is down
    summary: "the scheduler is down[[ on $home]], so no new pod gets a node"
    confidence: confirmed
    subject: suspect
    severity: critical
    fold: 2
    details: {scheduler: default-scheduler}
    next:
      - "On the control-plane node[[ $home]]: `crictl ps -a --name kube-scheduler`, and check /etc/kubernetes/manifests/kube-scheduler.yaml."
    fixes: []

  pvc-missing:
    title: Its claim does not exist
    summary: "$name needs claim $claim, which does not exist[[; did you mean $similar?]]"
    explain: A pod is placed only once all its claims exist, in its own namespace.
    confidence: confirmed
    details: {claim: $claim}
    next: ["Create the claim, or correct its name: `$kubectl get pvc`"]
    fixes:
      - id: set-claim
        title: "Use another claim[[, $meant]]"
        needs: [similar]
        inputs: [{name: claim, default: $meant, help: "the claim that it is meant for; there is $similar"}]
        edits: [{path: "pod.volumes[name=$volume].persistentVolumeClaim.claimName", input: claim}]
      - {id: roll-back, needs: [revision]}

  rollout-deadlock:
    title: The rollout waits for itself
    summary: "$name cannot roll out: the new pod needs the place of an old one, which may not stop first"
    explain: A rolling update stops an old pod only once a new one is ready, unless maxUnavailable allows it sooner. The default of 25% rounds down to 0 below four replicas.
    confidence: confirmed
    next: ["The old pods keep serving meanwhile: `$kubectl rollout status $workload`"]
    fixes:
      - id: allow-unavailable
        title: Let one old pod stop first
        risk: restarts-pods
        edits: [{path: spec.strategy.rollingUpdate.maxUnavailable, value: 1}]
      - &recreate
        id: use-recreate
        title: Stop all old pods first (Recreate)
        risk: restarts-pods
        edits: [{path: spec.strategy, value: {type: Recreate}}]
  rollout-deadlock/volume:
    summary: "$name cannot roll out: the new pod needs the volume that $holder holds until it is ready"
    confidence: confirmed
    fixes: [*recreate]
  rollout-deadlock/stateful:
    summary: "$name has a newer spec, but waits for its failing pod $pod to get ready first"
    explain: A StatefulSet replaces its pods only while all are ready. One that was made from a broken spec therefore stays, until it is deleted.
    confidence: likely
    next: ["Its volumes are kept. If the new pod fails too, its own cause will show: `$kubectl rollout history $workload`"]
    fixes: [{id: recreate-pod}]

  device-plugin-down:
    title: No node offers the device
    summary: "no node offers $resource, which $app needs: its device plugin $name registers none[[: $line]]"
    explain: A device plugin tells each kubelet what devices its node has. Until it has, the scheduler sees none, whatever the hardware.
    confidence: likely
    subject: suspect
    per: $resource
    details: {resource: $resource}
    next:
      - "Read the plugin's log on a node that has the device: `$kubectl logs daemonset/$plugin --all-pods`"
      - "Check the driver on that node, and that the plugin runs with the vendor's container runtime."
  device-plugin-down/nowhere:
    summary: "no node offers $resource, which $app needs: its device plugin $name runs on no node"
    confidence: likely
    next: ["Either no node has the device, or the plugin's selector or tolerations miss it: `$kubectl describe daemonset $plugin`"]
  device-plugin-down/absent:
    summary: "no node offers $resource, which $name needs, and no device plugin for it is to be seen"
    confidence: likely
    next:
      - "Check the resource's name against what the nodes offer: `$kubectlAll describe nodes`"
      - "Add a node that has the device, and install its plugin."
    fixes: [{id: roll-back, needs: [revision]}]

  resource-claim-unavailable:
    title: Its claim for devices cannot be met
    summary: "$name gets no device for its ResourceClaim: $said"
    explain: A pod is placed only once each of its ResourceClaims exists, and a driver has published free devices of that class.
    confidence: likely
    details: {message: $said}
    next:
      - "See its claims: `$kubectl get resourceclaims,resourceclaimtemplates`"
      - "See what the drivers offer: `$kubectlAll get deviceclasses,resourceslices`"
    fixes: [{id: roll-back, needs: [revision]}]
  resource-claim-unavailable/unmade:
    summary: "$name waits for its ResourceClaim $resourceClaim to exist[[: $said]]"
    confidence: confirmed
    details: {claim: $resourceClaim, message: $said}

  volume-limit-reached:
    title: No node can attach another volume
    summary: "$name fits no node that can attach another volume: $said"
    explain: A node can have only so many volumes of one driver attached, however much CPU and memory it has left.
    confidence: likely
    details: {message: $said}
    next:
      - "Compare each node's limit with what is attached: `$kubectlAll describe csinodes`, `$kubectlAll get volumeattachments`"
      - "Add a node, or use a type that takes more volumes."

  unschedulable:
    title: The scheduler finds it no node
    fallback: true
    stage: true
    summary: "$name cannot be scheduled: $said"
    explain: This is the scheduler's own reason. No guide can take it further, or check it against the objects.
    confidence: likely
    details: {message: $said}
    next:
      - $remedy
      - "Read all that the scheduler said: `$kubectl describe pod $pod`"
    fixes: [{id: roll-back, needs: [revision]}]
