apiVersion: v1
kind: ConfigMap
metadata: {name: storefront-config}
data:
  CURRENCY: EUR
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: storefront}
spec:
  replicas: 2
  strategy: {type: Recreate}
  selector: {matchLabels: {app: storefront}}
  template:
    metadata: {labels: {app: storefront}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: storefront
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo "prices are in ${CURRENCY:?is not set}"
              echo ok > /tmp/healthz
              echo "storefront is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
          env: [{name: CURRENCY, value: EUR}]
