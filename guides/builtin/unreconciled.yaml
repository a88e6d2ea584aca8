version: 1
id: unreconciled
title: Nothing reconciles a custom resource
kinds: [(custom)]
symptoms: [observedGeneration, no status, cannot list resource, failed to wait for caches to sync]
ask: "Is the custom resource left unreconciled?"
when: {probe: resource-unanswered}
steps:
  - ask: "Is its controller down?"
    probe: controller-state
    is: [failing, stopped, refused]
    cases:
      failing: {follow: true}
      stopped: {cause: resource-not-reconciled/stopped}
      refused: {cause: resource-not-reconciled/refused}
  - ask: "Should a controller have set its status by now?"
    probe: status-expected
    cases: {declared: {step: declared}, room: {step: room}}
    no: {stop: true}
  - ask: "Has its controller been found?"
    probe: controller-state
    cases: {absent: {cause: resource-not-reconciled/absent}}
    yes: {cause: resource-not-reconciled}
    no: {cause: resource-not-reconciled}
  # Many kinds are only settings, so with less to go by it takes a missing controller too.
  - {id: declared, ask: "Is its controller missing from the cluster?", probe: controller-state, is: [absent], yes: {cause: resource-not-reconciled/absent}, no: {stop: true}}
  - {id: room, ask: "Is its controller missing from the cluster?", probe: controller-state, is: [absent], yes: {cause: resource-not-reconciled/perhaps}}

causes:
  resource-not-reconciled:
    title: Nothing reconciles it
    summary: "$failing is not reconciled[[ after $lasted]]: $said"
    explain: A custom resource does nothing by itself. A controller has to watch it, act on it and write its status. This one may watch other namespaces or another class, or be stuck.
    subject: suspect
    confidence: likely
    fold: 2
    alike: $group
    details: {controller: $controller}
    next:
      - "Read its controller's log: `$kubectlAll -n $controllerNamespace logs $controllerResource --tail=200`"
      - "Check that a controller for $group runs, and watches this namespace: `$kubectlAll get deployments -A`"
  resource-not-reconciled/absent:
    summary: "$failing is not reconciled[[ after $lasted]], and no controller for $group seems to be installed"
    subject: object
    confidence: likely
    next: &install ["Install its operator, unless that runs outside the cluster. To uninstall one leaves its resources behind: `$kubectlAll get deployments -A`"]
  resource-not-reconciled/perhaps:
    summary: "$failing has no status, and no controller for $group seems to be installed; it may need none"
    subject: object
    severity: info
    confidence: possible
    next: *install
  resource-not-reconciled/stopped:
    title: This controller is scaled to zero
    summary: "$failing is not reconciled: its controller, $name, is scaled to zero"
    confidence: likely
    next: ["Find out why it was stopped before you start it: it will act on all that has changed since."]
    fixes: [{id: scale, title: Start it again, inputs: [{name: replicas, default: "1"}]}]
  resource-not-reconciled/refused:
    title: This controller lacks a permission
    summary: "$failing is not reconciled: its controller, $name, may not $verb $refusedResource"
    confidence: likely
    absorbs: [rbac-denied]
    details: {controller: $controller, serviceAccount: $account, verb: $verb, resource: $refusedResource}
    next:
      - "Check it: `$kubectlAll auth can-i $verb $refusedResource -A --as $account`"
      - "Apply the roles and bindings of the operator's own release again. They are often left behind in an upgrade, or bound in another namespace."
