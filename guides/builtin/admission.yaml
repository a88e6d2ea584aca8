version: 1
id: admission
title: A workload cannot create its pods
kinds: [Deployment, StatefulSet, DaemonSet, ReplicaSet, Job]
symptoms: [FailedCreate, exceeded quota, must specify limits.cpu, violates PodSecurity, error looking up service account, failed calling webhook, no PriorityClass with name, maximum memory usage per Container]
ask: "Is the workload unable to create its pods?"
when: {probe: pods-missing}
steps:
  - {ask: "Is the error under two minutes old, so that it may pass?", minor: true, probe: passing-error, yes: {stop: true}}
  - {ask: "Is a quota used up?", probe: quota-exceeded, yes: {cause: quota-exceeded}}
  - {ask: "Does a quota demand resources?", minor: true, probe: quota-wants-resources, yes: {cause: quota-requires-resources}}
  - {ask: "Does it break a LimitRange?", minor: true, probe: limit-range-violated, yes: {cause: limitrange-violation}}
  - {ask: "Does Pod Security refuse it?", minor: true, probe: security-denied, yes: {cause: pod-security-denied}}
  - {ask: "Is its ServiceAccount missing?", probe: account-missing, yes: {cause: serviceaccount-missing}}
  - {ask: "Is its PriorityClass missing?", minor: true, probe: priority-missing, yes: {cause: priorityclass-missing}}
  - ask: "Does a webhook or policy deny it?"
    probe: message-says
    topic: admission
    cases:
      runtime-class: {cause: runtimeclass-missing}
      denied: {cause: webhook-denied}
  - {ask: "Does a webhook not answer?", probe: webhook-unreachable, yes: {follow: true}, no: {step: reason}}
  - {yes: {cause: webhook-unavailable/called}}
  - {id: reason, ask: "Does the refusal say why?", probe: reason-given, yes: {cause: pod-refused}}
  - {id: controllers, ask: "Is the controller manager down?", probe: controllers-silent, yes: {follow: true}}
  - {yes: {cause: unexplained}}

