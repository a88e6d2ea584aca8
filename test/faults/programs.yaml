# Real programs, in their own words. A client starts only once its server is ready, so that its first run tells the fault.
nodes: 2
addons: [dns, ingress, registry]
faults:
  - name: pg-wrong-password
    finds: ["dependency-refuses Deployment/app critical likely reason=credentials *password_authentication_failed"]
    objects:
      - {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: test-new}}
      - {apiVersion: v1, kind: Secret, metadata: {name: app}, stringData: {password: test-old}}
    apps:
      - &postgres
        name: db
        image: postgres
        port: 5432
        service: 5432
        run: |
          echo "$POSTGRES_PASSWORD" >/tmp/pw; initdb -N -U postgres -A scram-sha-256 --pwfile /tmp/pw
          echo "host all all all scram-sha-256" >>$PGDATA/pg_hba.conf; exec postgres -k /tmp -h "*" -N 4
        pod: {volumes: &data [{name: data, emptyDir: {}}]}
        container:
          securityContext: &app {runAsUser: 999, runAsGroup: 999}
          volumeMounts: &mounts [{name: data, mountPath: /var/lib/postgresql}]
          env: [&pgdata {name: PGDATA, value: /var/lib/postgresql/data}, {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]
          readinessProbe: {exec: {command: [pg_isready, -h, 127.0.0.1, -U, postgres]}, periodSeconds: 5, timeoutSeconds: 20}
      - name: app
        image: postgres
        replicas: 0
        run: psql -c 'select 1' && exec sleep 999999
        container: {env: [&host {name: PGHOST, value: db}, &user {name: PGUSER, value: postgres}, {name: PGPASSWORD, valueFrom: {secretKeyRef: {name: app, key: password}}}]}
      - name: current
        image: postgres
        replicas: 0
        run: psql -c 'select 1' && exec sleep 999999
        container: &client {env: [*host, *user, &password {name: PGPASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]}
    then: &clients |
      k rollout status deploy/db
      k scale deploy --all --replicas 1
  - name: pg-read-only
    finds:
      - dependency-refuses Deployment/db critical likely reason=read-only >Deployment/writer
      - app-error Deployment/reader critical likely ~orders
    objects: &secret [{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: test-new}}]
    apps:
      - *postgres
      - {name: writer, image: postgres, replicas: 0, container: *client, run: "psql -c 'create table orders (id int)' && exec sleep 999999"}
      - {name: reader, image: postgres, replicas: 0, container: *client, run: "psql -c 'select * from orders' && exec sleep 999999"}
    then: |
      k rollout status deploy/db
      k exec deploy/db -- sh -c 'PGPASSWORD=$POSTGRES_PASSWORD psql -h /tmp -U postgres -c "alter database postgres set default_transaction_read_only = on"'
      k scale deploy --all --replicas 1
  - name: pg-full
    finds: ["dependency-refuses Deployment/db critical likely reason=connections >Deployment/app"]
    objects: *secret
    apps:
      - *postgres
      - name: hoarder
        image: postgres
        replicas: 0
        run: for i in 1 2 3 4; do (until psql -c 'select pg_sleep(999999)' 2>/dev/null; do sleep 1; done) & done; wait
        container: *client
      - {name: app, image: postgres, replicas: 0, container: *client, run: "psql -c 'select 1' && exec sleep 999999"}
    then: |
      k rollout status deploy/db
      k scale deploy/hoarder --replicas 1
      until [ "$(k exec deploy/db -- sh -c 'ps | grep -c "[S]ELECT"')" = 4 ]; do sleep 1; done
      k scale deploy/app --replicas 1
  - name: pg-wrong-name
    finds:
      - dependency-address-wrong Deployment/app critical confirmed reason=name !set-env ~postgres?
      - app-error Deployment/outside critical likely
    apps:
      - {name: postgres, service: 5432}
      - {name: app, image: postgres, run: "psql -c 'select 1' && exec sleep 999999", container: {env: [{name: PGHOST, value: postgress}, *user]}}
      - name: outside
        image: python
        files: {main.py: "import socket\nsocket.create_connection(('typo.example.com', 443))\n"}
        container: &python {command: [python3, -u, /app/main.py]}
  - name: pg-no-password
    finds: ["app-config-missing Deployment/db critical likely *must_specify_a_password"]
    apps:
      - name: db
        image: postgres
        port: 5432
        run: initdb -N -U postgres -A scram-sha-256 ${POSTGRES_PASSWORD_FILE:+--pwfile $POSTGRES_PASSWORD_FILE} && exec postgres -k /tmp -h "*"
        pod: {volumes: *data}
        container: &bare {securityContext: *app, volumeMounts: *mounts, env: [*pgdata]}
  - name: pg-data-owner
    finds: ["permission-denied Deployment/db critical confirmed volume=data !set-user *could_not_change_permissions"]
    apps:
      - name: db
        image: postgres
        port: 5432
        run: initdb -N -U postgres && exec postgres -k /tmp -h "*"
        container: *bare
        pod:
          volumes: *data
          initContainers: [{name: seed, image: "local.test/postgres:1", volumeMounts: *mounts, securityContext: {runAsUser: 0}, command: [mkdir, -p, -m, "755", /var/lib/postgresql/data]}]
  - name: pg-old-data
    finds: ["app-error Deployment/db critical likely *version_14"]
    apps:
      - name: db
        image: postgres
        port: 5432
        container: {<<: *bare, command: [postgres, -k, /tmp, -h, "*"]}
        pod:
          volumes: *data
          initContainers:
            - name: seed # only the mark of version 14 is real
              image: local.test/postgres:1
              volumeMounts: *mounts
              securityContext: *app
              command: [sh, -c, "cd /var/lib/postgresql; mkdir -p -m 700 data && echo 14 >data/PG_VERSION && touch data/postgresql.conf"]
  - name: redis-noauth
    finds: ["dependency-refuses Deployment/worker critical likely reason=credentials *NOAUTH"]
    apps:
      - {name: db, image: redis, port: 6379, service: 6379, container: {command: [redis-server, --requirepass, test-only], readinessProbe: {tcpSocket: {port: 6379}, timeoutSeconds: 9}}}
      - {name: worker, image: redis, replicas: 0, run: "redis-cli -e -h db llen jobs && exec sleep 999999"}
    then: *clients
  - name: redis-replica
    finds: ["dependency-refuses Deployment/db critical likely reason=read-only >Deployment/worker"]
    apps:
      - {name: db, image: redis, port: 6379, service: 6379, container: {command: [redis-server, --protected-mode, "no", --replicaof, primary, "6379"], readinessProbe: {tcpSocket: {port: 6379}, timeoutSeconds: 9}}}
      - {name: primary, image: redis, port: 6379, service: 6379, container: {command: [redis-server, --protected-mode, "no"]}}
      - {name: worker, image: redis, replicas: 0, run: 'redis-cli -e -h "$REDIS_HOST" rpush jobs 1 && exec sleep 999999', container: {env: [{name: REDIS_HOST, value: db}]}}
    then: *clients
  - name: nginx-no-upstream
    finds: ["dependency-address-wrong Deployment/web critical confirmed ~backend-api?"]
    apps:
      - {name: backend-api, service: 8080}
      - name: web
        image: nginx
        container: &nginx {command: [nginx, -c, /app/nginx.conf]}
        files:
          nginx.conf: &conf |
            daemon off; pid /tmp/nginx.pid; error_log stderr;
            events {}
            http {
              access_log off;
              client_body_temp_path /tmp/body; proxy_temp_path /tmp/proxy;
              fastcgi_temp_path /tmp/fastcgi; uwsgi_temp_path /tmp/uwsgi; scgi_temp_path /tmp/scgi;
              include site.conf;
            }
          site.conf: |
            server {
              listen 8080;
              location / { proxy_pass http://backend:8080; }
            }
  - name: nginx-port-80
    finds: ["permission-denied Deployment/web critical confirmed port=80 !allow-low-ports"]
    apps:
      - name: web
        image: nginx
        port: 80
        container: {<<: *nginx, securityContext: {<<: *app, runAsNonRoot: true}}
        files: {nginx.conf: *conf, site.conf: "server { listen 80; location / { return 200; } }"}
  - name: python-no-module
    finds: ["app-error Deployment/app critical likely *No_module_named_'flask'"]
    apps: [{name: app, image: python, container: *python, files: {main.py: "import flask\n"}}]
  - name: python-env-keyerror
    finds: ["app-config-missing Deployment/app critical confirmed variable=DATABASE_URL !set-env"]
    apps: [{name: app, image: python, container: *python, files: {main.py: "import os, time\nurl = os.environ['DATABASE_URL']\ntime.sleep(999999)\n"}}]
  - name: loopback-probed
    finds: ["probe-failing Deployment/web critical likely *only_at_localhost"]
    apps:
      - name: web
        image: python
        port: 8000
        service: 80
        container: {<<: *python, readinessProbe: {httpGet: {path: /, port: 8000}, periodSeconds: 5}}
        files: &loopback
          main.py: |
            from http.server import *
            print('Serving on http://127.0.0.1:8000')
            HTTPServer(('127.0.0.1', 8000), SimpleHTTPRequestHandler).serve_forever()
  - name: loopback-unprobed
    finds: ["listens-on-loopback Deployment/web critical likely *127.0.0.1"]
    apps: [{name: web, image: python, port: 8000, service: 80, container: *python, files: *loopback}]
    objects:
      - <<: &ingress {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}}
        spec: {ingressClassName: traefik, rules: [{host: loopback-unprobed.test, http: &paths {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}
    then: k rollout status deploy/web; answers 502
  - name: jvm-heap-small
    finds: ["heap-exhausted Deployment/app critical confirmed ~-Xmx"]
    apps:
      - name: app
        image: java
        container: {command: [java, -Xmx64m, -cp, /classes, Main], resources: {limits: {memory: 1Gi}}, volumeMounts: [&classes {name: data, mountPath: /classes}]}
        pod: &compiled # ahead of the runs, so that each is as short as the last on a busy machine too
          volumes: *data
          initContainers:
            - name: compile
              image: local.test/java:1
              command: [java, "-XX:TieredStopAtLevel=1", -m, jdk.compiler/com.sun.tools.javac.Main, -d, /classes, /app/Main.java]
              volumeMounts: [*classes, {name: files, mountPath: /app}]
        files: &cache
          Main.java: |
            public class Main {
              public static void main(String[] a) throws Exception {
                var cache = new java.util.ArrayList<byte[]>();
                for (int i = 0; i < 300; i++) cache.add(new byte[1 << 20]);
                Thread.sleep(Long.MAX_VALUE);
              }
            }
  - name: jvm-heap-over-limit
    finds: ["oom-killed Deployment/app critical confirmed ~-Xmx"]
    apps:
      - name: app
        image: java
        container: {command: [java, -Xmx1g, -cp, /classes, Main], resources: {limits: {memory: 192Mi}}, volumeMounts: [*classes]}
        pod: *compiled
        files: *cache
  - name: traefik-502
    finds: ["service-port-mismatch Service/web critical likely ~8080 !set-target-port"]
    apps: [&web {name: web, port: 8080, run: "echo ok >/tmp/index.html; exec httpd -f -p 8080 -h /tmp"}]
    objects:
      - {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80, targetPort: 80}]}}
      - {<<: *ingress, spec: {ingressClassName: traefik, rules: [{host: traefik-502.test, http: *paths}]}}
    then: k rollout status deploy/web; answers 502
  - name: traefik-503
    finds: ["scaled-to-zero Deployment/web critical confirmed >Ingress/web !scale"]
    apps: [{<<: *web, service: 80, replicas: 0}]
    objects: [{<<: *ingress, spec: {ingressClassName: traefik, rules: [{host: traefik-503.test, http: *paths}]}}]
    then: answers 503
  - name: traefik-404-class
    finds: ["ingress-class-missing Ingress/web warning likely class=nginx !set-class"]
    apps: [{<<: *web, service: 80}]
    objects: [{<<: *ingress, spec: {ingressClassName: nginx, rules: [{host: traefik-404-class.test, http: *paths}]}}]
    then: answers 404
  - name: traefik-404-port
    finds: ["ingress-backend-missing Ingress/web critical confirmed port=80 !set-backend"]
    apps: [{<<: *web, service: 81}]
    objects: [{<<: *ingress, spec: {ingressClassName: traefik, rules: [{host: traefik-404-port.test, http: *paths}]}}]
    then: answers 404
  - name: healthy
    finds: []
    apps:
      - {<<: *web, service: 80}
      - {name: pulled, container: {image: "127.0.0.1:5000/busybox:1"}}
      - {name: pulled-private, container: {image: "127.0.0.1:5001/busybox:1", imagePullPolicy: Always}, pod: {imagePullSecrets: [{name: pull}]}}
    objects:
      - {<<: *ingress, spec: {ingressClassName: traefik, rules: [{host: healthy.test, http: *paths}]}}
      - &pull {apiVersion: v1, kind: Secret, metadata: {name: pull}, type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: '{"auths": {"127.0.0.1:5001": {"username": "rig", "password": "rig"}}}'}}
    then: k rollout status deploy; answers 200
  - name: pull-not-found
    finds: ["image-not-found Deployment/app critical confirmed ~busybox:2"]
    apps: [{name: app, container: {image: "127.0.0.1:5000/busybox:2", imagePullPolicy: Always}}]
  - name: pull-unauthorized
    finds: ["image-pull-unauthorized Deployment/app critical confirmed ~refuses !attach-pull-secret"]
    objects: [*pull]
    apps: [{name: app, container: {image: "127.0.0.1:5001/busybox:1", imagePullPolicy: Always}}]
  - name: pull-x509
    finds: ["image-registry-unreachable Deployment/app critical likely reason=tls -set-pull-policy *x509"]
    apps: [{name: app, container: {image: "10.77.0.11:5443/busybox:1", imagePullPolicy: Always}}]
  - name: pull-other-cpu
    finds: ["image-wrong-platform Deployment/app critical confirmed ~platform"]
    apps: [{name: app, container: {image: "127.0.0.1:5000/busybox:other-cpu", imagePullPolicy: Always}}]
  - name: coredns-loop # outside kube-system, and without the label of the cluster's DNS
    finds: ["coredns-loop Deployment/coredns critical likely *loop"]
    apps:
      - name: coredns
        image: coredns
        pod: {dnsPolicy: Default}
        container: {command: [coredns, -conf, /app/Corefile]}
        files:
          Corefile: |
            .:53 {
                errors
                forward . /etc/resolv.conf
                loop
            }
