version: 1
title: A Deployment without any pods
level: medium
briefing: >
  After a security review, the exporter was to run under an identity of its own. Now it has no pods at
  all. Get both pods ready.
hints:
  - With no pod to describe, go one level up.
  - The ReplicaSet's events say why its pods are refused.
  - The ServiceAccount named in the template does not exist. Create it.
causes: [serviceaccount-missing]
diagnosis:
  - line: 'serviceaccount .* not found'
    cause: Its ServiceAccount does not exist
    not:
      - cause: Its ServiceAccount lacks a Role
        why: RBAC matters only once a pod runs and calls the API. These pods are never created.
      - cause: A quota allows no more pods
        why: 'The refusal would say "exceeded quota".'
      - cause: Pod Security refuses its pods
        why: 'The refusal would say "violates PodSecurity".'
check:
  - {running: Deployment/exporter, replicas: 2}
debrief: >
  Admission refuses a pod whose ServiceAccount is missing, but accepts the Deployment that would make
  it. Whenever pods are absent rather than failing, read the events of their ReplicaSet.
commands:
  - kubectl -n $LAB_NAMESPACE get events --field-selector reason=FailedCreate
  - kubectl -n $LAB_NAMESPACE get serviceaccounts
