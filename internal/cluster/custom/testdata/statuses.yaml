# Statuses in the shapes that well-known operators write, model-written, by the state that convention alone must give them.
# A condition is "Type=Status/Reason: message". Each ailing one names, after " => ", words that its judgement must quote.
well:
  Crossplane: {conditions: [Ready=True/Available, Synced=True/ReconcileSuccess, LastAsyncOperation=True/Success]}
  Crossplane provider: {conditions: [Healthy=True/HealthyPackageRevision, Installed=True/ActivePackageRevision]}
  Knative revision scaled to zero:
    conditions: [Ready=True, ContainerHealthy=True, {type: Active, status: "False", reason: NoTraffic, severity: Info, message: The target is not receiving traffic.}]
  Knative revision that timed out idle: {conditions: [Ready=True, {type: Active, status: "False", reason: TimedOut, severity: Info}]}
  Strimzi with a deprecation: {conditions: ["Warning=True/DeprecatedFields: logMessageFormatVersion is invalid in KRaft mode", Ready=True]}
  OpenShift operator: {conditions: [Available=True/AsExpected, Degraded=False/AsExpected, Progressing=False/AsExpected, "Upgradeable=False/AdminAckRequired: cannot upgrade"]}
  OpenShift version: {conditions: [Available=True, Failing=False, "Progressing=False: Cluster version is 4.15"], history: [{state: Partial}]}
  OpenShift route: {ingress: [{host: a.example.org, conditions: [Admitted=True]}]}
  OLM: {phase: Succeeded, reason: InstallSucceeded, message: install strategy completed with no errors, conditions: [{phase: Failed, reason: InstallCheckFailed}]}
  OLM subscription: {state: AtLatestKnown, conditions: [CatalogSourcesUnhealthy=False/AllCatalogSourcesHealthy, Ready=True]}
  Cluster API: {phase: Provisioned, infrastructureReady: true, failureDomains: {a: {controlPlane: true}}, conditions: [Ready=True, Paused=False/NotPaused, Deleting=False/NotDeleting]}
  Tekton: {conditions: ["Succeeded=True/Succeeded: Tasks Completed: 2 (Failed: 0, Cancelled 0), Skipped: 0"], completionTime: "2026-01-01T00:00:00Z"}
  Velero: {phase: Completed, errors: 0, warnings: 3, failureReason: ""}
  Prometheus: {availableReplicas: 2, unavailableReplicas: 0, paused: false, conditions: [Available=True, Reconciled=True]}
  Zalando: {PostgresClusterStatus: Running}
  Spark: {applicationState: {state: COMPLETED}, executorState: {exec-1: FAILED}}
  Spark that runs: {applicationState: {state: RUNNING}, executorState: {exec-1: FAILED, exec-2: RUNNING}}
  Flink: {jobManagerDeploymentStatus: READY, jobStatus: {state: RUNNING}, lifecycleState: STABLE, error: ""}
  Flagger: {phase: Initialized, failedChecks: 0, conditions: [Promoted=True/Initialized]}
  Config Connector: {conditions: [Ready=True/UpToDate]}
  VolumeSnapshot: {readyToUse: true}
  Contour: {currentStatus: valid, description: Valid HTTPProxy, conditions: [Valid=True/Valid]}
  KubeVirt: {printableStatus: Running, ready: true, conditions: [Ready=True, "LiveMigratable=False/DisksNotLiveMigratable: cannot migrate VMI"]}
  Keycloak: {conditions: [Ready=True, HasErrors=False, RollingUpdate=False]}
  a resource with a failure in its name: {phase: Ready, message: 'serving "error-pages" in fail-safe mode'}
  Kubeflow after a restart: {conditions: [Created=True/JobCreated, Running=False/JobRunning, Succeeded=True/JobSucceeded]}
  a failure that was left behind:
    conditions: [{type: Failed, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: Ready, status: "True", lastTransitionTime: "2026-01-02T00:00:00Z"}]
  a history of conditions:
    state: ready
    conditions: [{type: error, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: ready, status: "True", lastTransitionTime: "2026-01-01T00:05:00Z"}]
  an error that nobody cleared: {phase: Running, lastError: connection refused}
  a feature that is off: {phase: Running, backupStatus: NotConfigured, monitoringState: Disabled, conditions: [BackupReady=False/BackupDisabled]}
  NMState: {conditions: [Available=True/SuccessfullyConfigured, Degraded=False/SuccessfullyConfigured, Progressing=False/ConfigurationProgressing]}
  MachineConfigPool: {degradedMachineCount: 0, conditions: [Updated=True, Updating=False, Degraded=False, NodeDegraded=False]}
  Kiali: {conditions: ["Running=True/Successful: Awaiting next reconciliation", Failure=False, Successful=True/Successful]}
  Cassandra: {cassandraOperatorProgress: Ready, conditions: [Healthy=True, Stopped=False, Valid=True, Ready=True, ReplacingNodes=False]}
  a failover that is configured: {conditions: [FailoverReady=True, Ready=True]}
  a condition that denies a failure: {conditions: [NoErrors=True, NotDegraded=True, Available=True]}
unclear:
  VPA: {conditions: [RecommendationProvided=True, LowConfidence=False]}
  Kyverno's counts: {rulecount: {validate: 1}}
paused:
  KubeVirt: {printableStatus: Stopped, conditions: ["Ready=False/VMINotExists: VMI does not exist"]}
  Crossplane: {conditions: [Ready=False/ReconcilePaused]}
  Strimzi: {conditions: [ReconciliationPaused=True]}
  Tekton: {conditions: [Succeeded=False/Cancelled]}
  Flink: {lifecycleState: SUSPENDED, jobManagerDeploymentStatus: MISSING, jobStatus: {state: FINISHED}}
  Cassandra: {conditions: [Ready=False, Stopped=True]}
