# A resource that no controller has seen has the status {observedGeneration: -1}.
- &flux
  group: kustomize.toolkit.fluxcd.io
  kinds: [Kustomization]
  source: fluxcd/kustomize-controller, internal/controller/kustomization_controller.go
  role: gitops
  controller: 'kustomize-controller$'
  reports: true
  patience: 15m
  needs: [{path: spec.sourceRef, group: source.toolkit.fluxcd.io, lenient: true}, {path: spec.dependsOn}]
  elsewhere: [{field: spec.kubeConfig.secretRef.name}, {field: spec.kubeConfig.configMapRef.name}]
  retry: {reconcile.fluxcd.io/requestedAt: now}
  rules:
    # This follows every commit, until what it depends on has caught up.
    - &waits {condition: Ready, is: 'False', reason: '^(DependencyNotReady|SourceNotReady|HealthCheckCanceled)$', state: unready}
  examples:
    - state: unready
      object: |
        status: {conditions: [{type: Ready, status: "False", reason: DependencyNotReady, message: "dependency 'a/b' revision is not up to date"}]}

- <<: *flux
  group: helm.toolkit.fluxcd.io
  kinds: [HelmRelease]
  source: fluxcd/helm-controller, api/v2/helmrelease_types.go, condition_types.go and annotations.go
  role: helm
  controller: 'helm-controller$'
  needs:
    - {path: status.helmChart, kind: HelmChart, group: source.toolkit.fluxcd.io, lenient: true}
    - {path: spec.chartRef, group: source.toolkit.fluxcd.io, lenient: true}
    - {path: spec.chart.spec.sourceRef, group: source.toolkit.fluxcd.io, lenient: true}
    - {path: spec.dependsOn}
  keep: [spec.releaseName, spec.targetNamespace, spec.storageNamespace]
  # Only with resetAt, equal to requestedAt, does it try again once its retries are used up.
  retry: {reconcile.fluxcd.io/requestedAt: now, reconcile.fluxcd.io/resetAt: now}
  rules:
    - *waits
    # After a remediation Ready only says that the rollback succeeded.
    - {condition: Released, is: 'False', and: {condition: Ready, is: 'False'}, state: failing}
  examples:
    - state: failing
      object: |
        status: {conditions: [{type: Ready, status: "False", reason: RollbackSucceeded}, {type: Released, status: "False", reason: UpgradeFailed}]}

# One of type oci is never given a status.
- &source
  <<: *flux
  group: source.toolkit.fluxcd.io
  kinds: [HelmRepository]
  source: fluxcd/source-controller, api/v1/condition_types.go
  controller: 'source-controller$'
  reports: false
  needs: []
  elsewhere: []
  rules: [{field: spec.type, is: '^oci$', state: well}]
  examples:
    - {state: well, object: '{spec: {type: oci}, status: {observedGeneration: -1}}'}

- <<: *source
  kinds: []
  reports: true
  needs: [{path: spec.sourceRef, lenient: true}]
  rules: []
  examples:
    - {state: failing, object: 'status: {conditions: [{type: FetchFailed, status: "True"}, {type: ArtifactInStorage, status: "True"}]}'}

- group: notification.toolkit.fluxcd.io
  kinds: [Alert, Provider]
  source: fluxcd/notification-controller, api/v1beta3/alert_types.go
  mute: true
