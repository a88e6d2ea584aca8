apiVersion: v1
kind: Service
metadata: {name: checkout}
spec:
  selector: {app: check-out}
