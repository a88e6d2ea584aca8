apiVersion: v1
kind: Node
metadata: {name: worker-3, labels: {example.com/gpu: "true"}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: renderer}
spec:
  replicas: 1
  selector: {matchLabels: {app: renderer}}
  template:
    metadata: {labels: {app: renderer}}
    spec:
      terminationGracePeriodSeconds: 1
      nodeSelector: {example.com/gpu: "true"}
      containers:
        - name: renderer
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo ok > /tmp/healthz
              echo "renderer is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
