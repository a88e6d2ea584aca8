apiVersion: apps/v1
kind: Deployment
metadata: {name: thumbnailer}
spec:
  template:
    spec:
      containers:
        - name: thumbnailer
          resources: {limits: {memory: 32Mi}}
