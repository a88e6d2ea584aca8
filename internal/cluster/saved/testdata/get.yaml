apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T08:08:14Z"
    generateName: orders-564f4c8547-
    generation: 1
    labels:
      app: orders
      pod-template-hash: 564f4c8547
    name: orders-564f4c8547-lz5qq
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: orders-564f4c8547
      uid: 6caf1f6d-d1cb-4709-9901-ab16de62481f
    resourceVersion: "292"
    uid: 638f4c15-d506-4098-b7a5-8ff3868fd7f1
  spec:
    containers:
    - command:
      - sh
      - -c
      - 'echo starting; echo "{\"level\":\"info\"}"; echo ---; printf "fatal: café
        is closed"; exit 3'
      image: local.test/busybox:1
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-zrf8h
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-zrf8h
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:08:15Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:08:14Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:08:14Z"
      message: 'containers with unready status: [main]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:08:14Z"
      message: 'containers with unready status: [main]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:08:14Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://0a14adeace3e62a83345b2dce2a7d0e43c4deed6f7a01ab56e9b3ef1d9dd8eda
      image: local.test/busybox:1
      imageID: sha256:367e929e072f547b9128d0175303e3a9282a1a3cbc731ea51fcfc70a588fe484
      lastState:
        terminated:
          containerID: containerd://190f1a5764994a52bf8d38dad180aeab850bfb24a9491a2e53e11a6ce5488aab
          exitCode: 3
          finishedAt: "2026-12-25T08:08:15Z"
          reason: Error
          startedAt: "2026-12-25T08:08:15Z"
      name: main
      ready: false
      resources: {}
      restartCount: 2
      started: false
      state:
        terminated:
          containerID: containerd://0a14adeace3e62a83345b2dce2a7d0e43c4deed6f7a01ab56e9b3ef1d9dd8eda
          exitCode: 3
          finishedAt: "2026-12-25T08:08:29Z"
          reason: Error
          startedAt: "2026-12-25T08:08:29Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-zrf8h
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.77.0.12
    hostIPs:
    - ip: 10.77.0.12
    observedGeneration: 1
    phase: Running
    podIP: 10.244.2.2
    podIPs:
    - ip: 10.244.2.2
    qosClass: BestEffort
    startTime: "2026-12-25T08:08:14Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"orders","namespace":"shop"},"spec":{"selector":{"matchLabels":{"app":"orders"}},"template":{"metadata":{"labels":{"app":"orders"}},"spec":{"containers":[{"command":["sh","-c","echo starting; echo \"{\\\"level\\\":\\\"info\\\"}\"; echo ---; printf \"fatal: café is closed\"; exit 3"],"image":"local.test/busybox:1","name":"main"}]}}}}
    creationTimestamp: "2026-12-25T08:08:14Z"
    generation: 1
    name: orders
    namespace: shop
    resourceVersion: "270"
    uid: e9064ae8-7e87-434d-a1b0-dc3a64113d19
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: orders
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: orders
      spec:
        containers:
        - command:
          - sh
          - -c
          - 'echo starting; echo "{\"level\":\"info\"}"; echo ---; printf "fatal:
            café is closed"; exit 3'
          image: local.test/busybox:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T08:08:14Z"
      lastUpdateTime: "2026-12-25T08:08:14Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T08:08:14Z"
      lastUpdateTime: "2026-12-25T08:08:14Z"
      message: ReplicaSet "orders-564f4c8547" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T08:08:14Z"
    generation: 1
    labels:
      app: orders
      pod-template-hash: 564f4c8547
    name: orders-564f4c8547
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: orders
      uid: e9064ae8-7e87-434d-a1b0-dc3a64113d19
    resourceVersion: "269"
    uid: 6caf1f6d-d1cb-4709-9901-ab16de62481f
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: orders
        pod-template-hash: 564f4c8547
    template:
      metadata:
        labels:
          app: orders
          pod-template-hash: 564f4c8547
      spec:
        containers:
        - command:
          - sh
          - -c
          - 'echo starting; echo "{\"level\":\"info\"}"; echo ---; printf "fatal:
            café is closed"; exit 3'
          image: local.test/busybox:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T08:08:14.267223Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: orders-564f4c8547-lz5qq
    namespace: shop
    resourceVersion: "263"
    uid: 638f4c15-d506-4098-b7a5-8ff3868fd7f1
  kind: Event
  lastTimestamp: null
  message: Successfully assigned shop/orders-564f4c8547-lz5qq to node2
  metadata:
    creationTimestamp: "2026-12-25T08:08:14Z"
    name: orders-564f4c8547-lz5qq.18f470b9bcd895b0
    namespace: shop
    resourceVersion: "268"
    uid: 9c781127-9a89-409c-8017-decf5f21c2bc
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
  source: {}
  type: Normal
