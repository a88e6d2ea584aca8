# The database of every shop, and their customers, who order about once a second from each host in ${HOSTS}.
apiVersion: apps/v1
kind: Deployment
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      terminationGracePeriodSeconds: 1
      volumes: [{name: data, emptyDir: {}}]
      containers:
        - name: db
          image: local.test/postgres:1
          command: [sh, -c, 'initdb -N -U postgres && exec postgres -k /tmp -h "*"']
          env: [{name: PGDATA, value: /var/lib/postgresql/data}]
          ports: [{containerPort: 5432}]
          readinessProbe: {tcpSocket: {port: 5432}, periodSeconds: 2}
          securityContext: {runAsUser: 999, runAsGroup: 999}
          volumeMounts: [{name: data, mountPath: /var/lib/postgresql}]
---
apiVersion: v1
kind: Service
metadata: {name: db}
spec: {selector: {app: db}, ports: [{port: 5432}]}
---
apiVersion: v1
kind: Pod
metadata: {name: customers}
spec:
  terminationGracePeriodSeconds: 0
  containers:
    - name: customers
      image: local.test/busybox:1
      command:
        - sh
        - -c
        - for host in ${HOSTS}; do (while sleep 1; do timeout 9 wget -qO- --header "Host:$host" 10.96.0.80/checkout; done >/dev/null 2>&1) & done; wait
