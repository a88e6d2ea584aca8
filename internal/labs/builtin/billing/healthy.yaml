apiVersion: v1
kind: ConfigMap
metadata: {name: billing}
data: {CURRENCY: EUR, ROUNDING: half-even}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: billing}
spec:
  replicas: 2
  selector: {matchLabels: {app: billing}}
  template:
    metadata: {labels: {app: billing}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: billing
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo "billing 4.2 is starting, in $CURRENCY"
              if [ "$ROUNDING" != half-even ] && [ "$ROUNDING" != half-up ]; then
                echo "error: unknown rounding mode $ROUNDING"
                exit 1
              fi
              echo ok > /tmp/healthz
              echo "billing is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
          envFrom: [{configMapRef: {name: billing}}]
