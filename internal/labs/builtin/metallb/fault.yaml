apiVersion: v1
kind: ConfigMap
metadata: {name: config, namespace: metallb-system}
data:
  config: |
    address-pools:
    - name: loadbalanced
      protocol: layer2
      addresses:
      - 192.168.11.3-192.168.11.6
---
apiVersion: v1
kind: Service
metadata: {name: website, namespace: web}
spec:
  type: LoadBalancer
  selector: {app: website}
  ports: [{name: http, port: 80, targetPort: http}]
