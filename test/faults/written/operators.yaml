# Chains through the operators that podmend has entries for.
- name: a Secret whose Certificate waits for a broken Issuer
  finds: ["certificate-not-issued ClusterIssuer/acme critical likely >Certificate/web >Pod/web ~ACME"]
  objects:
    - &lacks "pod name=web is=creating spec=volumes:_[{name:_tls,_secret:_{secretName:_web-tls}}]"
    - &unmounted 'event about=web reason=FailedMount | MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found'
    - "resource name=web api=cert-manager.io/v1 kind=Certificate type=Issuing is=True reason=DoesNotExist since=1m spec=secretName:_web-tls,_issuerRef:_{kind:_ClusterIssuer,_name:_acme}"
    - "resource name=acme ns= api=cert-manager.io/v1 kind=ClusterIssuer is=False reason=ErrRegisterACMEAccount | Failed to register ACME account: invalid contact"
  twins:
    - {old: since=1m, new: since=1m age=1m, finds: ["certificate-not-issued ClusterIssuer/acme critical likely >Pod/web"]}
    - {old: "is=False reason=ErrRegisterACMEAccount", new: is=True, finds: ["secret-missing Pod/web critical likely ! ~Certificate +hand"]}
    - old: "secretName:_web-tls,_issuerRef"
      new: "secretName:_other,_issuerRef"
      finds: ["secret-missing Pod/web critical likely +create", "certificate-not-issued ClusterIssuer/acme warning likely"]
- name: a first install, in which the Certificate is on its way
  objects:
    - *lacks
    - *unmounted
    - "resource name=web api=cert-manager.io/v1 kind=Certificate type=Issuing is=True age=30s since=30s spec=secretName:_web-tls"
  twins: [{old: "age=30s since=30s", new: "age=20m since=20m", finds: ["certificate-not-issued Certificate/web critical likely >Pod/web ~20m"]}]
- name: a Certificate names an Issuer that does not exist
  finds: ["certificate-not-issued Certificate/web warning likely missing=letsencript +letsencrypt"]
  objects:
    - "resource name=web api=cert-manager.io/v1 kind=Certificate type=Issuing is=True since=3m spec=issuerRef:_{name:_letsencript}"
    - resource name=letsencrypt api=cert-manager.io/v1 kind=Issuer is=True
    - "{apiVersion: cert-manager.io/v1, kind: IssuerList, items: []}"
    - pod name=other is=ready
  twins: [{old: letsencript, new: letsencrypt}]
- name: a Challenge that cannot be reached
  finds: ["certificate-not-issued Certificate/web warning likely ~404 +80 >Challenge/web-1-2-3"]
  objects:
    - "resource name=web api=cert-manager.io/v1 kind=Certificate type=Issuing is=True reason=DoesNotExist since=25m"
    - "resource name=web-0 api=cert-manager.io/v1 kind=CertificateRequest owner=web ownerKind=Certificate is=False reason=Failed age=8h | an old failure"
    - "resource name=web-1 api=cert-manager.io/v1 kind=CertificateRequest owner=web ownerKind=Certificate is=False reason=Pending age=25m since=25m"
    - "resource name=web-1-2 api=acme.cert-manager.io/v1 kind=Order owner=web-1 ownerKind=CertificateRequest ownerAPI=cert-manager.io/v1 age=25m status=state:_pending"
    - "resource name=web-1-2-3 api=acme.cert-manager.io/v1 kind=Challenge owner=web-1-2 ownerKind=Order age=25m status=state:_pending,_reason:_\"Waiting_for_HTTP-01_challenge_propagation:_wrong_status_code_'404',_expected_'200'\""
  twins: [{old: 25m, new: 3m}, {old: "type=Issuing is=True reason=DoesNotExist", new: is=True}]
- name: a Secret whose store refuses
  finds: ["secret-not-synced SecretStore/vault critical likely >ExternalSecret/db >Pod/web ~permission"]
  objects:
    - 'pod name=web is=waiting reason=CreateContainerConfigError container=envFrom:_[{secretRef:_{name:_db}}] | secret "db" not found'
    - "resource name=db api=external-secrets.io/v1 kind=ExternalSecret is=False reason=SecretSyncedError spec=secretStoreRef:_{name:_vault} | could not get secret data from provider"
    - "resource name=vault api=external-secrets.io/v1 kind=SecretStore is=False reason=InvalidProviderConfig | unable to create client"
    - "event about=vault api=external-secrets.io/v1 kind=SecretStore reason=InvalidProviderConfig | unable to log in with Kubernetes auth: permission denied"
  twins:
    - {old: "is=False reason=InvalidProviderConfig", new: "is=True reason=Valid", finds: ["secret-not-synced ExternalSecret/db critical likely +force-sync", "resource-failing SecretStore/vault warning possible"]}
