# Custom resources of any kind, and their controllers.
- name: a resource of an unknown kind fails
  finds: ["resource-failing Widget/one warning likely ~store reason=ReconcileFailed"]
  objects: ["resource name=one is=False reason=ReconcileFailed | cannot reach the store"]
  twins:
    - {old: "is=False reason=ReconcileFailed", new: "is=True reason=Reconciled"}
    - {old: "name=one", new: "name=one spec=suspend:_true"}
    - {old: "name=one", new: "name=one kind=VulnerabilityReport"}
    - {old: "name=one", new: "name=one status=finishedAt:_\"2026-03-01T09:00:00Z\"", finds: ["resource-failing Widget/one info likely"]}
- name: work that has gone on for too long
  finds: ["resource-failing Widget/one warning possible ~40m"]
  objects: ["resource name=one is=False reason=Provisioning since=40m | waiting for the instance"]
  twins: [{old: since=40m, new: since=20m}]
- name: work that stopped with its controller
  finds: ["resource-not-reconciled Deployment/widget-operator warning likely >Widget/one"]
  objects: ["resource name=one is=False reason=Provisioning since=40m", workload name=widget-operator kind=Deployment replicas=0]
  twins: [{old: name=widget-operator, new: name=mail-operator, finds: ["resource-failing Widget/one warning possible"]}]
- name: a resource that is just not ready
  finds: ["resource-failing Widget/one warning likely"]
  objects: ["resource name=one is=False reason=NoLeader since=3m"]
  twins: [{old: since=3m, new: since=30s}]
- name: only an event holds the real message
  finds: ["resource-failing Widget/one warning likely ~quota"]
  objects:
    - "resource name=one is=False reason=Creating since=10m"
    - "event about=one api=example.com/v1 kind=Widget reason=CannotCreate first=9m last=1m | create failed: quota exceeded"
  twins:
    - {old: "first=9m last=1m", new: "first=9m last=9m count=1"}
    - {old: "quota exceeded", new: "the object has been modified; please apply your changes to the latest version"}
- name: many resources that fail alike
  finds: ["resource-failing Widget/a warning likely ~more >Widget/e", "resource-failing Widget/f warning likely"]
  objects:
    - resource name=a is=False reason=AuthFailed
    - resource name=b is=False reason=AuthFailed
    - resource name=c is=False reason=AuthFailed
    - resource name=d is=False reason=AuthFailed
    - resource name=e is=False reason=AuthFailed
    - resource name=f is=False reason=InvalidSpec
  twins: [{old: "is=False reason=AuthFailed", new: is=True, finds: ["resource-failing Widget/f warning likely"]}]
- name: a resource waits for the one that it refers to
  finds: ["resource-failing Store/main warning likely >Widget/one"]
  objects:
    - "resource name=one is=False reason=NotReady spec=storeRef:_{name:_main} | its store is not ready"
    - "resource name=main kind=Store is=False reason=AuthFailed | access denied"
  twins:
    - old: "its store is not ready"
      new: "spec.size is invalid"
      finds: ["resource-failing Store/main warning likely", "resource-failing Widget/one warning likely ~size"]
    - {old: "is=False reason=AuthFailed | access denied", new: "is=False reason=Creating since=5m"}
- name: a field's name only hints at the kind
  finds: ["resource-failing PostgresCluster/main warning likely >Widget/one", "secret-not-synced VaultSecret/login warning likely >Widget/two"]
  objects:
    - "resource name=one is=False spec=clusterRef:_{name:_main}"
    - resource name=main kind=PostgresCluster is=False reason=DiskFailed
    - 'resource name=two is=False reason=Error spec=auth:_{passwordSecretRef:_{name:_login}} | secret "login" not found'
    - resource name=login kind=VaultSecret is=False reason=Denied
  twins:
    - old: kind=PostgresCluster
      new: kind=PostgresBackup
      finds: ["resource-failing PostgresBackup/main warning likely", "resource-failing Widget/one warning likely", "secret-not-synced VaultSecret/login warning likely"]
