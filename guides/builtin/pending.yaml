version: 1
id: pending
title: A pod stays Pending
kinds: [Pod]
symptoms: [FailedScheduling, nodes are available, Insufficient cpu, Insufficient memory, untolerated taint, "didn't match Pod's node affinity/selector", were unschedulable, SchedulingGated, unbound immediate PersistentVolumeClaims]
when: {probe: pod-pending}
steps:
  - {ask: "Is it gated?", minor: true, probe: scheduling-gated, yes: {cause: scheduling-gated}}
  - {ask: "Has no scheduler looked at it?", probe: never-considered, yes: {step: scheduler}}
  - {ask: "Is a claim missing?", probe: claim-missing, yes: {step: claim}}
  - {ask: "Does it wait for a claim?", probe: claim-waits, yes: {follow: true}, no: {step: fit}}
  - {yes: {stop: true}}

  - {id: fit, ask: "Does every node refuse it?", probe: obstacle}
  - {ask: "Is room being made for it?", probe: room-held, yes: {follow: true}, no: {step: rollout}}
  - {yes: {stop: true}}
  - {id: rollout, ask: "Do its own old pods block it?", probe: rollout-blocks-itself, yes: {cause: rollout-deadlock}}
  - {ask: "Are the nodes that fit unwell?", minor: true, probe: obstacle, is: [node], yes: {follow: true}}
  - {ask: "Are they cordoned?", probe: obstacle, is: [cordon], yes: {follow: true}, no: {step: taint}}
  - {yes: {cause: node-cordoned}}
  - {id: taint, ask: "Does a taint keep it off?", probe: obstacle, is: [taint], yes: {step: bug}}
  - {ask: "Is there too little room?", minor: true, probe: obstacle, is: [resources], yes: {cause: insufficient-resources}}
  - {ask: "Does no node match its selector?", minor: true, probe: obstacle, is: [node-selector], yes: {cause: node-selector-mismatch}}
  - {ask: "Does no node match its affinity?", minor: true, probe: obstacle, is: [node-affinity], yes: {cause: node-affinity-mismatch}}
  - {ask: "Must it keep away from other pods?", minor: true, probe: obstacle, is: [anti-affinity], yes: {cause: pod-anti-affinity}}
  - {ask: "Does it wait for pods that wait too?", minor: true, probe: companions-unplaced, yes: {follow: true}}
  - {ask: "Must it be near other pods?", minor: true, probe: obstacle, is: [affinity], yes: {cause: pod-affinity}}
  - {ask: "Must its replicas be spread?", minor: true, probe: obstacle, is: [spread], yes: {cause: topology-spread}}
  - {ask: "Is its host port taken?", minor: true, probe: obstacle, is: [host-port], yes: {cause: host-port-conflict}}
  - {ask: "Is its volume somewhere else?", probe: obstacle, is: [zone], yes: {cause: volume-zone-conflict}, no: {cause: unexplained}}

  - {id: bug, ask: "Is it RKE2's cilium-operator?", probe: fact, name: knownBug, yes: {cause: untolerated-taint/rke2-cilium}, no: {cause: untolerated-taint}}
  - {id: claim, ask: "Does a quota bar that claim?", probe: quota-full, is: [storage], yes: {cause: quota-exceeded/full}, no: {cause: pvc-missing}}
  - {id: scheduler, ask: "Does it name another scheduler?", probe: fact, name: scheduler, yes: {cause: scheduler-missing}}
  - {ask: "Is the scheduler's pod failing?", probe: leader-pod-failing, name: kube-scheduler, yes: {follow: true}}
  - {yes: {cause: scheduler-missing/default}}