- name: a key that a SealedSecret cannot fill
  finds: ["secret-not-synced SealedSecret/db critical likely >Pod/web +Seal"]
  objects:
    - "pod name=web is=waiting reason=CreateContainerConfigError container=env:_[{name:_A,_valueFrom:_{secretKeyRef:_{name:_db,_key:_dsn}}}] | couldn't find key dsn in Secret shop/db"
    - "{apiVersion: v1, kind: Secret, metadata: {name: db, namespace: shop}, data: {user: YQ==}}"
    - "resource name=db api=bitnami.com/v1alpha1 kind=SealedSecret type=Synced is=False | no key could decrypt secret (dsn)"
  twins: [{old: is=False, new: is=True, finds: ["config-key-missing Pod/web critical confirmed +SealedSecret"]}]

- name: a Kustomization waits for one whose source is down
  finds: ["gitops-sync-failed GitRepository/fleet warning likely >Kustomization/infra >Kustomization/apps !reconcile"]
  objects:
    - "resource name=apps api=kustomize.toolkit.fluxcd.io/v1 kind=Kustomization is=False reason=DependencyNotReady spec=dependsOn:_[{name:_infra}] | dependency 'shop/infra' is not ready"
    - "resource name=infra api=kustomize.toolkit.fluxcd.io/v1 kind=Kustomization is=False reason=ArtifactFailed spec=sourceRef:_{kind:_GitRepository,_name:_fleet} | Source artifact not found, retrying in 30s"
    - "resource name=fleet api=source.toolkit.fluxcd.io/v1 kind=GitRepository is=False reason=GitOperationFailed | unable to list remote: dial tcp 140.82.121.4:443: i/o timeout"
  twins:
    - {old: "dial tcp 140.82.121.4:443: i/o timeout", new: authentication required, finds: ["gitops-sync-failed GitRepository/fleet warning likely ! +requestedAt"]}
    # It goes on with the source's last revision, which has a fault of its own.
    - old: "Source artifact not found, retrying in 30s"
      new: "kustomize build failed: accumulating resources"
      finds: ["gitops-sync-failed GitRepository/fleet warning likely", "gitops-sync-failed Kustomization/infra warning likely >Kustomization/apps"]
- name: Kustomizations catch up with a commit
  objects:
    - "resource name=apps api=kustomize.toolkit.fluxcd.io/v1 kind=Kustomization is=False reason=DependencyNotReady since=6m spec=dependsOn:_[{name:_config}]"
    - "resource name=config api=kustomize.toolkit.fluxcd.io/v1 kind=Kustomization is=False reason=DependencyNotReady since=6m spec=dependsOn:_[{name:_infra}]"
    - "resource name=infra api=kustomize.toolkit.fluxcd.io/v1 kind=Kustomization is=Unknown reason=Progressing since=6m"
  twins: [{old: since=6m, new: since=50m, finds: ["gitops-sync-failed Kustomization/infra warning likely >Kustomization/apps"]}]
- name: a Kustomization's health check names what fails
  finds: ["oom-killed StatefulSet/db critical confirmed >Kustomization/apps"]
  objects:
    - "resource name=apps ns=flux-system api=kustomize.toolkit.fluxcd.io/v1 kind=Kustomization is=False reason=HealthCheckFailed | health check failed after 5m0s: timeout waiting for: [StatefulSet/shop/db status: 'InProgress']"
    - &db workload name=db kind=StatefulSet status=replicas:_1
    - &crashing pod name=db-0 of=db kind=StatefulSet is=crashing exit=137 reason=OOMKilled container=resources:_{limits:_{memory:_64Mi}}
  twins:
    - old: reason=HealthCheckFailed
      new: reason=HealthCheckFailed spec=kubeConfig:_{secretRef:_{name:_remote}}
      finds: ["oom-killed StatefulSet/db critical confirmed", "gitops-sync-failed Kustomization/apps warning likely"]
