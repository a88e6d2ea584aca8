version: 1
title: Every deployment is refused
level: medium
practiceOnly: it needs a Helm release
briefing: >
  The newsletter runs well, but its pipeline fails at `helm upgrade` on every try. The run before those was cancelled half way, and
  none is running now. This team's Helm keeps its records in ConfigMaps. Make the release fit to be upgraded again. In a guide,
  ! runs helm for you.
hints:
  - Nothing is wrong with the pods. Where does Helm keep what it knows of a release?
  - Compare the label status on the release's records.
  - Revision 3 is still pending-upgrade, which locks the release. Roll back to revision 2.
causes: [helm-release-stuck]
diagnosis:
  - line: 'status=pending-upgrade'
    cause: A cancelled upgrade left the release locked
    not:
      - cause: The last upgrade failed and must be cleaned up
        why: A failed revision locks nothing, and the next upgrade would go ahead. This one is still pending.
      - cause: Helm waits for a pod that is not ready
        why: The pod is ready, and no helm is running that could wait for it.
      - cause: Someone changed the Deployment by hand
        why: Helm would merge or overwrite such a change. It refuses before it looks at any object.
check:
  - {running: Deployment/newsletter}
  - {cleared: helm-release-stuck, text: Helm would accept the next upgrade}
  - {cleared: helm-release-failed, text: The release's newest revision is not a failed one}
debrief: >
  Helm marks a revision as pending before it starts, and changes the mark when it ends. If it is killed in between, the mark stays,
  and every later upgrade takes it for one that is still running. A rollback writes a new revision, and so lifts the lock.
commands:
  - helm -n $LAB_NAMESPACE history newsletter
  - kubectl -n $LAB_NAMESPACE get configmaps -l owner=helm --show-labels
