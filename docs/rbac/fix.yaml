# What the built-in fixes write, on top of podmend-read. Leave out any rule: podmend asks the API
# server before it offers a fix, and says which permission is lacking. After creating an object with
# any content, it patches it once to give up its fields.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: podmend-fix
rules:
# Set a field, roll back, restart, scale, re-inject, add a toleration.
- apiGroups: [apps]
  resources: [deployments, replicasets, daemonsets, statefulsets]
  verbs: [patch]
- apiGroups: [batch]
  resources: [cronjobs]
  verbs: [patch]
# Run a Job again. Undoing a creation deletes.
- apiGroups: [batch]
  resources: [jobs]
  verbs: [patch, create, delete]
# Recreate or force delete a pod; remove its finalizer or scheduling gate.
- apiGroups: [""]
  resources: [pods]
  verbs: [patch, delete]
# Cordon, uncordon and drain.
- apiGroups: [""]
  resources: [nodes]
  verbs: [patch]
- apiGroups: [""]
  resources: [pods/eviction]
  verbs: [create]
# Correct a selector, port, backend, quota, budget or autoscaler; change MetalLB's or Calico's settings.
- apiGroups: [""]
  resources: [services, configmaps, resourcequotas, namespaces, persistentvolumeclaims]
  verbs: [patch]
- apiGroups: [networking.k8s.io]
  resources: [ingresses, networkpolicies]
  verbs: [patch]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [patch]
- apiGroups: [autoscaling]
  resources: [horizontalpodautoscalers]
  verbs: [patch]
- apiGroups: [metallb.io]
  resources: [ipaddresspools]
  verbs: [patch]
- apiGroups: [helm.cattle.io]
  resources: [helmchartconfigs]
  verbs: [patch, create, delete]
# Create a missing ServiceAccount.
- apiGroups: [""]
  resources: [serviceaccounts]
  verbs: [create, patch, delete]
# Create a missing StorageClass; release a volume from a claim that is gone.
- apiGroups: [storage.k8s.io]
  resources: [storageclasses]
  verbs: [create, patch, delete]
- apiGroups: [""]
  resources: [persistentvolumes]
  verbs: [patch]
# Delete an APIService whose backend is gone, and put it back.
- apiGroups: [apiregistration.k8s.io]
  resources: [apiservices]
  verbs: [delete, create, patch]
# Let requests past a webhook that is down.
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  verbs: [patch]
# Correct a route's parent or backend.
- apiGroups: [gateway.networking.k8s.io]
  resources: [httproutes, grpcroutes, tlsroutes, tcproutes, udproutes]
  verbs: [patch]
# Ask a controller to try again. Whoever may patch one of these can have that controller apply anything, so leave
# these rules out for those who should not have its powers.
- apiGroups: [kustomize.toolkit.fluxcd.io, helm.toolkit.fluxcd.io, source.toolkit.fluxcd.io]
  resources: [kustomizations, helmreleases, gitrepositories, ocirepositories, helmrepositories, helmcharts, buckets]
  verbs: [patch]
- apiGroups: [argoproj.io]
  resources: [applications]
  verbs: [patch]
- apiGroups: [external-secrets.io]
  resources: [externalsecrets]
  verbs: [patch]
