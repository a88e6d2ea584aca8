# Optional: a shell in a container, and a debug container.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: podmend-shell
rules:
- apiGroups: [""]
  resources: [pods/exec, pods/attach]
  verbs: [get, create]
- apiGroups: [""]
  resources: [pods/ephemeralcontainers]
  verbs: [get, patch]