- apiVersion: v1
  count: 3
  eventTime: null
  firstTimestamp: "2026-12-25T08:08:14Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{main}
    kind: Pod
    name: orders-564f4c8547-lz5qq
    namespace: shop
    resourceVersion: "265"
    uid: 638f4c15-d506-4098-b7a5-8ff3868fd7f1
  kind: Event
  lastTimestamp: "2026-12-25T08:08:29Z"
  message: Container image "local.test/busybox:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T08:08:14Z"
    name: orders-564f4c8547-lz5qq.18f470b9db789ddf
    namespace: shop
    resourceVersion: "287"
    uid: 62b9e365-2473-4797-a353-a9d2988da03c
  reason: Pulled
  reportingComponent: kubelet
  reportingInstance: node2
  source:
    component: kubelet
    host: node2
  type: Normal
- apiVersion: v1
  count: 3
  eventTime: null
  firstTimestamp: "2026-12-25T08:08:14Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{main}
    kind: Pod
    name: orders-564f4c8547-lz5qq
    namespace: shop
    resourceVersion: "265"
    uid: 638f4c15-d506-4098-b7a5-8ff3868fd7f1
  kind: Event
  lastTimestamp: "2026-12-25T08:08:29Z"
  message: 'Created container: main'
  metadata:
    creationTimestamp: "2026-12-25T08:08:14Z"
    name: orders-564f4c8547-lz5qq.18f470b9dc1953b2
    namespace: shop
    resourceVersion: "289"
    uid: fe82e38f-7984-4436-96f5-dac885d0a1cd
  reason: Created
  reportingComponent: kubelet
  reportingInstance: node2
  source:
    component: kubelet
    host: node2
  type: Normal
- apiVersion: v1
  count: 3
  eventTime: null
  firstTimestamp: "2026-12-25T08:08:14Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{main}
    kind: Pod
    name: orders-564f4c8547-lz5qq
    namespace: shop
    resourceVersion: "265"
    uid: 638f4c15-d506-4098-b7a5-8ff3868fd7f1
  kind: Event
  lastTimestamp: "2026-12-25T08:08:29Z"
  message: Started container main
  metadata:
    creationTimestamp: "2026-12-25T08:08:14Z"
    name: orders-564f4c8547-lz5qq.18f470b9df8b64f7
    namespace: shop
    resourceVersion: "290"
    uid: eebf1b68-5193-4025-abd7-29de93fb8810
  reason: Started
  reportingComponent: kubelet
  reportingInstance: node2
  source:
    component: kubelet
    host: node2
  type: Normal
- apiVersion: v1
  count: 2
  eventTime: null
  firstTimestamp: "2026-12-25T08:08:16Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{main}
    kind: Pod
    name: orders-564f4c8547-lz5qq
    namespace: shop
    resourceVersion: "265"
    uid: 638f4c15-d506-4098-b7a5-8ff3868fd7f1
  kind: Event
  lastTimestamp: "2026-12-25T08:08:30Z"
  message: Back-off restarting failed container main in pod orders-564f4c8547-lz5qq_shop(638f4c15-d506-4098-b7a5-8ff3868fd7f1)
  metadata:
    creationTimestamp: "2026-12-25T08:08:16Z"
    name: orders-564f4c8547-lz5qq.18f470ba402ad6dd
    namespace: shop
    resourceVersion: "291"
    uid: 78ad5259-b010-4915-b196-345d9261e296
  reason: BackOff
  reportingComponent: kubelet
  reportingInstance: node2
  source:
    component: kubelet
    host: node2
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T08:08:14Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: orders-564f4c8547
    namespace: shop
    resourceVersion: "260"
    uid: 6caf1f6d-d1cb-4709-9901-ab16de62481f
  kind: Event
  lastTimestamp: "2026-12-25T08:08:14Z"
  message: 'Created pod: orders-564f4c8547-lz5qq'
  metadata:
    creationTimestamp: "2026-12-25T08:08:14Z"
    name: orders-564f4c8547.18f470b9bbbfb6ce
    namespace: shop
    resourceVersion: "267"
    uid: 93477ea6-80f9-4a6c-b0d5-566d5a7c8d2f
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T08:08:14Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: orders
    namespace: shop
    resourceVersion: "259"
    uid: e9064ae8-7e87-434d-a1b0-dc3a64113d19
  kind: Event
  lastTimestamp: "2026-12-25T08:08:14Z"
  message: Scaled up replica set orders-564f4c8547 from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T08:08:14Z"
    name: orders.18f470b9ba203d50
    namespace: shop
    resourceVersion: "262"
    uid: e652104e-b9f1-4c2b-bdd4-9597f037c463
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
