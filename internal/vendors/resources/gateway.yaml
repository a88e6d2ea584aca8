- &gateway
  group: gateway.networking.k8s.io
  kinds: [Gateway]
  source: kubernetes-sigs/gateway-api, apis/v1/gateway_types.go
  role: gateway
  reports: true
  patience: 10m
  needs: [{path: spec.gatewayClassName, kind: GatewayClass}, {path: spec.listeners.tls.certificateRefs, kind: Secret}]
  keep: [spec]
  examples:
    - state: well
      object: |
        status:
          conditions: [{type: Programmed, status: "True", reason: Programmed}]
          listeners: [{name: web, conditions: [{type: Conflicted, status: "False", reason: NoConflicts}]}]
    - state: working
      object: |
        status: {conditions: [{type: Accepted, status: Unknown, reason: Pending, message: Waiting for controller}]}

- <<: *gateway
  kinds: [GatewayClass]
  source: kubernetes-sigs/gateway-api, apis/v1/gatewayclass_types.go
  needs: []
  # With SupportedVersion False it serves as best it can.
  rules: [{condition: Accepted, is: 'True', state: well}]
  examples:
    - state: well
      object: |
        status: {conditions: [{type: Accepted, status: "True"}, {type: SupportedVersion, status: "False", reason: UnsupportedVersion}]}

- <<: *gateway
  kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
  source: kubernetes-sigs/gateway-api, apis/v1/shared_types.go
  role: route
  reports: false # a mesh may serve a route without writing to it
  needs: [{path: spec.parentRefs, kind: Gateway}, {path: spec.rules.backendRefs, kind: Service}]
  examples:
    - state: failing
      object: |
        status: {parents: [{parentRef: {name: edge}, conditions: [{type: Accepted, status: "False", reason: NoMatchingListenerHostname}]}]}

- group: gateway.networking.k8s.io
  kinds: [ReferenceGrant]
  source: kubernetes-sigs/gateway-api, apis/v1beta1/referencegrant_types.go
  mute: true
  keep: [spec]

# Older releases write the state as its number.
- &gloo
  group: gateway.solo.io
  source: solo-io/solo-kit, api/v1/status.proto
  rules:
    - {field: status.state, is: '^2$', state: failing, means: Rejected, message: status.reason}
    - {field: status.state, is: '^3$', state: failing, means: Warning, message: status.reason}
  examples:
    - {state: failing, object: 'status: {state: 3, reason: the upstream has no endpoint}'}
- {<<: *gloo, group: gloo.solo.io}
