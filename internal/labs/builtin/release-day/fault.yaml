apiVersion: apps/v1
kind: Deployment
metadata: {name: inventory}
spec:
  template:
    spec:
      containers:
        - name: inventory
          resources: {limits: {memory: 32Mi}}
---
apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  selector: {app: gatway}
