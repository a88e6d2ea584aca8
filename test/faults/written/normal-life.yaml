# What is starting, stopping, retrying or just rebooted is no alarm. Each twin is the fault that looks like it.
- name: ready again after a reboot
  objects: [node name=n1, boot at=5m, run name=web restarts=9 began=14m ended=5m20s up=4m50s ready=yes]
  twins:
    - {old: boot at=5m, new: boot at=9h, finds: ["app-error Pod/web critical possible"]}
    - {old: boot at=5m, new: node name=n2, finds: ["app-error Pod/web critical possible"]}
- name: ready again in a new sandbox
  objects: [node name=n1, run name=web restarts=9 began=14m ended=5m20s up=4m50s ready=yes exit=143 sandbox=5m]
  twins:
    - {old: sandbox=5m, new: sandbox=9h, finds: ["app-error Pod/web critical possible"]}
    - {old: exit=143 sandbox=5m, new: exit=255}
    - {old: exit=143 sandbox=5m, new: reason=Unknown}
- name: a few failures as the node boots
  objects: [node name=n1, boot at=90s, run name=web restarts=9 began=50s ended=40s up=20s ready=yes]
  twins:
    - {old: " up=20s ready=yes", new: ""}
    - {old: boot at=90s, new: boot at=9m, finds: ["app-error Pod/web critical possible"]}
- name: one failure at the start
  finds: ["app-error Pod/web info likely"]
  objects: [node name=n1, run name=web age=20s restarts=1 began=15s ended=5s up=4s ready=yes]
  logs: {shop/web/main-previous: "fatal: the cache is cold"}
  twins:
    - {old: restarts=1, new: restarts=3, finds: ["app-error Pod/web critical likely"]}
    - {old: " up=4s ready=yes", new: "", finds: ["app-error Pod/web critical likely"]}
- name: an early retry of a Job's container
  finds: ["app-error Job/report info possible"]
  objects: [node name=n1, run name=report-x of=report kind=Job api=batch/v1 policy=OnFailure age=20s restarts=1 began=15s ended=5s]
  twins: [{old: restarts=1, new: restarts=4, finds: ["app-error Job/report warning possible"]}]
- name: a first start that answers 404
  finds: ["probe-wrong-path Pod/web info likely"]
  objects:
    - node name=n1
    - "run name=web age=100s up=90s container=readinessProbe:_{httpGet:_{port:_80,_path:_/ready}}"
    - "event about=web reason=Unhealthy | Readiness probe failed: HTTP probe failed with statuscode: 404"
  logs: {shop/web/main: deploying the application}
  twins:
    - {old: age=100s up=90s, new: age=9m up=90s, finds: ["probe-wrong-path Pod/web info likely"]}
    - {old: age=100s up=90s, new: age=140s up=130s, finds: ["probe-wrong-path Pod/web critical likely"]}
    - {old: age=100s up=90s, new: age=100s up=90s since=20s, finds: ["probe-failing Pod/web critical likely"]}
    - old: "HTTP probe failed with statuscode: 404"
      new: 'Get "http://10.244.1.4:80/ready": malformed HTTP response "SSH-2.0"'
      finds: ["probe-wrong-protocol Pod/web critical confirmed"]
- name: a kubelet that has not yet probed again
  objects: [node name=n1, "run name=web up=9h since=20s container=readinessProbe:_{tcpSocket:_{port:_80}}"]
  twins: [{old: since=20s, new: since=3m, finds: ["probe-failing Pod/web critical possible"]}]
- name: a kubelet that has just started
  objects: ["node name=n1 ready=False | [container runtime status check may not have completed yet, PLEG is not healthy: pleg has yet to be successful]", boot at=10s]
  twins: [{old: at=10s, new: at=19m, finds: ["runtime-down Node/n1 critical likely"]}]
