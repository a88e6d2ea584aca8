apiVersion: apps/v1
kind: Deployment
metadata: {name: mailer}
spec:
  template:
    spec:
      containers:
        - name: mailer
          env:
            - name: SMTP_HOST
              valueFrom: {configMapKeyRef: {name: mailer, key: smtp_host}}
