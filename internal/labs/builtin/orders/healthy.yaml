apiVersion: v1
kind: ConfigMap
metadata: {name: orders-db-settings}
data:
  MAX_CONNECTIONS: "100"
---
apiVersion: v1
kind: Service
metadata: {name: orders-db}
spec:
  selector: {app: orders-db}
  ports: [{name: db, port: 5432, targetPort: db}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders-db}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app: orders-db}}
  template:
    metadata: {labels: {app: orders-db}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: orders-db
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo "allowing ${MAX_CONNECTIONS:?is not set} connections"
              echo ok > /tmp/healthz
              echo "orders-db is listening on :5432"
              exec httpd -f -p 5432 -h /tmp
          ports: [{name: db, containerPort: 5432}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {tcpSocket: {port: db}, periodSeconds: 2}
          envFrom: [{configMapRef: {name: orders-db-settings}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders}
spec:
  replicas: 2
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: orders
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              httpd -p 8080 -h /tmp
              while true; do
                # The address in this variable needs no cluster DNS.
                if nc -w 2 "$ORDERS_DB_SERVICE_HOST" 5432 </dev/null 2>/dev/null; then
                  echo ok > /tmp/connected
                else
                  echo "ERROR cannot connect to $DATABASE: connection refused"
                  rm -f /tmp/connected
                fi
                sleep 2
              done
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {exec: {command: [test, -f, /tmp/connected]}, periodSeconds: 2, timeoutSeconds: 5}
          env: [{name: DATABASE, value: "orders-db:5432"}]
