version: 1
id: budget
title: A disruption budget allows no eviction
kinds: [PodDisruptionBudget]
symptoms: ["Cannot evict pod as it would violate the pod's disruption budget"]
ask: "Does the disruption budget block evictions?"
when: {probe: budget-exhausted}
steps:
  - {ask: "Does it forbid every eviction?", probe: budget-exhausted, cases: {always: {cause: pdb-blocks-drain}, recovering: {follow: true}}}
causes:
  pdb-blocks-drain:
    title: A disruption budget blocks drains
    summary: "budget $name lets no pod of $guarded be evicted[[, so $draining cannot be drained]]"
    explain: The budget needs every replica that there is, so a drain or a node upgrade waits for ever.
    subject: object
    severity: warning
    confidence: confirmed
    next: ["Run one more replica than the budget needs, or let it spare one: `$kubectl get pdb $name`"]
    fixes:
      - {id: scale, title: "Scale $guarded to $enough", target: $guarded, inputs: [{name: replicas, default: $enough}]}
      - id: loosen-budget
        title: Allow one pod to be unavailable
        edits: [{path: spec.minAvailable, remove: true}, {path: spec.maxUnavailable, value: 1}]
