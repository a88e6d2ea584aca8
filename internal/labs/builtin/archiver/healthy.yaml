apiVersion: apps/v1
kind: Deployment
metadata: {name: archiver}
spec:
  replicas: 1
  selector: {matchLabels: {app: archiver}}
  template:
    metadata: {labels: {app: archiver}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: archiver
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo ok > /tmp/healthz
              echo "archiver is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
---
apiVersion: v1
kind: Pod
metadata: {name: archiver-old, finalizers: [example.com/backup]}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: archiver
      image: $LAB_IMAGE
      command: [sleep, "999999"]
      resources: {requests: {cpu: 10m, memory: 16Mi}}