causes:
  quota-exceeded:
    title: A quota is used up
    summary: "$app has $tally: quota $name allows $key $hard, and $used is used"
    explain: A ResourceQuota refuses whatever would take the namespace past it. No pod is created, so only the owner's events tell.
    confidence: confirmed
    subject: suspect
    details: {resource: $resource, quota: $name}
    next:
      - "See what uses it: `$kubectl describe resourcequota $name`"
      - "The controller tries again by itself, but can wait up to 16 minutes between tries."
    fixes:
      - &raise
        id: raise-quota
        title: "Raise[[ $others, and]] $key to $enough"
        inputs: [{name: limit, default: $enough, type: quantity}]
        edits: [{path: spec.hard, json: $raised, optional: true}, {path: 'spec.hard["$key"]', input: limit, direction: up}]
      - id: set-resources
        title: Lower the $resource request of $app to $fits
        target: $workload
        inputs: [{name: $resource, default: $fits, type: quantity}]
        edits: [{path: container.resources.requests.$resource, input: $resource, direction: down}]
  quota-exceeded/full:
    summary: "quota $name leaves no room for[[ claim $claim]][[ Service $service]], which $app needs: it allows $key $hard"
    explain: A ResourceQuota refuses whatever would take the namespace past it. Only whoever applied the object saw the error, and nothing tries again.
    confidence: likely
    next: ["Raise the quota, then apply the missing object again: `$kubectl describe resourcequota $name`"]
    fixes:
      - *raise
      - id: raise-quota
        title: Raise $key
        inputs: [{name: limit, type: quantity, help: "what is used, and the size of the missing claim"}]
        edits: [{path: 'spec.hard["$key"]', input: limit, direction: up}]

  quota-requires-resources:
    title: A quota demands requests or limits
    summary: "$name has $tally: quota $quota demands $lacking"
    explain: Where a quota counts CPU or memory, every container must state its own, unless a LimitRange supplies defaults.
    confidence: confirmed
    details: {quota: $quota}
    next: ["Size them by what it really uses, within the quota: `$kubectl describe resourcequota $quota`"]
    fixes:
      - id: set-resources
        title: Set the missing requests and limits
        inputs: [{name: cpu, default: 100m, type: quantity}, {name: memory, default: 64Mi, type: quantity}]
        edits:
          - {path: $requests_cpu, input: cpu, optional: true}
          - {path: $limits_cpu, input: cpu, optional: true}
          - {path: $requests_memory, input: memory, optional: true}
          - {path: $limits_memory, input: memory, optional: true}

  limitrange-violation:
    title: It is outside a LimitRange
    summary: "$name has $tally: $violation"
    explain: A LimitRange bounds each container's requests and limits, and may add defaults that clash with those given.
    confidence: confirmed
    details: {resource: $resource}
    next: ["See the bounds: `$kubectl describe limitrange`"]
    fixes:
      - id: set-resources
        title: Bring its $resource to $bound
        inputs: [{name: $resource, default: $bound, type: quantity}]
        edits: [{path: $paths, input: $resource}]
      - {id: roll-back, needs: [revision]}

  pod-security-denied:
    title: Pod Security refuses its pods
    summary: "$name has $tally: the namespace enforces \"$level\", and it has $violations"
    explain: A label on the namespace enforces a Pod Security level. The workload is accepted with a warning, and each of its pods is then refused.
    confidence: confirmed
    details: {level: $level}
    next: ["Give up what the level forbids, or move it to a namespace that allows it: `$kubectlAll get namespace $namespace --show-labels`"]
    fixes:
      - id: set-security-context
        title: Add the securityContext that it lacks
        needs: [contexts]
        inputs: [{name: user, default: "65534", type: integer, help: the numeric user to run as}]
        edits:
          - {path: "${contexts}.allowPrivilegeEscalation", value: false}
          - {path: "${contexts}.capabilities.drop", value: [ALL]}
          - {path: pod.securityContext.runAsNonRoot, value: true}
          - {path: pod.securityContext.seccompProfile.type, value: RuntimeDefault}
          - {path: $userPath, input: user, optional: true}
      - id: set-security-context
        title: Declare it a Windows pod that does not run as administrator
        needs: [contexts]
        edits: [{path: pod.os.name, value: $windows}, {path: pod.securityContext.runAsNonRoot, value: true}]
      - {id: roll-back, needs: [revision]}

  serviceaccount-missing:
    title: Its ServiceAccount does not exist
    summary: "$name has $tally: ServiceAccount $account does not exist[[; did you mean $similar?]]"
    explain: A pod is refused unless its ServiceAccount exists in its namespace.
    confidence: confirmed
    details: {serviceAccount: $account}
    next: ["A new account has no permissions. See what is bound to that name: `$kubectl get rolebindings -o wide`"]
    fixes:
      - id: set-service-account
        title: Use ServiceAccount $similar
        edits: [{path: pod.serviceAccountName, value: $similar}, {path: pod.serviceAccount, value: $similar}]
      - id: create-service-account
        planner: create
        object: {apiVersion: v1, kind: ServiceAccount, metadata: {name: $account, namespace: $namespace}}
      - {id: roll-back, needs: [revision]}

  priorityclass-missing:
    title: Its PriorityClass does not exist
    summary: "$name has $tally: PriorityClass $class does not exist[[; did you mean $similar?]]"
    explain: A pod is refused unless the PriorityClass that it names exists.
    confidence: confirmed
    details: {class: $class}
    next: ["See the classes: `$kubectlAll get priorityclass`"]
    fixes:
      - id: set-priority-class
        title: Use PriorityClass $similar
        edits: [{path: pod.priorityClassName, value: $similar}]
      - id: drop-priority-class
        title: Run at the default priority
        edits: [{path: pod.priorityClassName, remove: true}]

  runtimeclass-missing:
    title: Its RuntimeClass does not exist
    summary: "$name has $tally: RuntimeClass $class does not exist"
    explain: A pod is refused unless the RuntimeClass that it names exists. It may have been chosen to isolate the pod, so think before you drop it.
    confidence: likely
    details: {class: $class}
    next: ["See the classes: `$kubectlAll get runtimeclass`"]
    fixes: [{id: roll-back, needs: [revision]}]

  webhook-denied:
    title: An admission policy denies its pods
    summary: "$name has $tally: $webhook denies them[[: $why]]"
    explain: A webhook or policy looked at the pod and said no. That is a rule at work, and its message says what it wants.
    confidence: likely
    details: {webhook: $webhook}
    next: ["Meet the rule, or ask its owner for an exception: `$kubectl events --types=Warning`"]
    fixes: [{id: roll-back, needs: [revision]}]

  pod-refused:
    title: Its pods are refused
    fallback: true
    stage: true
    summary: "$name has $tally, because they are refused: $said"
    explain: The API server accepted the workload, and refuses each pod that its controller makes. This is its own reason.
    confidence: likely
    details: {message: $said}
    next:
      - $remedy
      - "Read the whole refusal: `$kubectl events --types=Warning`"
    fixes: [{id: roll-back, needs: [revision]}]
