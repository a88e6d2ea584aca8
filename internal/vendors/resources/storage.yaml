- group: postgresql.cnpg.io
  kinds: [Cluster]
  source: cloudnative-pg/cloudnative-pg, api/v1/cluster_types.go and pkg/reconciler/hibernation/status.go
  controller: &cnpg 'cnpg-controller-manager$|cloudnative-pg$'
  reports: true
  rules:
    - {annotation: cnpg.io/hibernation, is: '^on$', state: paused}
    - {annotation: cnpg.io/reconciliationLoop, is: '^disabled$', state: paused}
    - {field: status.phase, is: 'unrecoverable|^Unable to|cannot|[Ii]nvalid|^Not enough disk|^Failing over$', state: failing, message: status.phaseReason}
    - {condition: ContinuousArchiving, is: 'False', state: failing}
    - {condition: LastBackupSucceeded, is: 'False', reason: '^LastBackupFailed$', state: failing}
    - {field: status.phase, is: '^(Waiting for user action|Cluster upgrade delayed)$', state: paused}
    - {field: status.phase, is: '^Cluster in healthy state$', state: well}
    - {field: status.phase, state: working, message: status.phaseReason}
  examples:
    - {state: working, object: 'status: {phase: Primary instance is being restarted without a switchover}'}
    - {state: failing, object: 'status: {phase: Not enough disk space}'}
    - {state: well, object: 'status: {phase: Cluster in healthy state, conditions: [{type: LastBackupSucceeded, status: "False", reason: BackupStarted}]}'}

- group: postgresql.cnpg.io
  source: cloudnative-pg/cloudnative-pg, api/v1/backup_types.go
  controller: *cnpg
  patience: 6h
  needs: [{path: spec.cluster, kind: Cluster}]

# Ready only means that Ceph answers. HEALTH_WARN is often chronic, so it counts only with a check that blocks writes.
- &rook
  group: ceph.rook.io
  kinds: [CephCluster]
  source: rook/rook, pkg/operator/ceph/cluster/cephstatus.go and deploy/examples/csi
  controller: 'rook-ceph-operator$'
  provisions: '\.csi\.ceph\.com$'
  rules:
    - {field: status.ceph.details.PG_AVAILABILITY.message, state: failing, means: PG_AVAILABILITY, message: status.ceph.details.PG_AVAILABILITY.message}
    - {field: status.ceph.details.TOO_FEW_OSDS.message, state: failing, means: TOO_FEW_OSDS, message: status.ceph.details.TOO_FEW_OSDS.message}
    - {field: status.ceph.details.OSD_FULL.message, state: failing, means: OSD_FULL, message: status.ceph.details.OSD_FULL.message}
    - {field: status.ceph.health, is: '^HEALTH_ERR$', state: failing, message: status.ceph.details.error.message, since: status.ceph.lastChanged}
  examples:
    - {state: failing, object: 'status: {phase: Ready, state: Created, ceph: {health: HEALTH_ERR}}'}
    - {state: well, object: 'status: {phase: Ready, state: Created, ceph: {health: HEALTH_WARN}}'}

- {<<: *rook, kinds: [CephBlockPool], provisions: '\.rbd\.csi\.ceph\.com$', rules: [], examples: []}
- {<<: *rook, kinds: [CephFilesystem], provisions: '\.cephfs\.csi\.ceph\.com$', rules: [], examples: []}

- group: longhorn.io
  kinds: [Volume]
  source: longhorn/longhorn-manager, k8s/pkg/apis/longhorn/v1beta2/volume.go
  rules:
    - {field: status.robustness, is: '^faulted$', state: failing}
    - {condition: Scheduled, is: 'False', state: failing}
    - {field: status.robustness, is: '^degraded$', state: working, since: status.lastDegradedAt}
    - {field: status.state, is: '^(attached|detached)$', state: well}
  examples:
    - {state: well, object: 'status: {state: detached, robustness: unknown}'}
    - {state: failing, object: 'status: {state: detached, robustness: faulted}'}
