apiVersion: apps/v1
kind: Deployment
metadata: {name: docs}
spec:
  template:
    spec:
      containers:
        - name: docs
          command: [htppd, -f, -p, "8080", -h, /tmp]
