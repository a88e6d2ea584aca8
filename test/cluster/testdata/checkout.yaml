# A shop behind Traefik at ${SHOP}.test, which calls the Postgres of shop-data.yaml for each order. A test fills in the ${...}.
apiVersion: v1
kind: ConfigMap
metadata: {name: checkout-code}
data:
  main.py: |
    import itertools, os, socket, sys, time
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

    setting, orders = os.environ, itertools.count(1)

    def log(level, text):
        print(time.strftime('%Y-%m-%dT%H:%M:%SZ', time.gmtime()), level, text, file=sys.stderr)

    class Checkout(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == '/healthz' else self.order(next(orders)))
            self.end_headers()

        def order(self, number):
            until = time.thread_time() + float(setting['WORK_SECONDS'])
            while time.thread_time() < until:
                pass
            if setting['PAYMENT_MODE'] != 'live':
                log('ERROR', f'order {number}: payment provider rejected request: unknown mode {setting["PAYMENT_MODE"]}')
                return 503
            try:
                socket.create_connection((setting['DB_HOST'], int(setting['DB_PORT'])), 1).close()
            except OSError as error:
                log('ERROR', f'order {number}: cannot connect to {setting["DB_HOST"]}:{setting["DB_PORT"]}: {error}')
                return 500
            # What any shop logs on a good day.
            if number % 4 == 0:
                log('ERROR', f'order {number}: card declined')
                return 402
            if number % 7 == 0:
                log('WARN', f'order {number}: cannot connect to the recommender, going on without it')
            if number % 11 == 0:
                log('ERROR', f'order {number}: deadlock detected, the client will retry')
                return 500
            return 200

    server = ThreadingHTTPServer((setting['BIND_ADDRESS'], 8080), Checkout)
    log('INFO', f'listening on {setting["BIND_ADDRESS"]}:8080')
    server.serve_forever()
---
apiVersion: v1
kind: ConfigMap
metadata: {name: checkout-config}
data: {PAYMENT_MODE: "${MODE}", WORK_SECONDS: "${WORK}"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout}
spec:
  replicas: ${REPLICAS}
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout}}
    spec:
      terminationGracePeriodSeconds: 1
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: checkout}}}
      volumes: [{name: code, configMap: {name: checkout-code}}]
      containers:
        - name: checkout
          image: local.test/python:1
          command: [/usr/bin/python3, -u, /app/main.py]
          ports: [{containerPort: 8080}]
          envFrom: [{configMapRef: {name: checkout-config}}]
          env:
            - {name: BIND_ADDRESS, value: "${BIND}"}
            - {name: DB_HOST, value: db.shop-data}
            - {name: DB_PORT, value: "${DB_PORT}"}
          resources: {requests: {cpu: 10m}, limits: {cpu: "${CPU}"}}
          readinessProbe: ${PROBE}
          volumeMounts: [{name: code, mountPath: /app}]
---
apiVersion: v1
kind: Service
metadata: {name: checkout}
spec: {selector: {app: checkout}, ports: [{port: 80, targetPort: ${TARGET_PORT}}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop}
spec:
  rules:
    - host: ${SHOP}.test
      http: {paths: [{path: /checkout, pathType: Prefix, backend: {service: {name: checkout, port: {number: 80}}}}]}
