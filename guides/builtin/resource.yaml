version: 1
id: resource
title: A custom resource is not well
kinds: [(custom)]
symptoms:
  [custom resource, operator, ReconcileFailed, ReconciliationFailed, DependencyNotReady, SecretSyncedError, Issuing certificate as Secret does not exist,
   one or more objects failed to apply, ComparisonError, Waiting for controller]
ask: "Does the custom resource report trouble?"
when: {probe: resource-ailing}
steps:
  - {ask: "Is its Helm release locked?", minor: true, probe: release-locked, yes: {step: locked}}
  - ask: "Is something that it needs unwell or missing?"
    probe: resource-needs
    cases: {ailing: {follow: true}, missing: {step: overdue}}
  - {ask: "Is something that it runs unwell?", probe: resource-parts, yes: {follow: true}}
  - {ask: "Does it wait for work that goes on?", minor: true, probe: need-at-work, yes: {stop: true}}
  - {id: overdue, ask: "Has it failed, or waited for too long?", probe: resource-overdue, cases: {failed: {step: log}}, no: {stop: true}}
  - ask: "Is its controller down?"
    probe: controller-state
    is: [failing, stopped, refused]
    cases:
      failing: {follow: true}
      stopped: {cause: resource-not-reconciled/stopped}
      refused: {cause: resource-not-reconciled/refused}
  - {id: log, ask: "Does its controller's log speak of it?", minor: true, probe: controller-says}
  - {ask: "Is there advice for its error?", hidden: true, probe: message-says, topic: resource}
  - ask: "What kind of work does this resource do?"
    hidden: true
    probe: resource-role
    cases:
      certificate: {cause: certificate-not-issued}
      secret: {cause: secret-not-synced}
      gitops: {cause: gitops-sync-failed}
      helm: {cause: helm-release-failed/resource}
      gateway: {cause: gateway-not-programmed}
      node: {cause: node-provisioning-failed}
    yes: {cause: resource-failing}
  - {yes: {stop: true}}

  - {id: locked, ask: "Is the record of that operation at hand?", hidden: true, probe: release-locked, yes: {follow: true}}
  - {yes: {cause: helm-release-stuck/reported}}

causes:
  resource-failing:
    title: A custom resource is failing
    fallback: true
    summary: "$failing[[ has been at work for $stalled]][[ needs $lacks $missing, which does not exist]]: $said"
    explain: Its controller cannot make it what its spec asks for. podmend knows no more of this kind than its status tells, so these are the controller's own words.
    subject: suspect
    confidence: likely
    fold: 5
    alike: "$failingKind $reason"
    details: &details {reason: $reason, message: $said, missing: $missing}
    next:
      - $remedy
      - &similar "There is a $lacks named $similar; if that was meant, correct the name: `$kubectl edit $objectResource $object`"
      - &describe "Read its status and events: `$kubectl describe $objectResource $object`"
      - &log "Read its controller's log: `$kubectlAll -n $controllerNamespace logs $controllerResource --tail=200`"

  certificate-not-issued:
    title: A certificate is not issued
    summary: "$kind $name cannot issue[[ after $stalled]][[: $lacks $missing does not exist]]: $said"
    explain: A Certificate asks its Issuer through a request and, for ACME, an Order with a Challenge for each name. The Secret is written only when all have succeeded.
    subject: suspect
    confidence: likely
    fold: 5
    alike: "$failingKind $reason"
    details: *details
    next: [$remedy, *similar, *describe, *log]

  secret-not-synced:
    title: A Secret is not synced
    summary: "$failing cannot sync[[ after $stalled]][[: $lacks $missing does not exist]]: $said"
    explain: A controller makes this Secret from an outside store, or from sealed data. Until that works the Secret is missing, or keeps its old values. One made by hand would be overwritten or refused.
    subject: suspect
    confidence: likely
    fold: 5
    alike: "$failingKind $reason"
    details: *details
    next:
      - $remedy
      - *similar
      - *describe
      - *log
      - &retry "Once that is mended, have it try again: `$kubectl annotate --overwrite $objectResource $object $retryAnnotation`"
    fixes: &reconcile [{id: reconcile, needs: [passing]}]

  gitops-sync-failed:
    title: A sync from its source has failed
    summary: "$failing[[ has been at work for $stalled]][[ needs $lacks $missing, which does not exist]]: $said"
    explain: The controller could not fetch, build or apply what the repository holds, so the cluster runs an older state, or only part of the new one. Mend it at the source; a change by hand is reverted.
    subject: suspect
    confidence: likely
    fold: 5
    alike: "$failingKind $reason"
    details: *details
    next: [$remedy, *similar, *describe, *log, *retry]
    fixes: *reconcile

  helm-release-failed/resource:
    summary: "$failing[[ has been at work for $stalled]][[ needs $lacks $missing, which does not exist]]: $said"
    subject: suspect
    confidence: likely
    details: {release: $release, reason: $reason, message: $said}
    next: [*similar, *describe, "See its revisions: `$helmCommand history $release`", *log, *retry]
    fixes: *reconcile

  gateway-not-programmed:
    title: A Gateway does not serve
    summary: "$failing does not serve[[ after $stalled]][[: $lacks $missing does not exist]]: $said"
    explain: A Gateway carries traffic only once the controller of its class has accepted it, resolved its certificates and given it an address. Each listener is judged by itself.
    subject: suspect
    severity: critical
    confidence: likely
    details: *details
    next: [*similar, *describe, "See which classes have a controller: `$kubectlAll get gatewayclasses`"]

  node-provisioning-failed:
    title: A node cannot be provided
    summary: "$failing cannot provide a node[[ after $stalled]][[: $lacks $missing does not exist]]: $said"
    explain: Pods that fit nowhere wait for an autoscaler to add a node. It has tried, and the cloud or its own settings stop it. To shrink the pods would only hide that.
    subject: suspect
    confidence: likely
    fold: 2
    alike: "$failingKind $reason"
    details: *details
    next: [$remedy, *describe, *log]
  node-provisioning-failed/event:
    summary: "no node can be provided for $app: $said"
    confidence: likely
    details: {message: $said}
    next:
      - "Raise the quota or limit that it names, or allow more zones and machine types: `$kubectl describe $subjectResource $name`"