- name: a degraded Application lists what fails
  finds: ["oom-killed StatefulSet/db critical confirmed >Application/shop"]
  objects:
    - "resource name=shop ns=argocd api=argoproj.io/v1alpha1 kind=Application spec=destination:_{name:_in-cluster} status=health:_{status:_Degraded},_resources:_[{group:_apps,_kind:_StatefulSet,_namespace:_shop,_name:_db}]"
    - *db
    - *crashing
  twins:
    - {old: in-cluster, new: prod-eu, finds: ["oom-killed StatefulSet/db critical confirmed", "gitops-sync-failed Application/shop warning likely"]}
- name: a refresh does not repeat a sync that failed
  finds: ["gitops-sync-failed Application/shop warning likely ! +yourself"]
  objects:
    - "resource name=shop api=argoproj.io/v1alpha1 kind=Application status=sync:_{status:_OutOfSync},_operationState:_{phase:_Failed,_message:_one_or_more_objects_failed_to_apply:connection_refused}"
  twins: [{old: kind=Application, new: "kind=Application type=ComparisonError is=True", finds: ["gitops-sync-failed Application/shop warning likely +refresh"]}]
- name: an analysis aborts a Rollout
  finds: ["resource-failing Rollout/web warning likely ~error-rate >AnalysisRun/web-2"]
  objects:
    - "resource name=web api=argoproj.io/v1alpha1 kind=Rollout status=phase:_Degraded,_message:_Rollout_aborted_update_to_revision_2"
    - "resource name=web-2 api=argoproj.io/v1alpha1 kind=AnalysisRun owner=web ownerKind=Rollout status=phase:_Failed,_message:_Metric_error-rate_assessed_Failed"
  twins: [{old: "phase:_Degraded", new: "phase:_Healthy"}]

- name: a Helm upgrade that was killed
  finds: ["helm-release-stuck Secret/sh.helm.release.v1.shop.v3 warning likely release=shop rollbackTo=1"]
  objects: [release number=1 is=deployed age=9h, release number=2 is=failed age=1h, release number=3 is=pending-upgrade age=20m]
  twins:
    - {old: age=20m, new: age=4m}
    - {old: is=pending-upgrade, new: is=deployed}
    - {old: is=pending-upgrade, new: is=uninstalling, finds: ["helm-release-stuck Secret/sh.helm.release.v1.shop.v3 warning likely +uninstall"]}
    - {old: is=pending-upgrade, new: is=failed, finds: ["helm-release-failed Secret/sh.helm.release.v1.shop.v3 warning confirmed +rollback"]}
    - {old: is=deployed, new: is=failed, finds: ["helm-release-stuck Secret/sh.helm.release.v1.shop.v3 warning likely rollbackTo= +uninstall"]}
- name: a hook fails a release
  finds: ["helm-release-failed Job/shop-migrate warning confirmed ~pre-upgrade >Secret/sh.helm.release.v1.shop.v2 +rollback"]
  objects:
    - release number=1 is=deployed age=9h
    - release number=2 is=failed age=20m
    - |
      apiVersion: batch/v1
      kind: Job
      metadata: {name: shop-migrate, namespace: shop, creationTimestamp: {{ago "20m"}}, annotations: {helm.sh/hook: pre-upgrade}}
      status: {conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded, message: Job has reached the specified backoff limit, lastTransitionTime: {{ago "19m"}}}]}
  twins:
    - {old: number=1 is=deployed age=9h, new: number=3 is=deployed age=5m}
    - old: "annotations: {helm"
      new: "labels: {app.kubernetes.io/instance: billing}, annotations: {helm"
      finds: ["helm-release-failed Secret/sh.helm.release.v1.shop.v2 warning confirmed", "job-failed Job/shop-migrate warning confirmed"]
- name: a release fails because its pods do
  finds: ["oom-killed StatefulSet/db critical confirmed >Secret/sh.helm.release.v1.shop.v2 +rollback"]
  objects:
    - release number=1 is=deployed age=9h
    - release number=2 is=failed age=20m
    - "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: shop, annotations: {meta.helm.sh/release-name: shop}}, status: {replicas: 1}}"
    - *crashing
  twins:
    - {old: "release-name: shop", new: "release-name: other", finds: ["oom-killed StatefulSet/db critical confirmed", "helm-release-failed Secret/sh.helm.release.v1.shop.v2 warning confirmed"]}