- name: resources that wait for each other
  finds: ["resource-failing Widget/a warning likely", "resource-failing Widget/b warning likely"]
  objects: ["resource name=a is=False spec=dependsOn:_[{name:_b}]", "resource name=b is=False spec=dependsOn:_[{name:_a}]"]
  twins: [{old: is=False, new: is=True}]
- name: an operator's resource and its pods
  finds: ["oom-killed Cluster/pg critical confirmed >Pod/pg-1 >Pod/pg-2"]
  objects:
    - "resource name=pg api=postgresql.cnpg.io/v1 kind=Cluster is=False reason=ClusterIsNotReady status=phase:_Waiting_for_the_instances_to_become_active"
    - pod name=pg-1 of=pg api=postgresql.cnpg.io/v1 kind=Cluster is=crashing exit=137 reason=OOMKilled container=resources:_{limits:_{memory:_64Mi}}
    - pod name=pg-2 of=pg api=postgresql.cnpg.io/v1 kind=Cluster is=crashing exit=137 reason=OOMKilled container=resources:_{limits:_{memory:_64Mi}}
  twins: [{old: is=crashing, new: is=ready, finds: ["resource-failing Cluster/pg warning possible"]}]
- name: an operator's resource and its StatefulSet
  finds: ["oom-killed StatefulSet/db critical confirmed >Widget/one"]
  objects:
    - "resource name=one is=False reason=Degraded | 0 of 1 replicas are ready"
    - "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: shop, ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: one}]}, status: {replicas: 1}}"
    - pod name=db-0 of=db kind=StatefulSet is=crashing exit=137 reason=OOMKilled container=resources:_{limits:_{memory:_64Mi}}
  twins:
    - old: "reason=Degraded | 0 of 1 replicas are ready"
      new: "reason=InvalidSpec | version 3.4 is not supported"
      finds: ["oom-killed StatefulSet/db critical confirmed", "resource-failing Widget/one warning likely ~3.4"]
- name: the log of its controller is found
  finds: ["resource-failing Kafka/events warning likely +deployment/strimzi-cluster-operator"]
  objects:
    - "resource name=events api=kafka.strimzi.io/v1beta2 kind=Kafka type=NotReady is=True reason=TimeoutException"
    - workload name=strimzi-cluster-operator kind=Deployment status=replicas:_1,_readyReplicas:_1
    - workload name=kafka-ui kind=Deployment status=replicas:_1,_readyReplicas:_1
  twins: [{old: "type=NotReady", new: "type=Ready"}]

- name: a controller that takes its time to clean up
  objects: ["resource name=one is=False reason=Deleting deleted=9m"]
  twins:
    - {old: deleted=9m, new: deleted=50m, finds: ["finalizer-stuck Widget/one warning likely"]}
    - {old: reason=Deleting, new: reason=DeleteFailed, finds: ["finalizer-stuck Widget/one warning confirmed"]}
- name: a run that failed in its pod
  finds: ["oom-killed Workflow/build warning confirmed"]
  objects:
    - "resource name=build api=argoproj.io/v1alpha1 kind=Workflow status=phase:_Failed,_message:_child_'build-1'_failed"
    - |
      apiVersion: v1
      kind: Pod
      metadata: {name: build-1, namespace: shop, creationTimestamp: {{ago "9m"}}, ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Workflow, name: build, controller: true}]}
      spec: {nodeName: n1, restartPolicy: Never, containers: [{name: main, image: app, resources: {limits: {memory: 64Mi}}}]}
      status: {phase: Failed, containerStatuses: [{name: main, state: {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: {{ago "5m"}}}}}]}
  twins: [{old: "exitCode: 137, reason: OOMKilled", new: "exitCode: 1, reason: Error", finds: ["app-error Workflow/build warning possible"]}]

