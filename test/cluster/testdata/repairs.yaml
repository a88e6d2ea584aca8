# Each repair stages a fault, finds `cause`, runs `fix` with the inputs in `set`, and must recover.
# `from` is a fault of test/faults and the apps and objects to take from it; other keys add to that fault.

# Containers and their settings
- {fix: set-resources, cause: oom-killed, apps: [{name: app, run: "sleep 1; dd if=/dev/zero of=/dev/null bs=30M count=1 && sleep 9999", container: {resources: {limits: {memory: 24Mi}}}}]}
- {fix: set-command, cause: command-not-found, from: commands typo, set: ["command=sh -c 'sleep 9999'"]}
- {fix: set-command, cause: exits-immediately, apps: [{name: app, run: "true"}], set: ["command=sleep 9999"]}
- {fix: set-env, cause: app-config-missing, from: settings unset, set: ["value=postgres://db"]}
- {fix: roll-back, cause: app-error, from: settings buggy, then: "k rollout status deploy/buggy; k set env deploy/buggy FAST=1"}
- {fix: mount-empty-dir, cause: read-only-filesystem, from: files sealed}
- {fix: set-user, cause: run-as-non-root, from: files rooted}
- {fix: set-user, cause: permission-denied, from: files stranger, set: [user=0]}
- {fix: allow-low-ports, cause: permission-denied, from: privileges low}
- {fix: add-capability, cause: permission-denied, from: privileges chowner}
- {fix: set-reference, cause: configmap-missing, from: references by-env app-settings}
- {fix: set-reference, cause: config-key-missing, from: references by-key app-settings}
- fix: set-reference
  cause: secret-missing
  set: [name=db-login] # the shipped roles may not list Secrets, so no near match is known
  objects: [{apiVersion: v1, kind: Secret, metadata: {name: db-login}}]
  apps: [{name: app, container: {envFrom: [{secretRef: {name: db-logn}}]}}]
- fix: set-env
  cause: dependency-address-wrong
  from: addresses postgres
  apps: [{name: app, run: '[ $DB_HOST = postgres ] || { echo "cannot connect to $DB_HOST"; exit 1; }; sleep 9999', container: {env: [{name: DB_HOST, value: postgress}]}}]
- fix: set-env
  cause: dependency-address-wrong
  from: addresses postgres
  objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {DB_HOST: postgress}}]
  apps: [{name: app, run: '[ $DB_HOST = postgres ] || { echo "cannot connect to $DB_HOST"; exit 1; }; sleep 9999', container: {envFrom: [{configMapRef: {name: app}}]}}]
- fix: set-port
  cause: port-in-use
  apps: [{name: app, pod: {containers: [{name: second, image: "local.test/busybox:1", env: [{name: PORT, value: "8080"}], command: [sh, -c, "sleep 3; exec httpd -f -p $PORT"]}]}}]
- fix: set-command
  cause: port-in-use
  set: ["command=httpd -f -p 8081"]
  apps: [{name: app, pod: {containers: [{name: second, image: "local.test/busybox:1", command: [sh, -c, "sleep 3; exec httpd -f -p 8080"]}]}}]
- fix: set-dns-policy
  cause: pod-dns-misconfigured
  from: lookups api
  apps: [{name: app, run: "grep -q cluster.local /etc/resolv.conf || { echo \"wget: bad address 'api'\"; exit 1; }; sleep 9999", pod: {dnsPolicy: Default}}]
- {fix: set-image, cause: image-name-invalid, from: images shouting, set: ["image=local.test/busybox:1"]}
- {fix: set-pull-policy, cause: image-registry-unreachable, apps: [{name: app, container: {imagePullPolicy: Always}}]}
- {fix: set-resources, cause: evicted-ephemeral-storage, from: jobs hoarder, set: [storage=64Mi]}
- {fix: rerun-job, cause: job-deadline, apps: [{name: app, kind: Job, job: {activeDeadlineSeconds: 5}, run: sleep 8}], set: [deadline=120]}
- fix: rerun-job
  cause: job-failed
  objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: input}, data: {STATE: torn}}]
  apps: [{name: app, kind: Job, job: {backoffLimit: 0}, run: "[ $STATE = whole ] || { echo 'error: checksum mismatch'; exit 3; }", container: {envFrom: [{configMapRef: {name: input}}]}}]
  then: k wait job/app --for condition=Failed --timeout 3m; k patch configmap input -p '{"data":{"STATE":"whole"}}'
