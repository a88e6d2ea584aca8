apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: portal}
spec:
  secretName: portal-tls
  dnsNames: [portal.example.com]
  issuerRef: {kind: Issuer, name: company}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: portal}
spec:
  template:
    spec:
      volumes: [{name: tls, secret: {secretName: portal-tls}}]
      containers:
        - name: portal
          volumeMounts: [{name: tls, mountPath: /etc/tls}]
