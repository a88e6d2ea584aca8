# Optional: lets podmend see Helm's releases, and suggest the Secret that a misspelt name meant. podmend asks for metadata
# only, but RBAC cannot say that: whoever holds this role can read every Secret's values with kubectl.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: podmend-secret-names
rules:
- apiGroups: [""]
  resources: [secrets]
  verbs: [list, watch]
