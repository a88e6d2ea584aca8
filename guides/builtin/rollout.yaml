version: 1
id: rollout
title: A rollout has stalled
kinds: [Deployment]
symptoms: [ProgressDeadlineExceeded, has timed out progressing, exceeded its progress deadline]
ask: "Has the rollout stalled?"
when: {probe: rollout-overdue}
steps:
  # The guides for pods, and for their admission, have the last word on what they see.
  - {ask: "Are its pods refused?", probe: pods-missing, yes: {stop: true}}
  - {ask: "Do its pods show why?", probe: pods-hold-up, yes: {follow: true}, no: {cause: rollout-stalled}}

causes:
  rollout-stalled:
    title: The rollout has passed its deadline
    fallback: true
    summary: "$name has passed its progress deadline with $tally available: $message"
    explain: The Deployment has made no progress for progressDeadlineSeconds. It keeps trying, and never rolls back by itself. No pod that was seen says why.
    confidence: likely
    subject: object
    details: {reason: $reason, message: $message}
    next:
      - "See its pods and ReplicaSets: `$kubectl get replicasets,pods -o wide`"
      - "See what changed: `$kubectl rollout history deployment/$name`"
    fixes: [{id: roll-back, needs: [revision]}]
