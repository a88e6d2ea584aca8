apiVersion: apps/v1
kind: Deployment
metadata: {name: banner}
spec:
  template:
    spec:
      containers:
        - name: banner
          image: https://$LAB_IMAGE