working:
  Crossplane: {conditions: [Ready=False/Creating, Synced=True/ReconcileSuccess]}
  Crossplane claim: {conditions: ["Ready=False/Waiting: Composite resource claim is waiting for composite resource to become Ready", Synced=True]}
  Knative: {conditions: ["Ready=Unknown/RevisionMissing: Configuration is waiting for a Revision to become ready."]}
  Strimzi: {conditions: ["NotReady=True/Creating: Kafka cluster is being deployed"]}
  Cluster API: {phase: Provisioning, conditions: [{type: Ready, status: "False", reason: WaitingForInfrastructure, severity: Info}]}
  Cluster API scaling: {conditions: [{type: Ready, status: "False", reason: ScalingUp, severity: Warning, message: Scaling up control plane to 3 replicas}]}
  Tekton: {conditions: ["Succeeded=Unknown/Running: Tasks Completed: 1 (Failed: 0, Cancelled 0), Incomplete: 1"]}
  Config Connector: {conditions: ["Ready=False/Updating: Update in progress"]}
  VolumeSnapshot: {readyToUse: false}
  Velero: {phase: InProgress}
  Keycloak: {conditions: ["Ready=False: Waiting for more replicas", HasErrors=False]}
  MariaDB: {conditions: ["Ready=False/RestoreBackup: Restoring backup"]}
  OpenShift: {conditions: [Available=False/Startup, Progressing=True/Startup, Degraded=False]}
  ManagedCertificate: {certificateStatus: Provisioning, domainStatus: [{domain: a.example.org, status: Provisioning}]}
  RabbitMQ: {conditions: ["AllReplicasReady=False/NotAllPodsReady: 1/3 Pods ready", ReconcileSuccess=True/Success]}
  Flink: {jobManagerDeploymentStatus: DEPLOYED_NOT_READY, jobStatus: {state: RECONCILING}}
unready:
  Config Connector: {conditions: ["Ready=False/DependencyNotReady: reference Network a/b is not ready => is not ready"]}
  a plain refusal: {conditions: [Ready=False]}
failing:
  Crossplane: {conditions: [Ready=True/Available, "Synced=False/ReconcileError: observe failed: AccessDenied => AccessDenied"]}
  Crossplane that cannot create: {conditions: [Ready=False/Creating, "Synced=False/ReconcileError: create failed: quota => quota"]}
  Crossplane provider: {conditions: [Healthy=False/UnhealthyPackageRevision, Installed=True/ActivePackageRevision]}
  Knative: {conditions: ['Ready=False/RevisionMissing: Configuration "web" does not have any ready Revision.', "ConfigurationsReady=False/RevisionFailed: Unable to fetch image => fetch image"]}
  Strimzi: {conditions: ["NotReady=True/UnsupportedKafkaVersionException: Unsupported Kafka.spec.kafka.version => Unsupported"]}
  OpenShift: {conditions: [Available=True, "Degraded=True/IngressDegraded: canary checks fail => canary"]}
  OpenShift route: {ingress: [{host: a.example.org, conditions: ["Admitted=False/HostAlreadyClaimed: route b already exposes it => already exposes"]}]}
  OLM: {phase: Failed, reason: InstallCheckFailed, message: install timeout => install timeout}
  OLM subscription: {state: AtLatestKnown, conditions: ["ResolutionFailed=True/ConstraintsNotSatisfiable: no operators found => no operators"]}
  Cluster API: {phase: Failed, failureMessage: instance is terminated => instance is terminated}
  Cluster API by severity: {conditions: [{type: Ready, status: "False", reason: NodeGone, severity: Error}]}
  Tekton: {conditions: ["Succeeded=False/Failed: step build exited with code 1 => step build"]}
  Tekton without its task: {conditions: ["Succeeded=False/CouldntGetTask: task build not found => task build"]}
  Velero: {phase: PartiallyFailed, errors: 2}
  Velero's location: {phase: Unavailable, message: "BackupStorageLocation is unavailable: AccessDenied, failed to list => AccessDenied"}
  Zalando: {PostgresClusterStatus: CreateFailed}
  Spark: {applicationState: {state: SUBMISSION_FAILED, errorMessage: failed to run spark-submit => spark-submit}}
  Flink: {jobManagerDeploymentStatus: ERROR, error: back-off restarting => back-off}
  Flagger: {phase: Failed, conditions: ["Promoted=False/Failed: Canary analysis failed => analysis"]}
  VolumeSnapshot: {readyToUse: false, error: {message: Failed to get snapshot class => snapshot class}}
  Contour: {currentStatus: invalid, description: At least one error present, conditions: [Valid=False/ErrorPresent]}
  Contour's orphan: {currentStatus: orphaned, conditions: ["Valid=False/Orphaned: not part of a delegation chain => delegation"]}
  KubeVirt: {printableStatus: ErrorUnschedulable}
  ManagedCertificate: {certificateStatus: Provisioning, domainStatus: [{domain: a.example.org, status: FailedNotVisible}]}
  Keycloak: {conditions: [Ready=False, "HasErrors=True: secret db not found => secret db"]}
  Prometheus: {conditions: ["Available=Degraded/SomePodsNotReady: pod 1 is pending => pending", Reconciled=True]}
  a boolean status: {conditions: [{type: Ready, status: false, reason: InvalidSpec}]}
  Kiali: {conditions: ["Running=False/Running: Running reconciliation", "Failure=True/Failed: playbook failed => playbook"]}
  a state and a message: {state: error, message: database is locked => locked}