- {fix: set-image, cause: image-never-pull, apps: [{name: app, kind: Pod, container: {image: "local.test/other:1", imagePullPolicy: Never}}], set: ["image=local.test/busybox:1"]}
- fix: set-reference
  cause: configmap-missing
  from: references app-settings
  objects: [{apiVersion: batch/v1, kind: CronJob, metadata: {name: app}, spec: {schedule: "* * * * *", concurrencyPolicy: Forbid, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "local.test/busybox:1", command: ["true"], envFrom: [{configMapRef: {name: app-setings}}]}]}}}}}}]
- fix: set-fs-group
  cause: permission-denied
  objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: key}, data: {key: x}}]
  apps: [{name: app, run: "cat /keys/key && sleep 9999", container: {securityContext: {runAsUser: 1000, runAsGroup: 1000}, volumeMounts: [{name: keys, mountPath: /keys}]}, pod: {volumes: [{name: keys, configMap: {name: key, defaultMode: 288}}]}}]
- fix: set-file-mode
  cause: permission-denied
  objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: script}, data: {run: "#!/bin/sh\nexec sleep 9999\n"}}]
  apps: [{name: app, container: {command: [/app/run], volumeMounts: [{name: app, mountPath: /app}]}, pod: {volumes: [{name: app, configMap: {name: script}}]}}]

# Probes
- {fix: set-probe-command, cause: probe-command-missing, from: probes curlless, set: [command=true]}
- {fix: set-probe-port, cause: probe-wrong-port, from: probes port}
- {fix: set-probe-path, cause: probe-wrong-path, from: probes path, set: [path=/hosts]}
- {fix: set-probe-timing, cause: probe-timeout, from: probes slow}
- {fix: set-probe, cause: probe-command-missing, from: probes curlless}
- {fix: set-probe, cause: probe-wrong-protocol, apps: [{name: app, container: {readinessProbe: {httpGet: {port: 8080, path: /hosts, scheme: HTTPS}, periodSeconds: 2}}}]}
- {fix: add-startup-probe, cause: liveness-too-early, apps: [{name: app, run: "sleep 15; exec httpd -f -p 8080 -h /etc", container: {livenessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2}}}]}

# Scheduling
- {fix: set-resources, cause: insufficient-resources, from: room greedy, set: [cpu=10m]}
- {fix: set-resources, cause: insufficient-resources, apps: [{name: app, pod: {initContainers: [{name: unpack, image: "local.test/busybox:1", command: ["true"], resources: {requests: {memory: 9Ti}}}]}}], set: [memory=16Mi]}
- {fix: set-node-selector, cause: node-selector-mismatch, from: labels selector}
- {fix: drop-node-selector, cause: node-selector-mismatch, from: labels selector}
- {fix: drop-node-name, cause: node-selector-mismatch, apps: [{name: app, pod: {nodeName: retired}}]}
- {fix: drop-node-affinity, cause: node-affinity-mismatch, from: labels affinity}
- {fix: set-node-affinity, cause: node-affinity-mismatch, apps: [{name: app, pod: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/os, operator: In, values: [linx]}]}]}}}}}]}
- fix: relax-anti-affinity
  cause: pod-anti-affinity
  apps: [{name: app, kind: StatefulSet, replicas: 3, pod: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: app}}}]}}}}]
- {fix: scale, cause: pod-anti-affinity, from: company loner}
- {fix: relax-affinity, cause: pod-affinity, from: company clingy}
- {fix: relax-spread, cause: topology-spread, from: company zoned}
- {fix: drop-host-port, cause: host-port-conflict, from: company hoster}
- fix: recreate-pod
  cause: rollout-deadlock
  apps: [{name: app, kind: StatefulSet, container: {resources: {requests: {memory: 9Ti}}}}]
  then: k wait pod/app-0 --for create; k set resources sts/app --requests memory=8Mi
- {fix: allow-unavailable, cause: rollout-deadlock, from: company pair, then: "k rollout status deploy/pair; k rollout restart deploy/pair"}
- {fix: use-recreate, cause: rollout-deadlock, from: company pair, then: "k rollout status deploy/pair; k rollout restart deploy/pair"}
- {fix: remove-gate, cause: scheduling-gated, from: unseen gated}
- {fix: reset-scheduler, cause: scheduler-missing, from: unseen custom}