- name: its controller crashes
  finds: ["oom-killed StatefulSet/widget-operator critical confirmed >Widget/one"]
  objects:
    - "resource name=one is=True generation=4 written=20m status=observedGeneration:_3"
    - workload name=widget-operator kind=StatefulSet status=replicas:_1
    - pod name=widget-operator-0 of=widget-operator kind=StatefulSet is=crashing exit=137 reason=OOMKilled container=resources:_{limits:_{memory:_64Mi}}
  twins:
    - {old: is=crashing, new: is=ready, finds: ["resource-not-reconciled StatefulSet/widget-operator warning likely >Widget/one ~generation"]}
- name: a spec that has only just been changed
  objects: ["resource name=one is=True generation=4 written=2m status=observedGeneration:_3"]
  twins: [{old: written=2m, new: written=20m, finds: ["resource-not-reconciled Widget/one warning likely"]}]
- name: its controller is scaled to zero
  finds: ["resource-not-reconciled Deployment/cert-manager warning likely !scale >Certificate/web"]
  objects:
    - resource name=web api=cert-manager.io/v1 kind=Certificate
    - workload name=cert-manager kind=Deployment replicas=0
    - workload name=cert-manager-webhook kind=Deployment status=replicas:_1,_readyReplicas:_1
  twins: [{old: kind=Certificate, new: kind=Certificate age=20s}]
- name: RBAC refuses its controller
  finds: ["resource-not-reconciled StatefulSet/widget-operator warning likely verb=list resource=widgets.example.com +can-i"]
  objects:
    - "resource name=one is=True generation=4 written=3m status=observedGeneration:_3"
    - workload name=widget-operator kind=StatefulSet status=replicas:_1,_readyReplicas:_1
    - pod name=widget-operator-0 of=widget-operator kind=StatefulSet is=ready
  logs:
    shop/widget-operator-0/main: |
      E0301 11:59:00.000000 1 reflector.go:147] Failed to watch *v1.Widget: failed to list *v1.Widget: widgets.example.com is forbidden: User "system:serviceaccount:shop:operator" cannot list resource "widgets" in API group "example.com" at the cluster scope
  twins: [{old: 'cannot list resource "widgets" in API group "example.com"', new: 'cannot create resource "events" in API group ""'}]
- name: its controller is not installed
  finds: ["resource-not-reconciled Gadget/one warning possible ~installed"]
  objects:
    - resource name=one api=acme.io/v1 kind=Gadget
    - "{apiVersion: apps/v1, kind: DeploymentList, items: []}"
    - pod name=web ns=kube-system is=ready
    - |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: gadgets.acme.io}
      spec:
        group: acme.io
        scope: Namespaced
        names: {kind: Gadget, plural: gadgets}
        versions: [{name: v1, served: true, subresources: {status: {}}, additionalPrinterColumns: [{jsonPath: .status.phase}]}]
  twins:
    - {old: .status.phase, new: .spec.size, finds: ["resource-not-reconciled Gadget/one info possible"]}
    - {old: "subresources: {status: {}}, ", new: ""}
    - {old: acme.io, new: networking.istio.io}

- name: a cloud controller refuses an Ingress
  finds: ["resource-failing Ingress/shop warning likely ~subnet controller=ingress"]
  objects:
    - "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop, namespace: shop}, spec: {ingressClassName: alb, defaultBackend: {service: {name: web, port: {number: 80}}}}}"
    - "{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 80}]}}"
    - "event about=shop api=networking.k8s.io/v1 kind=Ingress by=ingress reason=FailedBuildModel last=9m | Failed build model due to couldn't auto-discover subnets"
    - "event about=shop api=networking.k8s.io/v1 kind=Ingress by=ingress type=Normal reason=Sync last=1m | Scheduled for sync"
  twins:
    - {old: "reason=Sync", new: "reason=SuccessfullyReconciled"}
    - {old: "last=9m", new: "last=27m"}
    - {old: "number: 80", new: "number: 81", finds: ["ingress-backend-missing Ingress/shop critical confirmed"]}