- name: a HelmRelease says why its release failed
  finds: ["helm-release-failed HelmRelease/shop warning likely release=shop ~immutable >Secret/sh.helm.release.v1.shop.v2"]
  objects:
    - "resource name=shop api=helm.toolkit.fluxcd.io/v2 kind=HelmRelease is=False reason=UpgradeFailed | Helm upgrade failed: spec.selector: field is immutable"
    - release number=2 is=failed
  twins:
    - {old: "spec.selector: field is immutable", new: "another operation (install/upgrade/rollback) is in progress", finds: ["helm-release-stuck HelmRelease/shop warning likely release=shop"]}
    - {old: is=failed, new: is=pending-upgrade, finds: ["helm-release-stuck Secret/sh.helm.release.v1.shop.v2 warning likely >HelmRelease/shop"]}

- name: a route and its Gateway
  objects:
    - route name=shop is=True
    - &edge "resource name=edge api=gateway.networking.k8s.io/v1 kind=Gateway type=Programmed is=True spec=gatewayClassName:_envoy,_listeners:_[{name:_https,_port:_443,_hostname:_api.example.org}]"
    - "{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 80, targetPort: 8080}]}}"
    - "{apiVersion: v1, kind: ServiceList, items: []}"
    - "{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayList, items: []}"
    - pod name=other is=ready
  twins:
    - {old: shop is=True, new: "shop parent=name:_egde", finds: ["route-not-accepted HTTPRoute/shop critical confirmed !set-parent :edge"]}
    - {old: shop is=True, new: "shop is=False reason=NoMatchingParent parent=name:_edge,_sectionName:_http", finds: ["route-not-accepted HTTPRoute/shop critical confirmed !set-parent :https"]}
    - {old: shop is=True, new: shop is=False reason=NoMatchingListenerHostname, finds: ["route-not-accepted HTTPRoute/shop critical confirmed ~api.example.org"]}
    - {old: shop is=True, new: shop is=False reason=UnsupportedValue, finds: ["route-not-accepted HTTPRoute/shop critical likely"]}
    - {old: shop is=True, new: "shop is=True backend=name:_wbe,_port:_80", finds: ["route-not-accepted HTTPRoute/shop critical confirmed !set-backend ~web"]}
    - {old: shop is=True, new: "shop is=True backend=name:_gone,_port:_80,_weight:_0"}
    - {old: shop is=True, new: "shop is=True backend=name:_web,_port:_8080", finds: ["route-not-accepted HTTPRoute/shop critical confirmed !set-backend :80"]}
    - {old: shop is=True, new: "shop type=ResolvedRefs is=False reason=RefNotPermitted backend=name:_api,_namespace:_billing", finds: ["route-not-accepted HTTPRoute/shop critical likely ~ReferenceGrant"]}
    - {old: "Programmed is=True", new: "Programmed is=False reason=AddressNotUsable", finds: ["gateway-not-programmed Gateway/edge critical likely"]}
- name: a listener admits only its own namespace
  finds: ["route-not-accepted HTTPRoute/shop critical confirmed ~allowedRoutes"]
  objects: ["route name=shop ns=demo parent=name:_edge,_namespace:_shop is=False reason=NotAllowedByListeners", *edge]
  twins: [{old: "port:_443,", new: "port:_443,_allowedRoutes:_{namespaces:_{from:_All}},", finds: ["route-not-accepted HTTPRoute/shop critical likely"]}]
- name: a listener lacks the Secret of a Certificate that fails
  finds: ["certificate-not-issued Certificate/edge warning likely >Gateway/edge"]
  objects:
    - "resource name=edge api=gateway.networking.k8s.io/v1 kind=Gateway spec=listeners:_[{name:_https,_tls:_{certificateRefs:_[{name:_edge-tls}]}}] status=listeners:_[{name:_https,_conditions:_[{type:_ResolvedRefs,_status:_'False',_reason:_InvalidCertificateRef}]}]"
    - "resource name=edge api=cert-manager.io/v1 kind=Certificate type=Issuing is=False reason=Failed spec=secretName:_edge-tls"
  twins: [{old: "secretName:_edge-tls", new: "secretName:_other", finds: ["certificate-not-issued Certificate/edge warning likely", "gateway-not-programmed Gateway/edge critical likely ~https"]}]

