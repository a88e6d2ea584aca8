apiVersion: v1
kind: Service
metadata: {name: payments}
spec:
  ports: [{port: 80, targetPort: 8000}]
