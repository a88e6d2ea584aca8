apiVersion: apps/v1
kind: Deployment
metadata: {name: uploads}
spec:
  template:
    spec:
      containers:
        - name: uploads
          securityContext: {readOnlyRootFilesystem: true}
