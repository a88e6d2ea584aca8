apiVersion: apps/v1
kind: Deployment
metadata: {name: orders-db}
spec:
  template:
    spec:
      containers:
        - name: orders-db
          envFrom: [{configMapRef: {name: orders-db-setings}}]