- name: a namespace that is being deleted
  objects:
    - node name=n1
    - pod name=web is=crashing
    - |
      apiVersion: v1
      kind: Namespace
      metadata: {name: shop, deletionTimestamp: {{ago "1m"}}}
      status:
        conditions:
          - {type: NamespaceDeletionContentFailure, status: "True", message: "Failed to delete all resource types, 1 remaining: unexpected items still remain in namespace: shop for gvr: /v1, Resource=pods"}
          - {type: NamespaceFinalizersRemaining, status: "True", message: "Some content in the namespace has finalizers remaining: kubernetes.io/pvc-protection in 1 resource instances"}
  twins:
    - {old: "kubernetes.io/pvc-protection", new: "example.com/backup", finds: ["namespace-stuck Namespace/shop warning confirmed"]}
    - {old: ", deletionTimestamp:", new: ", creationTimestamp:", finds: ["app-error Pod/web critical possible"]}
- name: a pod within its grace period
  objects:
    - node name=n1
    - |
      apiVersion: v1
      kind: Pod
      metadata: {name: db, namespace: shop, deletionTimestamp: {{ago "-20m"}}}
      spec: {nodeName: n1, containers: [{name: main}], volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
      status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
    - 'event about=db reason=FailedKillPod | error killing pod: failed to "KillContainer": context deadline exceeded'
    - |
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data, namespace: shop, deletionTimestamp: {{ago "9m"}}, finalizers: [kubernetes.io/pvc-protection]}
  twins:
    - {old: '"-20m"', new: '"1m"', finds: ["unexplained Pod/db warning possible >PersistentVolumeClaim/data"]}
    - {old: 'deletionTimestamp: {{ago "-20m"}}', new: "uid: db", finds: ["finalizer-stuck PersistentVolumeClaim/data warning confirmed ~uses"]}
- name: a teardown that failed before the network agent came back
  objects:
    - node name=n1
    - run name=calico-node-a ns=kube-system of=calico-node age=20s up=8s ready=yes
    - pod name=web is=terminating
    - 'event about=web reason=FailedKillPod last=12s | failed to destroy network for sandbox "1f": connection is unauthorized: Unauthorized'
  twins:
    - {old: " ready=yes", new: ""}
    - {old: age=20s up=8s, new: age=9h up=9h, finds: ["cni-credentials-stale DaemonSet/calico-node critical likely"]}
- name: a webhook whose backend is in its first start
  objects:
    - node name=n1
    - run name=hook labels=app:_hook age=50s up=40s
    - "{apiVersion: v1, kind: Service, metadata: {name: hook, namespace: shop}, spec: {selector: {app: hook}, ports: [{port: 443}]}}"
    - "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: gate}, webhooks: [{name: gate.example.com, clientConfig: {service: {namespace: shop, name: hook}}}]}"
  twins:
    - {old: "labels=app:_hook age=50s up=40s", new: "up=9h ready=yes", finds: ["webhook-unavailable ValidatingWebhookConfiguration/gate warning confirmed"]}
    - {old: "spec: {selector: {app: hook}", new: "spec: {publishNotReadyAddresses: true, selector: {app: hook}"}
- name: a pod that is made just before the one that it must be near
  objects:
    - node name=n1 labels=kubernetes.io/hostname:_n1
    - |
      apiVersion: v1
      kind: Pod
      metadata: {name: web, namespace: shop, creationTimestamp: {{ago "3s"}} }
      spec:
        containers: [{name: main}]
        affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}]}}
      status:
        phase: Pending
        conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "0/1 nodes are available: 1 node(s) didn't match pod affinity rules."}]
    - '{apiVersion: v1, kind: Pod, metadata: {name: other, namespace: shop, labels: {app: other}, creationTimestamp: {{ago "1s"}} }, spec: {containers: [{name: main}]}, status: {phase: Pending}}'
  twins:
    - {old: '"3s"', new: '"40s"', finds: ["pod-affinity Pod/web critical confirmed"]}
    - {old: "app: other", new: "app: cache"}
- name: scaled up this moment, after long at zero
  objects:
    - node name=n1
    - |
      {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, uid: web, creationTimestamp: {{ago "9h"}}},
       spec: {replicas: 1, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: "app:1"}]}}}}
    - |
      {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-1, namespace: shop, generation: 3, creationTimestamp: {{ago "9h"}},
        annotations: {deployment.kubernetes.io/revision: "1"}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: web, controller: true}]},
       spec: {replicas: 1, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: "app:1"}]}}}, status: {observedGeneration: 2}}
  twins: [{old: "observedGeneration: 2", new: "observedGeneration: 3", finds: ["unexplained Deployment/web critical possible"]}]
