apiVersion: helm.cattle.io/v1
kind: HelmChart
metadata:
  name: rke2-cilium
  namespace: kube-system
  annotations: {helm.cattle.io/chart-url: "https://rke2-charts.rancher.io/assets/rke2-cilium/rke2-cilium-1.18.103.tgz"}
spec: {bootstrap: true}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cilium-operator
  namespace: kube-system
  labels: {app.kubernetes.io/name: cilium-operator, app.kubernetes.io/part-of: cilium, app.kubernetes.io/managed-by: Helm}
  annotations: {meta.helm.sh/release-name: rke2-cilium, meta.helm.sh/release-namespace: kube-system}
spec:
  selector: {matchLabels: {io.cilium/app: operator, name: cilium-operator}}
  template:
    metadata:
      labels: {io.cilium/app: operator, name: cilium-operator, app.kubernetes.io/name: cilium-operator, app.kubernetes.io/part-of: cilium}
    spec:
      hostNetwork: true
      priorityClassName: system-cluster-critical
      nodeSelector: {node-role.kubernetes.io/control-plane: "true"}
      tolerations:
        - {key: node-role.kubernetes.io/control-plane, operator: Exists}
        - {key: node-role.kubernetes.io/master, operator: Exists}
        - {key: node.kubernetes.io/not-ready, operator: Exists}
        - {key: node.cilium.io/agent-not-ready, operator: Exists}
      containers: [{name: cilium-operator, image: "rancher/mirrored-cilium-operator-generic:v1.18.1"}]
