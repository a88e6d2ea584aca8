# A launch that failed is Launched=Unknown. A claim is deleted if it has not registered within 15 minutes.
- &karpenter
  group: karpenter.sh
  kinds: [NodeClaim]
  source: kubernetes-sigs/karpenter, pkg/apis/v1/nodeclaim_status.go and pkg/controllers/nodeclaim/lifecycle
  role: node
  controller: '(^|-)karpenter$'
  patience: 8m
  needs: [{path: spec.nodeClassRef}]
  rules:
    - {condition: Ready, is: 'True', state: well}
    - {condition: Launched, not: 'True', reason: '^AwaitingReconciliation$', state: working}
    - {condition: Launched, not: 'True', state: failing}
    - {condition: Registered, not: 'True', state: working}
    - {condition: Initialized, not: 'True', state: working}
  examples:
    - {state: failing, object: 'status: {conditions: [{type: Launched, status: Unknown, reason: VCPULimitExceeded}]}'}
    - state: working
      object: |
        status: {conditions: [{type: Launched, status: "True"}, {type: Registered, status: Unknown, reason: NodeNotFound},
          {type: Ready, status: Unknown, reason: UnhealthyDependents}]}

- <<: *karpenter
  kinds: [NodePool]
  source: kubernetes-sigs/karpenter, pkg/apis/v1/nodepool_status.go
  needs: [{path: spec.template.spec.nodeClassRef}]
  rules:
    - {condition: NodeClassReady, is: 'False', state: failing}
    - {condition: NodeRegistrationHealthy, is: 'False', state: failing}
    - {condition: Ready, is: 'True', state: well}
  examples:
    - {state: well, object: 'status: {conditions: [{type: Ready, status: "True"}, {type: NodeRegistrationHealthy, status: Unknown}]}'}

# Ready only lists the conditions that are not, and validation waits for these.
- <<: *karpenter
  group: karpenter.k8s.aws
  kinds: [EC2NodeClass]
  source: aws/karpenter-provider-aws, pkg/apis/v1/ec2nodeclass_status.go
  needs: []
  rules:
    - {condition: SubnetsReady, is: 'False', state: failing}
    - {condition: SecurityGroupsReady, is: 'False', state: failing}
    - {condition: AMIsReady, is: 'False', state: failing}
    - {condition: InstanceProfileReady, is: 'False', state: failing}
    - {condition: ValidationSucceeded, is: 'False', state: failing}
  examples:
    - {state: failing, object: 'status: {conditions: [{type: SubnetsReady, status: "False", reason: SubnetsNotFound}]}'}

# Its conditions carry no times, and a scaler's own error is only in a Warning event.
- group: keda.sh
  kinds: [ScaledObject, ScaledJob]
  source: kedacore/keda, apis/keda/v1alpha1/condition_types.go
  controller: 'keda-operator$'
  reports: true
  needs: [{path: spec.scaleTargetRef, kind: Deployment}, {path: spec.triggers.authenticationRef, kind: TriggerAuthentication}]
  rules:
    - {condition: Paused, is: 'True', state: paused}
    - {condition: Ready, is: 'False', state: failing}
    - {condition: Fallback, is: 'True', state: failing}
  examples:
    - {state: well, object: 'status: {conditions: [{type: Ready, status: "True"}, {type: Active, status: "False", reason: ScalerNotActive}]}'}

- {group: keda.sh, source: 'kedacore/keda, apis/keda/v1alpha1/triggerauthentication_types.go', mute: true}
