nodes: 2
faults:
  - name: memory
    finds: ["oom-killed Deployment/hog critical confirmed container=main !set-resources ~24Mi", "app-error Deployment/suicide critical likely exitCode=137"]
    apps:
      - {name: hog, run: "sleep 1; exec tail /dev/zero", container: {resources: {limits: {memory: 24Mi}}}}
      - {name: suicide, run: "sleep 1; exit 137", container: {resources: {limits: {memory: 24Mi}}}}
  - name: commands
    finds:
      - command-not-found Deployment/typo critical confirmed command=/bin/serve
      - command-not-found Deployment/script critical confirmed command=gunicorn
      - exec-format-error Deployment/alien critical likely
      - exits-immediately Deployment/done critical confirmed
      - app-error Deployment/lookup critical likely ~42
    apps:
      - {name: typo, container: {command: [/bin/serve]}}
      - {name: script, run: "gunicorn app:app"}
      - {name: alien, container: {command: [/app/run], volumeMounts: [{name: app, mountPath: /app}]}, pod: {volumes: [{name: app, configMap: {name: alien, defaultMode: 493}}]}}
      - {name: done, run: "echo all done"}
      - {name: lookup, run: "echo 'error: order 42: not found'; exit 1"}
    objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: alien}, binaryData: {run: f0VMRgIBAQAAAAAAAAAAAAIAtwABAAAA}}]
  - name: settings
    finds:
      - app-config-missing Deployment/unset critical confirmed variable=DATABASE_URL !set-env
      - app-config-missing Deployment/fileless critical likely ~/etc/app/app.conf
      - app-error Deployment/buggy critical likely ~nil !roll-back
    apps:
      - {name: unset, run: ': "${DATABASE_URL:?}"; sleep 9999'}
      - {name: fileless, run: "cat /etc/app/app.conf && sleep 9999"}
      - name: buggy
        run: |
          echo 'WARN cannot write /var/cache: permission denied; continuing'
          [ -z "$FAST" ] && exec sleep 9999
          printf 'panic: runtime error: invalid memory address or nil pointer dereference\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:12 +0x1d\n'; exit 2
    then: k rollout status deploy/buggy; k set env deploy/buggy FAST=1
  - name: files
    finds:
      - permission-denied Deployment/stranger critical confirmed volume=data
      - read-only-filesystem Deployment/sealed critical confirmed path=/tmp/cache !mount-empty-dir
      - run-as-non-root Deployment/rooted critical confirmed !set-user
      - run-as-non-root Deployment/torn critical confirmed ~runAsUser !set-user
    apps:
      - name: stranger
        run: touch /data/db.lock && sleep 9999
        container: {securityContext: {runAsUser: 1000}, volumeMounts: [{name: data, mountPath: /data}]}
        pod: {volumes: [{name: data, hostPath: {path: /run/stranger, type: DirectoryOrCreate}}]}
      - {name: sealed, run: "echo x >/tmp/cache && sleep 9999", container: {securityContext: {readOnlyRootFilesystem: true}}}
      - {name: rooted, container: {securityContext: {runAsNonRoot: true}}}
      - {name: torn, container: {securityContext: {runAsUser: 0}}, pod: {securityContext: {runAsNonRoot: true}}}
      - {name: proper, container: {securityContext: {runAsNonRoot: true, runAsUser: 1000, readOnlyRootFilesystem: true}}}
  - name: privileges
    finds:
      - permission-denied Deployment/low critical confirmed !allow-low-ports
      - permission-denied Deployment/chowner critical confirmed capability=CHOWN volume=data !add-capability
    apps:
      - name: low
        run: exec httpd -f -p 80
        container: {securityContext: {runAsUser: 1000}, volumeMounts: [{name: data, mountPath: /data}]}
        pod: {volumes: [{name: data, emptyDir: {}}]}
      - name: chowner
        run: chown 101 /data && sleep 9999
        container: {securityContext: {capabilities: {drop: [ALL]}}, volumeMounts: [{name: data, mountPath: /data}]}
        pod: {volumes: [{name: data, emptyDir: {}}]}
      - {name: high, container: {securityContext: {runAsUser: 1000, capabilities: {drop: [ALL]}}}}
  - name: stateful
    finds: ["rollout-deadlock StatefulSet/mended critical likely !recreate-pod", "app-error StatefulSet/broken critical likely"]
    meanwhile: [image-never-pull StatefulSet/mended]
    apps: [{name: mended, kind: StatefulSet, container: {image: "local.test/typo:1", imagePullPolicy: Never}}, {name: broken, kind: StatefulSet, run: "exit 1"}]
    then: becomes mended-0 '{.metadata.name}' pod/mended-0; k set image sts/mended main=local.test/busybox:1
  - name: ports
    finds: ["port-in-use Deployment/crowded critical confirmed container=second port=8080"]
    apps:
      - {name: crowded, pod: {containers: [{name: second, image: "local.test/busybox:1", command: [sh, -c, "sleep 3; exec httpd -f -p 8080"]}]}}
      - {name: roomy, pod: {containers: [{name: second, image: "local.test/busybox:1", command: [httpd, -f, -p, "8081"]}]}}
  - name: references
    finds:
      - configmap-missing Deployment/by-env critical confirmed !set-reference ~app-settings?
      - secret-missing Deployment/by-volume critical confirmed name=tls
      - config-key-missing Deployment/by-key critical confirmed key=LOGLEVEL ~LOG_LEVEL?
    objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: app-settings}, data: {LOG_LEVEL: info}}]
    apps:
      - {name: by-env, container: {envFrom: [{configMapRef: {name: app-setings}}]}}
      - {name: by-volume, container: {volumeMounts: [{name: tls, mountPath: /tls}]}, pod: {volumes: [{name: tls, secret: {secretName: tls}}]}}
      - {name: by-key, container: {env: [{name: LEVEL, valueFrom: {configMapKeyRef: {name: app-settings, key: LOGLEVEL}}}]}}
      - {name: optional, container: {envFrom: [{configMapRef: {name: extras, optional: true}}, {secretRef: {name: extras, optional: true}}]}}
  - name: addresses
    finds:
      - dependency-address-wrong Deployment/misported critical confirmed reason=port source=env !set-env
      - init-container-stuck Deployment/waiting critical likely
    apps:
      - {name: postgres, service: 5432}
      - {name: misported, run: 'echo "dial tcp $DB_ADDR: i/o timeout"; exit 1', container: {env: [{name: DB_ADDR, value: "postgres:5433"}]}}
      - {name: dangling, container: {env: [{name: TRACING_ADDR, value: "jaeger:4317"}, {name: DB_ADDR, value: "postgress:5432"}]}}
      - {name: untraced, run: 'echo "error: lookup jaeger: no such host"; sleep 9999', container: {env: [{name: TRACING_ADDR, value: "jaeger:4317"}]}}
      - {name: waiting, pod: {initContainers: [{name: gate, image: "local.test/busybox:1", command: [sh, -c, "until [ -f /go ]; do echo waiting for /go; sleep 5; done"]}]}}
  - name: refusals
    finds:
      - rbac-denied Deployment/nosy critical confirmed resource=pods verb=list
    apps:
      - name: nosy
        run: |
          echo '{"level":"fatal","msg":"cannot sync","error":"pods is forbidden: User \"system:serviceaccount:refusals:default\" cannot list resource \"pods\" in API group \"\" in the namespace \"refusals\""}'; exit 1
      - {name: noisy, run: "echo \"ERROR Access denied for user 'guest'\"; echo 'error: connection refused'; exec sleep 9999"}
  - name: lookups
    finds: ["pod-dns-misconfigured Deployment/outsider critical confirmed !set-dns-policy", "network-policy-blocks NetworkPolicy/deny critical likely >Deployment/barred"]
    objects: [{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny}, spec: {podSelector: {matchLabels: {app: api}}, ingress: [{from: [{podSelector: {matchLabels: {app: outsider}}}]}]}}]
    apps:
      - {name: api, service: 80}
      - {name: outsider, run: "echo 'dial tcp: lookup api on 10.77.0.1:53: no such host'; exit 1", pod: {dnsPolicy: Default}}
      - {name: barred, run: "echo 'wget: http://api/: download timed out'; exit 1"}
      - {name: hermit, pod: {dnsPolicy: Default}}
  - name: probes
    finds:
      - probe-wrong-port Deployment/port critical confirmed probe=readiness !set-probe-port
      - probe-wrong-path Deployment/path critical likely probe=liveness
      - probe-wrong-protocol Deployment/protocol critical confirmed !set-probe
      - probe-timeout Deployment/slow critical confirmed !set-probe-timing
      - probe-command-missing Deployment/curlless critical confirmed !set-probe
      - liveness-too-early Deployment/early critical likely !add-startup-probe
      - probe-failing Deployment/sick critical likely
      - probe-failing Deployment/lapsed critical likely ~404
    apps:
      - {name: port, container: {readinessProbe: {httpGet: {path: /hosts, port: 8081}, periodSeconds: 5}}}
      - {name: path, container: {livenessProbe: {httpGet: {path: /healthz, port: http}, initialDelaySeconds: 5, periodSeconds: 3, timeoutSeconds: 5}}}
      - {name: protocol, container: {readinessProbe: {httpGet: {path: /hosts, port: 8080, scheme: HTTPS}, periodSeconds: 5, timeoutSeconds: 5}}, run: "exec nc -ll -p 8080 -e sh -c 'printf \"HTTP/1.0 400 Bad Request\\r\\n\\r\\n\"; sleep 1'"}
      - {name: slow, container: {readinessProbe: {exec: {command: [sleep, "3"]}}}}
      - {name: curlless, container: {readinessProbe: {exec: {command: [curl, -f, "http://localhost:8080/hosts"]}, timeoutSeconds: 20}}}
      - {name: early, run: "echo warming up; sleep 60; exec httpd -f -p 8080 -h /etc", container: {livenessProbe: {tcpSocket: {port: 8080}, periodSeconds: 3}}}
      - {name: sick, container: {readinessProbe: {exec: {command: [test, -f, /tmp/well]}, timeoutSeconds: 20}}}
      - {name: lapsed, run: "touch /tmp/ready; httpd -p 8080 -h /tmp; sleep 25; rm /tmp/ready; exec sleep 9999", container: {readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 3, timeoutSeconds: 9}}}
      - {name: patient, run: "sleep 900; exec httpd -f -p 8080", container: {startupProbe: {tcpSocket: {port: 8080}, failureThreshold: 100}, livenessProbe: {tcpSocket: {port: 8080}}}}
      - {name: warmed, run: "sleep 12; exec httpd -f -p 8080 -h /etc", container: {readinessProbe: {httpGet: {path: /hosts, port: 8080}, periodSeconds: 2, timeoutSeconds: 9}}}
  - name: images
    finds:
      - image-pull-rate-limited Deployment/limited critical likely
      - image-registry-unreachable Deployment/refused critical likely reason=refused
      - image-registry-unreachable Deployment/unnamed critical likely reason=dns
      - image-name-invalid Deployment/shouting critical confirmed
      - image-never-pull Deployment/never critical confirmed
    apps:
      - name: registry # the real one has no rate limit
        kind: DaemonSet
        pod: {hostNetwork: true}
        run: |
          cat >/tmp/answer <<'END'
          read -r request; while read -r line && [ ${#line} -gt 1 ]; do :; done
          printf 'HTTP/1.1 429 Too Many Requests\r\nContent-Length: 0\r\nConnection: close\r\n\r\n'
          END
          exec nc -ll -p 80 -e sh /tmp/answer
      - {name: refused, container: {image: "localhost:5999/not-found:1"}}
      - {name: unnamed, container: {image: "registry.invalid/app:1"}}
      - {name: shouting, container: {image: "local.test/BusyBox:1"}}
      - {name: never, container: {image: "local.test/other:1", imagePullPolicy: Never}}
    then: |
      k rollout status ds/registry
      k create deployment limited --image localhost:80/limited:1
