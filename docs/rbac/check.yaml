# Active checks. Each is previewed and confirmed first, but these roles allow much more than podmend does with them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: podmend-check}
rules:
  - apiGroups: [""]
    resources: [pods/exec, pods/portforward]
    verbs: [get, create]
  - apiGroups: [""]
    resources: [pods/proxy, services/proxy]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: podmend-kubelet}
rules:
  - apiGroups: [""]
    resources: [nodes/proxy]
    verbs: [get]
