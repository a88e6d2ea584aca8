apiVersion: apps/v1
kind: Deployment
metadata: {name: docs}
spec:
  replicas: 2
  selector: {matchLabels: {app: docs}}
  template:
    metadata: {labels: {app: docs}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: docs
          image: $LAB_IMAGE
          command: [httpd, -f, -p, "8080", -h, /tmp]
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {tcpSocket: {port: http}, periodSeconds: 2}
