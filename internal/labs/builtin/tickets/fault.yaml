apiVersion: v1
kind: Service
metadata: {name: seats}
spec:
  ports: [{port: 80, targetPort: 9090}]