causes:
  insufficient-resources:
    title: No node has room for it
    summary: "$name fits no node for want of $resource[[: it asks for $wanted, and at most $free is free]]"
    explain: The scheduler adds up requests, not use. A node can be idle and still full.
    details: {resource: $resource, container: $container}
    next:
      - "See what is promised already: `$kubectlAll describe node $candidate`"
      - "Lower the request, scale something down, or add a node."
    fixes:
      - id: set-resources
        title: Lower its $resource request to $fits
        inputs: [{name: $resource, default: $fits, type: quantity}]
        edits: [{path: 'container.resources.requests["$resource"]', input: $resource}]
      - {id: roll-back, needs: [revision]}
      - &scale-down {id: scale, title: "Scale it to $placed, as many as fit", inputs: [{name: replicas, default: $placed}]}
      - id: set-resources
        title: Lower its $resource request
        inputs: [{name: $resource, type: quantity, help: an amount that a node has free}]
        edits: [{path: 'container.resources.requests["$resource"]', input: $resource}]

  untolerated-taint:
    title: A taint keeps it off
    summary: "$name is kept off the nodes that fit by a taint[[: $taint]]"
    explain: A taint reserves a node for the pods that tolerate it. Either this pod belongs there and needs the toleration, or the cluster lacks a node for it.
    details: {taint: $taintKey}
    next:
      - "See who set it, and why: `$kubectlAll get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints`"
      - "The cloud controller removes $cloudTaint once it has set a node up: see why it has not, before you tolerate it."
    fixes:
      - {id: add-toleration, tolerations: $tolerations}
      - {id: add-toleration-stopgap, tolerations: $tolerations}
      - id: untaint
        title: Untaint $candidate, the only node
        target: Node/$candidate
        edits: [{path: "spec.taints[$taintIndex]", remove: true}]
  untolerated-taint/rke2-cilium:
    summary: "$name does not tolerate the etcd nodes' taint, so Cilium cannot come up[[ (chart $chart)]]"
    explain: "A known bug: rke2-cilium 1.18.0 and 1.18.1 narrowed the operator's tolerations, and left out node-role.kubernetes.io/etcd. Workers cannot join until Cilium runs, so provisioning stops."
    next:
      - "Affected: RKE2 v1.30.14+rke2r4, v1.31.12 and 13, v1.32.8 and 9, v1.33.4 and 5, and v1.34.1. Mended from v1.31.14, v1.32.10, v1.33.6 and v1.34.2."
      - "Under Rancher, add it to operator.tolerations in Cluster Management, Edit Config, Add-on: Cilium. Keep the list's other entries."
      - "Never remove the etcd taint. With one node, a second replica stays Pending by design."

  node-selector-mismatch:
    title: No node matches its nodeSelector
    summary: "no node matches the nodeSelector of $name[[: $label]][[; did you mean $similar?]]"
    explain: A node must carry every label in the nodeSelector, with exactly that value.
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
    summary: "$name is pinned to node $node, which does not exist"
    explain: A nodeName bypasses the scheduler, so nothing reports the mistake. The pod waits until it is cleaned up, and its replacement does the same.
    next: ["See the nodes: `$kubectlAll get nodes`"]
    fixes: [{id: drop-node-name, title: Let the scheduler choose a node, edits: [{path: pod.nodeName, remove: true}]}]

  node-affinity-mismatch:
    title: No node matches its affinity
    summary: "no node matches the affinity of $name[[: $label]][[; did you mean $similar?]]"
    explain: A node must pass every expression of at least one required term.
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
    next: ["Add a node, run fewer replicas, or make the rule a preference."]
    fixes:
      - *scale-down
      - id: relax-anti-affinity
        planner: relax-anti-affinity
        title: Make the anti-affinity a preference
        edits: [{path: pod.affinity.podAntiAffinity, json: $softened}]
      - {id: roll-back, needs: [revision]}

  pod-affinity:
    title: The pods that it must be near are not there
    summary: "the affinity of $name leaves it no node[[: each that fits $why]]"
    explain: Required affinity places a pod only beside running pods that match. By default they are sought in its own namespace.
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
    next: ["See where the replicas are: `$kubectl get pods -o wide`"]
    fixes:
      - id: relax-spread
        title: Make the spread a preference
        edits: [{path: "pod.topologySpreadConstraints[$index].whenUnsatisfiable", value: ScheduleAnyway}]
      - *scale-down

  host-port-conflict:
    title: Its host port is taken
    summary: "$name needs host port[[ $port]], which is taken on every node that fits"
    explain: Only one pod on a node can hold a host port. A Service reaches pods without one.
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
    details: {node: $candidate}
    next: ["Ask whether the maintenance is over: `$kubectlAll get nodes`"]
    fixes: [{id: uncordon, target: Node/$candidate}]

  volume-zone-conflict:
    title: Its volume is out of reach
    summary: "no node that would take $name can reach its volume[[ $volume]]"
    explain: A volume that lives in one zone or on one node ties its pod to that place, and no node there will take the pod.
    details: {volume: $volume}
    next:
      - "Compare the volume's node affinity with the nodes: `$kubectlAll describe pv $volume`"
      - "Add a node there, or restore a snapshot elsewhere. volumeBindingMode WaitForFirstConsumer prevents this."
    fixes: [{id: roll-back, needs: [revision]}]

  scheduling-gated:
    title: A scheduling gate holds it
    summary: "$name is held back by scheduling gate $gate"
    explain: The scheduler ignores a pod until its gates are removed. The controller that set this one has not done so, perhaps on purpose, as a queue does.
    details: {gate: $gate}
    next: ["Find the controller that owns $gate, and see why it holds the pod."]
    fixes:
      - id: remove-gate
        title: Remove its scheduling gates
        edits: [{path: pod.schedulingGates, remove: true}]

  scheduler-missing:
    title: No scheduler looks at it
    summary: "$name waits for a scheduler named $scheduler, which is not running"
    explain: A scheduler records why it cannot place a pod. Silence means that none has tried.
    details: {scheduler: $scheduler}
    next: ["Start that scheduler, or correct the name."]
    fixes:
      - id: reset-scheduler
        title: Use the default scheduler
        edits: [{path: pod.schedulerName, value: default-scheduler}]
  scheduler-missing/default:
    summary: "the scheduler is down[[ on $home]], so no new pod gets a node"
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
    details: {claim: $claim}
    next: ["Create the claim, or correct its name: `$kubectl get pvc`"]
    fixes:
      - id: set-claim
        title: Use claim $similar
        inputs: [{name: claim, default: $similar}]
        edits: [{path: "pod.volumes[name=$volume].persistentVolumeClaim.claimName", input: claim}]
      - {id: roll-back, needs: [revision]}

  rollout-deadlock:
    title: The rollout waits for itself
    summary: "$name cannot roll out: the new pod needs the place of an old one, which may not stop first"
    explain: A rolling update stops an old pod only once a new one is ready, unless maxUnavailable allows it sooner. The default of 25% rounds down to 0 below four replicas.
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
    fixes: [*recreate]
  rollout-deadlock/stateful:
    summary: "$name has a newer spec, but waits for its failing pod $pod to get ready first"
    explain: A StatefulSet replaces its pods only while all are ready. One that was made from a broken spec therefore stays, until it is deleted.
    confidence: likely
    next: ["Its volumes are kept. If the new pod fails too, its own cause will show: `$kubectl rollout history $workload`"]
    fixes: [{id: recreate-pod}]
