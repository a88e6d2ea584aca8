apiVersion: v1
kind: Namespace
metadata: {name: metallb-system}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: controller, namespace: metallb-system, labels: {app: metallb, component: controller}}
spec:
  selector: {matchLabels: {app: metallb, component: controller}}
  template:
    metadata: {labels: {app: metallb, component: controller}}
    spec:
      containers: [{name: controller, image: "metallb/controller:v0.9.6"}]
---
apiVersion: v1
kind: Namespace
metadata: {name: web}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: website, namespace: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: website}}
  template:
    metadata: {labels: {app: website}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: website
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo ok > /tmp/healthz
              echo "website is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