# Storage
- {fix: create-host-path, cause: hostpath-missing, from: claims hosted}
- fix: set-claim
  cause: pvc-missing
  from: claims claimless
  objects:
    - {apiVersion: v1, kind: PersistentVolume, metadata: {name: upload}, spec: {storageClassName: upload, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /run}}}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: upload}, spec: {storageClassName: upload, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- fix: set-class
  cause: pv-mismatch
  set: [class=standard]
  apps: [{name: app, pod: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}]
  objects:
    - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: standard}, provisioner: kubernetes.io/no-provisioner}
    - {apiVersion: v1, kind: PersistentVolume, metadata: {name: standard}, spec: {storageClassName: standard, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /run}}}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- fix: release-volume
  cause: pv-mismatch
  apps: [{name: app, pod: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}]
  objects:
    - {apiVersion: v1, kind: PersistentVolume, metadata: {name: used}, spec: {storageClassName: used, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /run}, claimRef: {namespace: default, name: gone, uid: gone}}}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: used, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}

# Admission
- {fix: raise-quota, cause: quota-exceeded, from: capped cap chat}
- fix: raise-quota
  cause: quota-exceeded
  objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: both}, spec: {hard: {requests.cpu: 5m, requests.memory: 8Mi, pods: "9"}}}]
  apps: [{name: app, replicas: 2, container: {resources: {requests: {cpu: 10m, memory: 16Mi}}}}]
- fix: set-resources
  cause: quota-exceeded
  objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: small}, spec: {hard: {requests.memory: 64Mi}}}]
  apps: [{name: app, container: {resources: {requests: {memory: 1Gi}}}}]
  set: [memory=16Mi]
- {fix: set-resources, cause: quota-requires-resources, from: metered team vague}
- {fix: set-resources, cause: limitrange-violation, from: ranged bounds over}
- {fix: set-resources, cause: limitrange-violation, from: ranged bounds asking}
- {fix: set-security-context, cause: pod-security-denied, from: restricted lax}
- {fix: create-service-account, cause: serviceaccount-missing, from: names anonymous}
- {fix: set-service-account, cause: serviceaccount-missing, from: names anonymous, objects: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: builders}}]}
- fix: set-service-account
  cause: serviceaccount-missing
  objects:
    - {apiVersion: v1, kind: ServiceAccount, metadata: {name: builders}}
    - {apiVersion: batch/v1, kind: CronJob, metadata: {name: app}, spec: {schedule: "* * * * *", concurrencyPolicy: Forbid, jobTemplate: {spec: {template: {spec: {serviceAccountName: builder, restartPolicy: Never, containers: [{name: main, image: "local.test/busybox:1", command: ["true"]}]}}}}}}
- {fix: drop-priority-class, cause: priorityclass-missing, from: names urgent}
- {fix: set-priority-class, cause: priorityclass-missing, apps: [{name: app, pod: {priorityClassName: nightley}}], objects: [{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: nightly}, value: 0}]}
- {fix: ignore-webhook, cause: webhook-unavailable, name: hooked, from: hooked hooked web, then: "until ! k run trial --image x --dry-run=server; do sleep 1; done; k scale deploy/web --replicas 1"}

# Services
- {fix: set-selector, cause: service-selector-mismatch, from: services shop}
- {fix: set-target-port, cause: service-port-mismatch, from: services by-number, apps: [{name: api}]}
- {fix: set-protocol, cause: service-protocol-mismatch, from: services datagram, apps: [{name: api}]}
- {fix: scale, cause: scaled-to-zero, from: services api cache}
- {fix: drop-external-ips, cause: lb-pool-overlaps-nodes, objects: [{apiVersion: v1, kind: Service, metadata: {name: app}, spec: {externalIPs: [10.77.0.11], ports: [{port: 18080}]}}]}
- {fix: use-node-port, cause: loadbalancer-pending, from: services public, apps: [{name: api}]}
- {fix: set-backend, cause: ingress-backend-missing, from: services lost nginx, apps: [{name: api, service: 80}]}
- {fix: set-class, cause: ingress-class-missing, from: services classless nginx, apps: [{name: api, service: 80}]}
- fix: set-env
  cause: listens-on-loopback
  apps: [{name: app, port: 8080, service: 80, run: 'echo "listening on $HOST:8080"; exec httpd -f -p "$HOST:8080"', container: {env: [{name: HOST, value: 127.0.0.1}]}}]
