apiVersion: apps/v1
kind: Deployment
metadata: {name: indexer}
spec:
  template:
    spec:
      nodeSelector: {example.com/disk: nvme}
