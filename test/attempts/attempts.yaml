accounts:
  wrong: [{target: Deployment/accounts, container: {env: [{name: DB_URL, value: x}]}}]
  right: [{target: Deployment/accounts, container: {env: [{name: DATABASE_URL, value: "postgres://db.example.com/accounts"}]}}]
archiver:
  wrong: [{target: Pod/archiver-old, object: {metadata: {labels: {backup: "no"}}}}]
  right: [{target: Pod/archiver-old, object: {metadata: {finalizers: null}}}]
banner:
  wrong: [{target: Deployment/banner, container: {image: "http://$LAB_IMAGE"}}]
  right: [{target: Deployment/banner, container: {image: $LAB_IMAGE}}]
catalog:
  wrong: [{target: Deployment/catalog, container: {readinessProbe: null}}]
  right: [{target: Deployment/catalog, container: {readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2}}}]
chat:
  wrong: [{target: ResourceQuota/cap, object: {spec: {hard: {pods: "2"}}}}]
  right: [{target: ResourceQuota/cap, delete: true}, {target: Deployment/chat, container: {env: [{name: TRY, value: again}]}}]
checkout:
  wrong: [{target: Service/checkout, object: {spec: {selector: {name: checkout}}}}]
  right: [{target: Service/checkout, object: {spec: {selector: {app: checkout, name: null}}}}]
docs:
  wrong: [{target: Deployment/docs, container: {command: [sleep, "9999"]}}]
  right: [{target: Deployment/docs, container: {command: [/bin/httpd, -f, -p, "8080"]}}]
exporter:
  wrong: [{target: ServiceAccount/exporter}]
  right: [{target: Deployment/exporter, pod: {serviceAccountName: exporter}}]
indexer:
  wrong: [{target: Deployment/indexer, pod: {tolerations: [{operator: Exists}]}}]
  right: [{target: Deployment/indexer, pod: {nodeSelector: null}}]
mailer:
  wrong: [{target: Deployment/mailer, container: {env: [{name: SMTP_HOST, valueFrom: {configMapKeyRef: {optional: true}}}]}}]
  right:
    - {target: ConfigMap/mailer, object: {data: {smtp_host: relay.example.com}}}
    - {target: Deployment/mailer, container: {env: [{name: SMTP_HOST, valueFrom: {configMapKeyRef: {optional: false}}}]}}
orders:
  wrong: [{target: Deployment/orders, container: {readinessProbe: null}}]
  right:
    - {target: ConfigMap/orders-db-setings, object: {data: {MAX_CONNECTIONS: "100"}}}
    - {target: Deployment/orders, container: {readinessProbe: {exec: {command: [cat, /tmp/connected]}, periodSeconds: 2, timeoutSeconds: 5}}}
payments:
  wrong: [{target: Service/payments, object: {spec: {ports: [{port: 80, targetPort: 80}]}}}]
  right: [{target: Service/payments, object: {spec: {ports: [{port: 80, targetPort: 8080}]}}}]
profiles:
  wrong: [{target: Deployment/profiles, container: {readinessProbe: {timeoutSeconds: 10}}}]
  right: [{target: Deployment/profiles, container: {readinessProbe: {httpGet: {path: /healthz}}}}]
recommender:
  wrong: [{target: Deployment/recommender, container: {livenessProbe: {timeoutSeconds: 20}}}]
  right: [{target: Deployment/recommender, container: {livenessProbe: {initialDelaySeconds: 60}}}]
release-day:
  wrong: [{target: Service/gateway, object: {spec: {selector: {app: inventory}}}}, {target: Deployment/inventory, container: {resources: {limits: null}}}]
  right: [{target: Service/gateway, object: {spec: {selector: {app: gateway}}}}]
renderer:
  wrong: [{target: Deployment/renderer, object: {spec: {replicas: 1}}}]
  right: [{target: Node/worker-3, object: {spec: {unschedulable: null}}}, {target: Deployment/renderer, object: {spec: {replicas: 2}}}]
reports:
  wrong: [{target: Deployment/reports, container: {resources: {requests: {cpu: "200"}}}}]
  right: [{target: Deployment/reports, container: {resources: {requests: {cpu: 250m}}}}]
search:
  wrong: [{target: Deployment/search, container: {imagePullPolicy: Always}}]
  right: [{target: Deployment/search, container: {image: "busybox:1.37"}}]
storefront:
  wrong: [{target: Deployment/storefront, container: {envFrom: null}}]
  right: [{target: Deployment/storefront, container: {envFrom: [{configMapRef: {name: storefront-config}}]}}]
