apiVersion: apps/v1
kind: Deployment
metadata: {name: profiles}
spec:
  template:
    spec:
      containers:
        - name: profiles
          readinessProbe: {httpGet: {path: /health}}
