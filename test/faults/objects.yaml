nodes: 2
faults:
  - name: room
    finds:
      - insufficient-resources Deployment/greedy critical confirmed resource=cpu !set-resources
      - insufficient-resources Deployment/huge critical confirmed resource=memory
      - device-plugin-down Deployment/gpu critical likely resource=example.com/gpu
    apps:
      - {name: greedy, container: {resources: {requests: {cpu: "640"}}}}
      - {name: huge, container: {resources: {requests: {memory: 9Ti}}}}
      - {name: gpu, container: {resources: {limits: {example.com/gpu: "1"}}}}
      - {name: modest, container: {resources: {requests: {cpu: 10m}}}}
  - name: labels
    finds: ["node-selector-mismatch Deployment/selector critical confirmed !set-node-selector ~linux?", "node-affinity-mismatch Deployment/affinity critical confirmed ~disk"]
    apps:
      - {name: selector, pod: {nodeSelector: {kubernetes.io/os: linx}}}
      - {name: affinity, pod: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/os, operator: Exists}, {key: disk, operator: In, values: [ssd]}]}]}}}}}
      - {name: wishful, pod: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: disk, operator: Exists}]}}]}}}}
  - name: company
    finds:
      - pod-anti-affinity Deployment/loner warning confirmed !scale
      - pod-affinity Deployment/clingy critical confirmed
      - topology-spread Deployment/zoned critical confirmed >Deployment/follower
      - host-port-conflict Deployment/hoster warning confirmed port=9100 !drop-host-port
      - rollout-deadlock Deployment/pair warning confirmed !allow-unavailable
    apps:
      - {name: loner, replicas: 3, pod: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: loner}}}]}}}}
      - {name: pair, replicas: 2, pod: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: pair}}}]}}}}
      - {name: clingy, pod: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}]}}}}
      - {name: follower, pod: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: zoned}}}]}}}}
      - {name: zoned, pod: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: zoned}}}]}}
      - {name: hoster, replicas: 3, container: {ports: [{containerPort: 8080, hostPort: 9100}]}}
    then: k rollout status deploy/pair; k rollout restart deploy/pair
  - name: unseen
    finds: ["scheduling-gated Deployment/gated critical confirmed !remove-gate", "scheduler-missing Deployment/custom critical likely !reset-scheduler"]
    apps:
      - {name: gated, since: "1.27", pod: {schedulingGates: [{name: example.com/approval}]}}
      - {name: custom, pod: {schedulerName: volcano}}
  - name: chain
    finds: ["storageclass-missing PersistentVolumeClaim/orders-data critical confirmed class=fast-ssd >StatefulSet/orders-db >Service/orders-db >Deployment/orders"]
    objects: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: orders-data}, spec: {storageClassName: fast-ssd, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
    apps:
      - {name: orders-db, kind: StatefulSet, service: 5432, pod: {volumes: [{name: data, persistentVolumeClaim: {claimName: orders-data}}]}}
      - {name: orders, replicas: 2, run: 'nc -w 2 "$ORDERS_DB_SERVICE_HOST" 5432'}
  - name: claims
    finds:
      - pvc-missing Deployment/claimless critical confirmed claim=uploads
      - provisioner-missing PersistentVolumeClaim/unserved warning likely
      - pv-mismatch PersistentVolumeClaim/large warning confirmed reason=capacity
      - pv-mismatch PersistentVolumeClaim/shared warning confirmed reason=access-mode
      - storageclass-missing PersistentVolumeClaim/classless warning confirmed
      - volume-zone-conflict Deployment/far critical confirmed
      - hostpath-missing Deployment/hosted critical confirmed !create-host-path
      - volume-mount-failed Deployment/driverless critical confirmed
    objects:
      - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: cloud}, provisioner: disk.csi.example.com}
      - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: lazy}, provisioner: disk.csi.example.com, volumeBindingMode: WaitForFirstConsumer}
      - {apiVersion: v1, kind: PersistentVolume, metadata: {name: small}, spec: {storageClassName: manual, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /tmp}}}
      - {apiVersion: v1, kind: PersistentVolume, metadata: {name: far}, spec: {storageClassName: far, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /tmp}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [moon]}]}]}}}}
      - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: unserved}, spec: {storageClassName: cloud, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
      - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: unused}, spec: {storageClassName: lazy, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
      - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: large}, spec: {storageClassName: manual, accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}
      - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: classless}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}
      - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: shared}, spec: {storageClassName: manual, accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}}
      - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: far}, spec: {storageClassName: far, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
    apps:
      - {name: claimless, pod: {volumes: [{name: data, persistentVolumeClaim: {claimName: uploads}}]}}
      - {name: far, pod: {volumes: [{name: data, persistentVolumeClaim: {claimName: far}}]}}
      - {name: hosted, container: {volumeMounts: [{name: data, mountPath: /data}]}, pod: {volumes: [{name: data, hostPath: {path: /run/absent, type: Directory}}]}}
      - {name: driverless, container: {volumeMounts: [{name: data, mountPath: /data}]}, pod: {volumes: [{name: data, csi: {driver: vault.csi.example.com}}]}}
  - name: capped
    finds: ["quota-exceeded ResourceQuota/cap warning confirmed resource=pods >Deployment/chat !raise-quota"]
    objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: cap}, spec: {hard: {pods: "1"}}}]
    apps: [{name: chat, replicas: 3}]
  - name: metered
    finds: ["quota-requires-resources Deployment/vague critical confirmed !set-resources"]
    objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {requests.cpu: "1", limits.memory: 1Gi}}}]
    apps: [{name: vague}, {name: exact, container: {resources: {requests: {cpu: 10m}, limits: {memory: 64Mi}}}}]
  - name: ranged
    finds: ["limitrange-violation Deployment/over critical confirmed resource=memory !set-resources", "limitrange-violation Deployment/asking critical confirmed resource=cpu !set-resources ~default"]
    objects: [{apiVersion: v1, kind: LimitRange, metadata: {name: bounds}, spec: {limits: [{type: Container, max: {memory: 128Mi}, default: {cpu: 20m}}]}}]
    apps: [{name: over, container: {resources: {limits: {memory: 1Gi}}}}, {name: asking, container: {resources: {requests: {cpu: 100m}}}}, {name: within}]
  - name: restricted
    labels: {pod-security.kubernetes.io/enforce: restricted}
    finds: ["pod-security-denied Deployment/lax critical confirmed level=restricted !set-security-context"]
    apps:
      - {name: lax}
      - {name: strict, container: {securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}}}
  - name: names
    finds: ["serviceaccount-missing Deployment/anonymous critical confirmed !create-service-account", "priorityclass-missing Deployment/urgent critical confirmed"]
    meanwhile: [serviceaccount-missing Deployment/late]
    apps: [{name: anonymous, pod: {serviceAccountName: builder}}, {name: urgent, pod: {priorityClassName: gold}}, {name: late, pod: {serviceAccountName: late}}]
    then: k create serviceaccount late
  - name: hooked
    finds: ["webhook-unavailable ValidatingWebhookConfiguration/hooked critical confirmed >Deployment/web >Deployment/worker !ignore-webhook"]
    objects:
      - apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: {name: hooked}
        webhooks:
          - name: check.example.com
            admissionReviewVersions: [v1]
            sideEffects: None
            clientConfig: {service: {namespace: hooked, name: checker}}
            namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: hooked}}
            rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
      - {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: hooked-lenient}, webhooks: [{name: lenient.example.com, failurePolicy: Ignore, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {namespace: hooked, name: checker}}}]}
    apps: [{name: web, replicas: 0}, {name: worker, replicas: 0}]
    then: until ! k run trial --image x --dry-run=server; do sleep 1; done; k scale deploy --all --replicas 1
  - name: policed
    since: "1.30"
    finds: ["webhook-denied Deployment/web critical likely ~owner"]
    objects:
      - {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: owned}, spec: {matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, validations: [{expression: "false", message: pods need an owner label}]}}
      - {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: owned}, spec: {policyName: owned, validationActions: [Deny], matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: policed}}}}}
    apps: [{name: web, replicas: 0}]
    then: until ! k run trial --image x --dry-run=server; do sleep 1; done; k scale deploy/web --replicas 1
  - name: services
    finds:
      - service-selector-mismatch Service/shop critical confirmed !set-selector
      - service-port-mismatch Service/by-number critical confirmed port=80 !set-target-port
      - service-port-mismatch Service/by-name critical confirmed port=web
      - service-protocol-mismatch Service/datagram critical likely !set-protocol
      - scaled-to-zero Deployment/cache critical confirmed >Deployment/api !scale
      - loadbalancer-pending Service/public warning confirmed
      - ingress-backend-missing Ingress/lost critical confirmed !set-backend ~api?
      - ingress-class-missing Ingress/classless warning likely !set-class
    apps:
      - {name: shop}
      - {name: api, service: 80, container: {env: [{name: CACHE_ADDR, value: "cache:6379"}]}}
      - {name: cache, service: 6379, replicas: 0}
    objects:
      - {apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {selector: {app: shopp}, ports: [{port: 80, targetPort: 8080}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: by-number}, spec: {selector: {app: api}, ports: [{port: 80}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: by-name}, spec: {selector: {app: api}, ports: [{port: 80, targetPort: web}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: datagram}, spec: {selector: {app: api}, ports: [{port: 80, targetPort: 8080, protocol: UDP}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: public}, spec: {type: LoadBalancer, selector: {app: api}, ports: [{port: 80, targetPort: http}]}}
      - {apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: nginx}, spec: {controller: example.com/nginx}}
      - {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: lost}, spec: {ingressClassName: nginx, defaultBackend: {service: {name: api-svc, port: {number: 80}}}}}
      - {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: classless}, spec: {ingressClassName: traefik, defaultBackend: {service: {name: api, port: {number: 80}}}}}
      - {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: fine}, spec: {ingressClassName: nginx, defaultBackend: {service: {name: api, port: {number: 80}}}}}
  - name: jobs
    finds: ["job-failed Job/report warning confirmed ~checksum !rerun-job", "job-deadline Job/slow warning confirmed !rerun-job", "evicted-ephemeral-storage Deployment/hoarder warning confirmed !set-resources"]
    apps:
      - {name: report, kind: Job, job: {backoffLimit: 1}, run: "echo 'error: checksum mismatch'; exit 3"}
      - {name: slow, kind: Job, job: {activeDeadlineSeconds: 15}, run: "sleep 999"}
      - {name: retried, kind: Job, job: {completionMode: Indexed, completions: 1}, run: "mkdir /host/retried && exit 1; true", container: {volumeMounts: [{name: host, mountPath: /host}]}, pod: {nodeName: node1, volumes: [{name: host, hostPath: {path: /run/jobs, type: DirectoryOrCreate}}]}}
      - {name: hoarder, run: "head -c 20000000 /dev/zero >/scratch/x; exec sleep 9999", container: {volumeMounts: [{name: scratch, mountPath: /scratch}]}, pod: {volumes: [{name: scratch, emptyDir: {sizeLimit: 8Mi}}]}}
  - name: held
    finds: ["finalizer-stuck Pod/kept warning confirmed finalizer=example.com/backup !remove-finalizer", "finalizer-stuck ConfigMap/kept warning confirmed"]
    objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: kept, finalizers: [example.com/backup]}}, {apiVersion: v1, kind: ConfigMap, metadata: {name: guarded, finalizers: [example.com/backup]}}]
    apps: [{name: kept, kind: Pod}, {name: leisurely, kind: Pod, pod: {terminationGracePeriodSeconds: 3000}}]
    then: |
      k wait --for condition=Ready pod --all --timeout 5m
      k patch pod kept -p '{"metadata":{"finalizers":["example.com/backup"]}}'
      k delete pod/kept pod/leisurely configmap/kept --wait=false
  - name: doomed
    finds: ["namespace-stuck Namespace/doomed warning confirmed"]
    objects: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: kept, finalizers: [example.com/audit]}}]
    then: k delete namespace doomed --wait=false
  - name: scaling
    finds: ["hpa-no-metrics HorizontalPodAutoscaler/bare warning confirmed container=main !set-resources", "hpa-target-missing HorizontalPodAutoscaler/stray warning confirmed"]
    apps: [{name: bare}]
    objects:
      - {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: bare}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: bare}}}
      - {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: stray}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gone}}}
  - name: oddities
    finds: []
    apps:
      - {name: finished, kind: Job, run: "true"}
      - {name: parked, service: 80, replicas: 0}
      - {name: grumbler, service: 80, run: "echo 'ERROR connection refused'; echo 'FATAL permission denied'; exec httpd -f -p 8080"}
      - {name: rolling, replicas: 2, container: {readinessProbe: {tcpSocket: {port: 8080}}}}
      - {name: sidecar, since: "1.29", pod: {initContainers: [{name: helper, image: "local.test/busybox:1", restartPolicy: Always}]}}
    objects:
      - {apiVersion: batch/v1, kind: CronJob, metadata: {name: paused}, spec: {suspend: true, schedule: "* * * * *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: absent}]}}}}}}
      - {apiVersion: v1, kind: Service, metadata: {name: alias}, spec: {type: ExternalName, externalName: db.example.com}}
      - {apiVersion: v1, kind: Service, metadata: {name: manual}, spec: {ports: [{port: 5432}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: grumbler-canary}, spec: {selector: {app: grumbler, track: canary}, ports: [{port: 8080}]}}
      - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: strict}, spec: {minAvailable: 1, selector: {matchLabels: {app: grumbler}}}}
    then: |
      k rollout status deploy/rolling
      k patch deploy/rolling --type json -p '[{"op":"add","path":"/spec/template/spec/containers/0/readinessProbe/initialDelaySeconds","value":3000}]'
