apiVersion: apps/v1
kind: Deployment
metadata: {name: accounts}
spec:
  replicas: 2
  strategy: {type: Recreate}
  selector: {matchLabels: {app: accounts}}
  template:
    metadata: {labels: {app: accounts}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: accounts
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo "accounts 2.4.0 is starting"
              if [ -z "$DATABASE_URL" ]; then
                echo "FATAL: environment variable DATABASE_URL is not set" >&2
                exit 1
              fi
              echo ok > /tmp/healthz
              echo "accounts is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
          env: [{name: DATABASE_URL, value: "postgres://db.example.com/accounts"}]
