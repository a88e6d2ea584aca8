version: 1
title: A routine restart goes wrong
level: medium
briefing: >
  Billing was restarted, as it is every week, and this time the new pod crashes. The old pods still serve. A colleague wants to
  roll back and go home. Make billing safe to restart, and finish the rollout.
hints:
  - The old pods and the new one run the same program. What does a container read only as it starts?
  - Read the crashed run's log, and find where that value comes from. T shows what was changed, and when.
  - ConfigMap billing was edited to say half_up. Make that half-up, and restart the Deployment.
causes: [config-changed]
diagnosis:
  - line: 'unknown rounding mode half|^half_up$'
    cause: An edit of its ConfigMap took effect at the restart
    not:
      - cause: The restart brought a new, faulty image
        why: The old pods and the new one run the same image and command.
      - cause: A key that it needs is missing from its ConfigMap
        why: The log quotes the key's value, so the key is there.
      - cause: The new pod landed on a faulty node
        why: The program starts, reads its settings and rejects one. It would do so on any node.
check:
  - {running: Deployment/billing, replicas: 2, keeps: [envFrom]}
  - {cleared: config-changed, text: No new pod of billing crashes}
debrief: >
  A container reads its variables once, as it starts. So a bad edit of a ConfigMap does no harm until the next restart, and
  whatever brings that restart gets the blame. A rollback only hides it: the old pods fail too once they are replaced.
commands:
  - kubectl -n $LAB_NAMESPACE logs -l app=billing --previous
  - kubectl -n $LAB_NAMESPACE get configmap billing -o yaml --show-managed-fields
  - podmend changes -n $LAB_NAMESPACE
