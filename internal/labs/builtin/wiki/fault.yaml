apiVersion: apps/v1
kind: Deployment
metadata: {name: wiki}
spec:
  template:
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: wiki-date}}]
