apiVersion: v1
kind: ConfigMap
metadata: {name: mailer}
data:
  smtp-host: relay.example.com
  sender: shop@example.com
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: mailer}
spec:
  replicas: 2
  strategy: {type: Recreate}
  selector: {matchLabels: {app: mailer}}
  template:
    metadata: {labels: {app: mailer}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: mailer
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo "relaying through ${SMTP_HOST:?is not set}"
              echo ok > /tmp/healthz
              echo "mailer is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
          env:
            - name: SMTP_HOST
              valueFrom: {configMapKeyRef: {name: mailer, key: smtp-host}}
