apiVersion: apps/v1
kind: Deployment
metadata: {name: chat}
spec: {replicas: 3}
