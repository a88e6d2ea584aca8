apiVersion: apps/v1
kind: Deployment
metadata: {name: accounts}
spec:
  template:
    spec:
      containers:
        - name: accounts
          env: null
