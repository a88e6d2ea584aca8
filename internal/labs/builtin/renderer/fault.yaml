apiVersion: v1
kind: Node
metadata: {name: worker-3}
spec: {unschedulable: true}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: renderer}
spec: {replicas: 2}
