apiVersion: apps/v1
kind: Deployment
metadata: {name: ledger, namespace: finance}
spec:
  replicas: 1
  selector: {matchLabels: {app: ledger}}
  template:
    metadata: {labels: {app: ledger}}
    spec:
      terminationGracePeriodSeconds: 1
      nodeSelector: {owner: finance}
      tolerations: [{key: owner, value: finance, effect: NoSchedule}]
      containers:
        - name: ledger
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo ok > /tmp/healthz
              echo "ledger is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          livenessProbe: {exec: {command: [cat, /tmp/healthz]}, periodSeconds: 5}
          readinessProbe: {exec: {command: [cat, /tmp/healthz]}, periodSeconds: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: invoices, namespace: finance}
spec:
  replicas: 1
  selector: {matchLabels: {app: invoices}}
  template:
    metadata: {labels: {app: invoices}}
    spec:
      terminationGracePeriodSeconds: 1
      nodeSelector: {owner: finance}
      tolerations: [{key: owner, value: finance, effect: NoSchedule}]
      containers:
        - name: invoices
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo ok > /tmp/healthz
              echo "invoices is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 10m, memory: 16Mi}}
          livenessProbe: {exec: {command: [cat, /tmp/healthz]}, periodSeconds: 5}
          readinessProbe: {exec: {command: [cat, /tmp/healthz]}, periodSeconds: 5}
