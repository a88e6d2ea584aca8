version: 1
title: Three replicas wanted, one pod to be seen
level: medium
briefing: >
  For tonight's event, chat was scaled to three replicas. There is still one pod, and no other is even
  Pending. You administer this namespace. Get all three ready.
hints:
  - A pod that was never created has no events. Who should have created it?
  - Read the ReplicaSet's events.
  - The ResourceQuota allows one pod. Raise it.
causes: [quota-exceeded]
diagnosis:
  - line: 'exceeded quota|^pods\s+1\s+1'
    cause: A quota allows no more pods
    not:
      - cause: No node has room for more pods
        why: Then the pods would exist, and be Pending. These are never created.
      - cause: Anti-affinity keeps the replicas apart
        why: That is for the scheduler to judge, and it has been given no pod to place.
      - cause: The Deployment's rollout is paused
        why: A paused Deployment still scales, and this one's ReplicaSet is trying to.
check:
  - {running: Deployment/chat, replicas: 3}
debrief: >
  A quota acts when a pod is created, so the refusal goes to the ReplicaSet, as a FailedCreate event.
  The ReplicaSet retries at ever longer intervals, so the pods may come some time after the quota is
  raised.
commands:
  - kubectl -n $LAB_NAMESPACE get deployments,replicasets
  - kubectl -n $LAB_NAMESPACE get events --field-selector reason=FailedCreate
  - kubectl -n $LAB_NAMESPACE describe resourcequota
