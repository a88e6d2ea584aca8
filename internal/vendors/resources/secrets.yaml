# A condition's message is always the same few words. The provider's error is only in a Warning event.
- &externalSecrets
  group: external-secrets.io
  kinds: [ExternalSecret]
  source: external-secrets/external-secrets, pkg/controllers/externalsecret/externalsecret_controller.go
  role: secret
  controller: '(^|-)external-secrets$'
  reports: true
  patience: 5m
  needs: [{path: spec.secretStoreRef, kind: SecretStore}, {path: spec.data.sourceRef.storeRef, kind: SecretStore}]
  makes: [spec.target.name, metadata.name]
  retry: {force-sync: now}

- <<: *externalSecrets
  kinds: [SecretStore, ClusterSecretStore]
  source: external-secrets/external-secrets, pkg/controllers/secretstore/common.go
  reports: false # one of another controller class is passed over
  needs: []
  makes: []
  retry: {}

# It ignores a change that leaves the spec as it is, so no annotation makes it try again. Its status can be switched off.
- group: bitnami.com
  kinds: [SealedSecret]
  source: bitnami-labs/sealed-secrets, pkg/controller/controller.go
  role: secret
  controller: 'sealed-secrets(-controller)?$'
  makes: [metadata.name]
  rules: [{condition: Synced, is: 'False', state: failing}]
  examples:
    - {state: failing, object: 'status: {conditions: [{type: Synced, status: "False", message: no key could decrypt secret (password)}]}'}
