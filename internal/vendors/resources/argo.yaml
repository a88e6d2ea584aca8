# Its conditions have no status: to be there is to hold. OutOfSync is no fault in itself.
- group: argoproj.io
  kinds: [Application]
  source: argoproj/argo-cd, pkg/apis/application/v1alpha1/types.go and docs/user-guide/auto_sync.md
  role: gitops
  controller: 'application-controller$'
  reports: true
  lists: status.resources
  elsewhere:
    - {field: spec.destination.server, not: '^https://kubernetes\.default\.svc'}
    - {field: spec.destination.name, not: '^in-cluster$'}
  # This compares with the source again. It does not repeat a sync that failed.
  retry: {argocd.argoproj.io/refresh: hard}
  retryNot: [SyncFailed, Degraded, Progressing, Syncing]
  rules:
    - {condition: InvalidSpecError, state: failing, means: InvalidSpecError}
    - {condition: ComparisonError, state: failing, means: ComparisonError}
    # The last operation stays on record after the application has come into sync by other means.
    - &operation
      field: status.operationState.phase
      is: '^(Failed|Error)$'
      and: {field: status.sync.status, not: '^Synced$'}
      state: failing
      means: SyncFailed
      message: status.operationState.message
      since: status.operationState.finishedAt
    - {condition: SyncError, state: failing, means: SyncFailed}
    # A hook is no part of what is compared, so one that failed leaves it Synced.
    - {<<: *operation, and: {field: status.operationState.syncResult.resources.hookPhase, is: '^(Failed|Error)$'}}
    - {field: status.health.status, is: '^Degraded$', state: failing, message: status.health.message, since: status.health.lastTransitionTime}
    - {<<: *operation, is: '^(Running|Terminating)$', and: null, state: working, means: Syncing, since: status.operationState.startedAt}
    - {field: status.health.status, is: '^Progressing$', state: working, since: status.health.lastTransitionTime}
    - {condition: UnknownError, state: failing}
    - {field: status.health.status, is: '^Suspended$', state: paused}
    - {field: status.health.status, state: well}
  examples:
    - {state: well, object: 'status: {health: {status: Healthy}, sync: {status: Synced}, operationState: {phase: Failed}}'}
    - {state: failing, object: 'status: {health: {status: Healthy}, sync: {status: OutOfSync}, operationState: {phase: Failed}}'}
    - {state: well, object: 'status: {health: {status: Missing}, sync: {status: OutOfSync}, conditions: [{type: OrphanedResourceWarning}]}'}

- &rollouts
  group: argoproj.io
  kinds: [Rollout]
  source: argoproj/argo-rollouts, utils/rollout/rolloututil.go
  controller: 'argo-rollouts$'
  reports: true
  rules:
    - {field: status.phase, is: '^Degraded$', state: failing, message: status.message}
    - {field: status.phase, is: '^Paused$', state: paused}
    - {field: status.phase, is: '^Progressing$', state: working, message: status.message}
    - {field: status.phase, is: '^Healthy$', state: well}
  examples:
    - {state: working, object: 'status: {phase: Progressing, conditions: [{type: Healthy, status: "False", reason: RolloutHealthy}]}'}

- <<: *rollouts
  kinds: [AnalysisRun, Experiment]
  step: true
  rules: []
  examples: [{state: failing, object: 'status: {phase: Failed}'}]

- group: argoproj.io
  kinds: [AppProject, AnalysisTemplate, ClusterAnalysisTemplate, WorkflowTemplate, ClusterWorkflowTemplate]
  source: argoproj/argo-cd, pkg/apis/application/v1alpha1/app_project_types.go
  mute: true
