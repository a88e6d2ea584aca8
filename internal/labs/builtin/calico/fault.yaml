apiVersion: v1
kind: ConfigMap
metadata:
  name: calico-node-vertical-autoscaler
  namespace: kube-system
  labels: {addonmanager.kubernetes.io/mode: EnsureExists}
data:
  node-autoscaler: |-
    {
      "calico-node": {
        "requests": {
          "cpu": {"base": "380m", "step": "20m", "nodesPerStep": 10, "max": "500m"}
        }
      }
    }
