version: 1
id: release
title: A Helm release has failed, or is stuck
kinds: [Secret, ConfigMap]
symptoms:
  [another operation (install/upgrade/rollback) is in progress, pending-upgrade, pending-install, pending-rollback, UPGRADE FAILED, INSTALLATION FAILED,
   has no deployed releases, hooks failed, helm]
ask: "Has the Helm release failed, or is it stuck?"
when: {probe: release-unwell}
steps:
  - ask: "Was a Helm operation left unfinished?"
    probe: release-unwell
    cases: {stuck: {step: stuck}, uninstalling: {cause: helm-release-stuck/uninstalling}}
  - {ask: "Does a custom resource install it?", minor: true, probe: release-managed, yes: {follow: true}}
  - ask: "Did a hook fail?"
    probe: release-hook
    yes: {follow: true, known: true, next: &back ["Release $release has failed with it. To go back to revision $goodRevision: `$helmCommand rollback $release $goodRevision`"]}
    no: {step: parts}
  - {yes: {cause: helm-release-failed/hook}}
  - {id: parts, ask: "Is one of its workloads unwell?", probe: release-parts, yes: {follow: true, next: *back}}
  - {yes: {cause: helm-release-failed}}
  - {id: stuck, ask: "Was it waiting for a hook?", minor: true, probe: release-hook}
  - {yes: {cause: helm-release-stuck}}

causes:
  helm-release-stuck:
    title: A Helm release is stuck
    summary: "release $release is still $releaseStatus[[ after $lasted]], so Helm refuses every upgrade"
    explain: Helm marks a revision as pending before it starts, and changes the mark when it ends. If it is killed in between, the mark stays, and each later try fails with "another operation (install/upgrade/rollback) is in progress".
    subject: object
    confidence: likely
    details: &details {release: $release, revision: $releaseRevision, status: $releaseStatus, rollbackTo: $goodRevision, hook: $job}
    next:
      - &running "First make sure that no helm is still at work on it, as one with a long --timeout may be."
      - "Go back to revision $goodRevision, which was the last deployed: `$helmCommand rollback $release $goodRevision`"
      - "No revision was ever deployed. Remove what it made, its claims included, and install it again: `$helmCommand uninstall $neverDeployed`"
      - "See its revisions: `$helmCommand history $release`"
  helm-release-stuck/uninstalling:
    summary: "release $release is still uninstalling[[ after $lasted]]"
    explain: Helm was stopped, or a pre-delete hook failed, in the middle of an uninstall. The release can be neither upgraded nor installed again.
    confidence: likely
    next: [*running, "Finish it, with --no-hooks if a hook fails again: `$helmCommand uninstall $release`"]
  helm-release-stuck/reported:
    summary: "release $release of $failing is locked: $said"
    confidence: likely
    next:
      - *running
      - "Go back to revision $goodRevision, which was the last deployed: `$helmCommand rollback $release $goodRevision`"
      - "Find the last deployed revision, and roll back to it: `$helmCommand history $release`"

  helm-release-failed:
    title: A Helm release has failed
    summary: "revision $releaseRevision of release $release has failed[[; revision $goodRevision was the last deployed]]"
    explain: Helm gave up part of the way, and does not undo what it had applied. The cluster may hold some of each revision.
    subject: object
    confidence: confirmed
    details: *details
    next:
      - "Helm keeps the reason with the revision's values, which podmend never reads: `$helmCommand history $release`"
      - &rollback "Mend it and upgrade again, or go back to revision $goodRevision: `$helmCommand rollback $release $goodRevision`"
      - &again "No revision of $neverDeployed was ever deployed, so there is none to go back to. Mend it, and run helm upgrade."
  helm-release-failed/hook:
    title: A Helm hook has failed
    summary: "release $release has failed in its $hook hook, Job $job[[: $line]]"
    subject: suspect
    confidence: confirmed
    next:
      - "Read the hook's log before the next try deletes it: `$kubectl logs job/$job`"
      - *rollback
      - *again