- name: a node that Karpenter cannot launch
  finds: ["node-provisioning-failed NodeClaim/main-x1 critical likely >Pod/web ~VcpuLimitExceeded"]
  objects:
    - node name=n1
    - &unplaced "pod name=web is=pending container=resources:_{requests:_{cpu:_'8'}} | 0/1 nodes are available: 1 Insufficient cpu."
    - "event about=web type=Normal by=karpenter reason=Nominated | Pod should schedule on: nodeclaim/main-x1"
    - "resource name=main-x1 ns= api=karpenter.sh/v1 kind=NodeClaim type=Launched is=Unknown reason=LaunchFailed | creating instance: VcpuLimitExceeded"
    - "event about=main-x0 ns= api=karpenter.sh/v1 kind=NodeClaim reason=InsufficientCapacityError | NodeClaim main-x0 event: all requested instance types were unavailable"
  twins:
    - {old: nodeclaim/main-x1, new: nodeclaim/main-x0, finds: ["node-provisioning-failed NodePool/main critical likely ~unavailable", "node-provisioning-failed NodeClaim/main-x1 warning likely"]}
- name: every NodePool waits for its class
  finds: ["node-provisioning-failed EC2NodeClass/default critical likely >NodePool/main >Pod/web +discovery"]
  objects:
    - node name=n1
    - *unplaced
    - "resource name=main ns= api=karpenter.sh/v1 kind=NodePool type=NodeClassReady is=False spec=template:_{spec:_{nodeClassRef:_{group:_karpenter.k8s.aws,_kind:_EC2NodeClass,_name:_default}}}"
    - "resource name=default ns= api=karpenter.k8s.aws/v1 kind=EC2NodeClass type=SubnetsReady is=False reason=SubnetsNotFound | SubnetSelector did not match any Subnets"
  twins: [{old: is=False, new: is=True, finds: ["insufficient-resources Pod/web critical confirmed"]}]
- name: a cloud's quota stops the cluster autoscaler
  finds: ["node-provisioning-failed Pod/web critical likely ~quota"]
  objects:
    - node name=n1
    - *unplaced
    - "event about=web reason=FailedScaleUp last=2m | Node scale up in zones europe-west1-b associated with this pod failed: GCE quota exceeded."
  twins: [{old: last=2m, new: last=25m, finds: ["insufficient-resources Pod/web critical confirmed"]}]
- name: a ScaledObject's trigger fails
  finds: ["resource-failing ScaledObject/web warning likely >HorizontalPodAutoscaler/keda-hpa-web ~refused"]
  objects:
    - pod name=web-1 of=web kind=StatefulSet is=ready
    - "resource name=web api=keda.sh/v1alpha1 kind=ScaledObject is=False reason=TriggerError | Triggers defined in ScaledObject are not working correctly"
    - "event about=web api=keda.sh/v1alpha1 kind=ScaledObject reason=KEDAScalerFailed | dial tcp 10.96.0.9:9090: connect: connection refused"
    - |
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: keda-hpa-web, namespace: shop, ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: web, controller: true}]}
      spec: {scaleTargetRef: {kind: StatefulSet, name: web}}
      status: {conditions: [{type: ScalingActive, status: "False", lastTransitionTime: {{ago "9m"}}, reason: FailedGetExternalMetric, message: no metrics returned}]}
  twins: [{old: "is=False reason=TriggerError", new: "type=Paused is=True", finds: ["hpa-no-metrics HorizontalPodAutoscaler/keda-hpa-web warning likely"]}]
- name: a claim waits for a Ceph that has no disks
  finds: ["resource-failing CephCluster/rook-ceph warning likely >PersistentVolumeClaim/data ~OSD"]
  objects:
    - "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: block}, provisioner: rook-ceph.rbd.csi.ceph.com, parameters: {pool: replicas}}"
    - '{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop, creationTimestamp: "{{ago "30m"}}"}, spec: {storageClassName: block}, status: {phase: Pending}}'
    - "event about=data kind=PersistentVolumeClaim reason=ProvisioningFailed | rpc error: code = Aborted desc = an operation with the given Volume ID already exists"
    - "resource name=rook-ceph ns=rook-ceph api=ceph.rook.io/v1 kind=CephCluster is=True status=phase:_Failure,_message:_OSD_count_0"
  twins:
    - {old: rook-ceph.rbd.csi.ceph.com, new: ebs.csi.aws.com, finds: ["resource-failing CephCluster/rook-ceph warning likely", "provisioning-failed PersistentVolumeClaim/data warning likely"]}
- name: the Tigera operator has no Installation
  finds: ["cni-not-ready Deployment/tigera-operator critical likely >Node/n1 ~Installation"]
  objects:
    - "node name=n1 ready=False | container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:cni plugin not initialized"
    - workload name=tigera-operator ns=tigera-operator kind=Deployment status=replicas:_1,_readyReplicas:_1
  twins: [{old: name=tigera-operator, new: name=other-operator, finds: ["cni-not-ready Node/n1 critical confirmed"]}]
