apiVersion: apps/v1
kind: Deployment
metadata: {name: newsletter, labels: {app.kubernetes.io/managed-by: Helm}, annotations: {meta.helm.sh/release-name: newsletter}}
spec:
  replicas: 1
  selector: {matchLabels: {app: newsletter}}
  template:
    metadata: {labels: {app: newsletter}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: newsletter
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo ok > /tmp/healthz
              echo "newsletter is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: sh.helm.release.v1.newsletter.v1
  labels: {owner: helm, name: newsletter, version: "1", status: superseded}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: sh.helm.release.v1.newsletter.v2
  labels: {owner: helm, name: newsletter, version: "2", status: deployed}
