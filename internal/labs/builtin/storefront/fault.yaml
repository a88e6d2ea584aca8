apiVersion: apps/v1
kind: Deployment
metadata: {name: storefront}
spec:
  template:
    spec:
      containers:
        - name: storefront
          env: null
          envFrom: [{configMapRef: {name: storefront-confg}}]
