apiVersion: apps/v1
kind: Deployment
metadata: {name: thumbnailer}
spec:
  replicas: 2
  strategy: {type: Recreate}
  selector: {matchLabels: {app: thumbnailer}}
  template:
    metadata: {labels: {app: thumbnailer}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: thumbnailer
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo "warming the image cache"
              sleep 1
              dd if=/dev/zero of=/dev/null bs=40M count=1 2>/dev/null || { sleep 1; exit 137; }
              echo ok > /tmp/healthz
              echo "thumbnailer is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}, limits: {memory: 128Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
