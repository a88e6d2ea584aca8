# ConfigMaps and Secrets, by name, that software keeps rewriting for its own ends. Writes to them are routine.
selfWritten:
  - ^(kube-root-ca|openshift-service-ca)\.crt$
  - ^(istio-ca-root-cert|extension-apiserver-authentication|kube-apiserver-legacy-service-account-token-tracking|cluster-info)$
  - ^(cluster-autoscaler-status|cluster-kubestore|gke-common-webhook-heartbeat|ingress-uid)$
  - (^|-)leader(-election)?(-|$)
  - -(election|lock)$

# The annotation that makes a ConfigMap a record of leader election, whatever its name.
leaderAnnotation: control-plane.alpha.kubernetes.io/leader

# Fields of a pod template that are set only to have its pods replaced: by kubectl, by a UI, or by a tool or chart that
# follows a ConfigMap's content.
restartMarks:
  - (?i)^annotations\..*(restartedAt|restarted-at|redeploy-timestamp|restart-trigger)$
  - ^annotations\.cattle\.io/timestamp$
  - (?i)^annotations\.(.*[/-])?(checksum/.*|config-?(map-?)?(hash|checksum)|secrets?-?(hash|checksum))$
  - ^annotations\.reloader\.stakater\.com/
  - \.env\[STAKATER_\w+_(CONFIGMAP|SECRET)\]

# Field managers that write a node's taints to keep Kubernetes' own there.
taintKeepers: [kube-controller-manager, k3s, kubelet]