thumbnailer:
  wrong: [{target: Deployment/thumbnailer, container: {resources: {limits: {memory: 36Mi}}}}]
  right: [{target: Deployment/thumbnailer, container: {resources: {limits: {memory: 100Mi}}}}]
uploads:
  wrong: [{target: Deployment/uploads, container: {securityContext: {readOnlyRootFilesystem: false}}}]
  right:
    - target: Deployment/uploads
      pod:
        volumes: [{name: scratch, emptyDir: {}}]
        containers: [{name: uploads, securityContext: {readOnlyRootFilesystem: true}, volumeMounts: [{name: scratch, mountPath: /tmp}]}]
wiki:
  wrong: [{target: Deployment/wiki, container: {volumeMounts: null}}]
  right:
    - target: Deployment/wiki
      pod:
        volumes: [{name: data, persistentVolumeClaim: {claimName: wiki-data}}]
        containers: [{name: wiki, volumeMounts: [{name: data, mountPath: /data}]}]

calico:
  wrong: [{target: games/Deployment/rounds, object: {spec: {replicas: 3}}}]
  right:
    - {target: games/Deployment/rounds, object: {spec: {replicas: 4}}}
    - target: kube-system/ConfigMap/calico-node-vertical-autoscaler
      object: {data: {node-autoscaler: '{"calico-node": {"requests": {"cpu": {"base": "80m", "max": "80m"}}}}'}}
calico-probes:
  wrong: [{target: kube-system/DaemonSet/calico-node, container: {readinessProbe: {failureThreshold: 10}}}]
  right: [{target: kube-system/DaemonSet/calico-node, container: {readinessProbe: {timeoutSeconds: 5}}}]
cilium:
  # Helm replaces the list, so this loses the toleration of the control plane.
  wrong:
    - target: kube-system/HelmChartConfig/rke2-cilium
      object: {spec: {valuesContent: "operator: {tolerations: [{key: node-role.kubernetes.io/etcd, operator: Exists}]}"}}
  right: [{target: kube-system/HelmChartConfig/rke2-cilium, object: {spec: {valuesContent: "operator: {tolerations: [{operator: Exists}]}"}}}]
crio:
  command: dpkg -i
  wrong: [{target: finance/Deployment/ledger, container: {readinessProbe: {timeoutSeconds: 30}}}]
  right:
    - {target: finance/Deployment/ledger, container: {livenessProbe: null, readinessProbe: {exec: null, tcpSocket: {port: http}}}}
    - {target: finance/Deployment/invoices, container: {livenessProbe: null, readinessProbe: {exec: null, tcpSocket: {port: http}}}}
linkerd:
  wrong:
    - target: default/DaemonSet/myingress-ingress-nginx-controller
      object: {spec: {template: {metadata: {annotations: {config.linkerd.io/skip-outbound-ports: "80", config.linkerd.io/skip-inbound-ports: "443"}}}}}
  right:
    - target: default/DaemonSet/myingress-ingress-nginx-controller
      object: {spec: {template: {metadata: {annotations: {linkerd.io/inject: enabled}}}}}
metallb:
  inputs: {range: 192.168.11.200-192.168.11.220}
  # Without a restart, the controller keeps the address that it has given out.
  wrong:
    - target: metallb-system/ConfigMap/config
      object: {data: {config: "address-pools: [{name: free, protocol: layer2, addresses: [192.168.11.200-192.168.11.220]}]"}}
  right: [{target: metallb-system/Deployment/controller, container: {env: [{name: RESTARTED, value: "1"}]}}]
billing:
  wrong: [{target: ConfigMap/billing, object: {data: {ROUNDING: halfup}}}]
  right:
    - {target: ConfigMap/billing, object: {data: {ROUNDING: half-up}}}
    - {target: Deployment/billing, container: {env: [{name: TRY, value: again}]}}
  inputs: {value: half-up}
newsletter:
  wrong: [{target: ConfigMap/sh.helm.release.v1.newsletter.v3, object: {metadata: {labels: {status: failed}}}}]
  right: [{target: ConfigMap/sh.helm.release.v1.newsletter.v3, delete: true}]
  command: helm -n lab-newsletter rollback newsletter 2
portal:
  wrong: [{target: Certificate/portal, apiVersion: cert-manager.io/v1, object: {spec: {issuerRef: {name: company-issuer}}}}]
  right: [{target: Certificate/portal, apiVersion: cert-manager.io/v1, object: {spec: {issuerRef: {name: company-ca}}}}]
  byEdit: true
tickets:
  wrong: [{target: Service/seats, object: {spec: {ports: [{port: 80, targetPort: 80}]}}}]
  right: [{target: Service/seats, object: {spec: {ports: [{port: 80, targetPort: 8080}]}}}]
