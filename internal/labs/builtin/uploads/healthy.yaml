apiVersion: apps/v1
kind: Deployment
metadata: {name: uploads}
spec:
  replicas: 2
  strategy: {type: Recreate}
  selector: {matchLabels: {app: uploads}}
  template:
    metadata: {labels: {app: uploads}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: uploads
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo "uploads is starting"
              echo ok > /tmp/healthz
              echo "uploads is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
