# An owner chain leads from the Certificate to its request, Order and Challenge. Only the last that ails says what is wrong.
- &certManager
  group: cert-manager.io
  kinds: [Certificate]
  source: cert-manager/cert-manager, internal/controller/certificates/policies/checks.go and pkg/controller/certificates/issuing
  role: certificate
  controller: '(^|-)cert-manager(-controller)?$'
  reports: true
  patience: 10m
  needs: &issuer [{path: spec.issuerRef, kind: Issuer, group: cert-manager.io}]
  makes: [spec.secretName]
  rules:
    - {condition: Issuing, is: 'False', state: failing}
    - {condition: Ready, is: 'False', reason: '^(Expired|IncorrectCertificate)$', state: failing}
    # The reason says why it issues, such as DoesNotExist or SecretMismatch, and not why it is stuck.
    - {condition: Issuing, is: 'True', state: working}
  examples:
    - state: working
      object: |
        status: {conditions: [{type: Ready, status: "False", reason: SecretMismatch}, {type: Issuing, status: "True", reason: SecretMismatch}]}
    - state: failing
      object: |
        status: {conditions: [{type: Ready, status: "True", reason: Ready}, {type: Issuing, status: "False", reason: policy.cert-manager.io}]}
    - state: failing
      object: |
        status: {conditions: [{type: Ready, status: "False", reason: Expired}, {type: Issuing, status: "True", reason: Renewing}]}

- <<: *certManager
  kinds: [CertificateRequest]
  source: cert-manager/cert-manager, pkg/controller/certificaterequests/sync.go
  step: true
  makes: []
  rules:
    - {condition: Ready, is: 'False', reason: '^Pending$', state: working}
  examples:
    - state: working
      object: |
        status: {conditions: [{type: Ready, status: "False", reason: Pending, message: 'Waiting on certificate issuance from order a/b: "pending"'}]}

- <<: *certManager
  kinds: [Issuer, ClusterIssuer]
  source: cert-manager/cert-manager, pkg/issuer/acme/setup.go
  needs: []
  makes: []
  rules: [{condition: Ready, is: 'False', state: failing}]
  examples:
    - {state: failing, object: 'status: {conditions: [{type: Ready, status: "False", reason: VaultSealed}]}'}

- <<: *certManager
  group: acme.cert-manager.io
  kinds: [Order, Challenge]
  source: cert-manager/cert-manager, pkg/controller/acmechallenges/sync.go
  step: true
  reports: false # a Challenge waits its turn with no status
  makes: []
  keep: [spec.dnsName, spec.type]
  rules:
    - {field: status.state, is: '^(invalid|errored|expired)$', state: failing, message: status.reason}
    - {field: status.reason, is: '^Error (presenting|accepting)', state: failing, message: status.reason, means: PresentError}
    # An Order is "ready" before it is finalised.
    - {field: status.state, is: '^(pending|ready|processing)$', state: working, message: status.reason}
  examples:
    - {state: working, object: 'status: {state: ready}'}
    - {state: working, object: "status: {state: pending, reason: \"Waiting for HTTP-01 challenge propagation: failed to perform self check\"}"}
    - {state: well, object: 'status: {state: valid, reason: Successfully authorized domain}'}
