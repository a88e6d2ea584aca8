apiVersion: v1
kind: Node
metadata: {name: batch-1, labels: {node-role.kubernetes.io/worker: "true", pool: batch}}
spec:
  taints: [{key: pool, value: batch, effect: NoSchedule}]
---
apiVersion: v1
kind: Node
metadata: {name: batch-2, labels: {node-role.kubernetes.io/worker: "true", pool: batch}}
spec:
  taints: [{key: pool, value: batch, effect: NoSchedule}]
---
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
          "cpu": {"base": "80m", "step": "20m", "nodesPerStep": 10, "max": "500m"}
        }
      }
    }
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: calico-node-vertical-autoscaler, namespace: kube-system, labels: {k8s-app: calico-node-autoscaler}}
spec:
  selector: {matchLabels: {k8s-app: calico-node-autoscaler}}
  template:
    metadata: {labels: {k8s-app: calico-node-autoscaler}}
    spec:
      containers: [{name: autoscaler, image: "registry.k8s.io/cpa/cpvpa:v0.8.4"}]
---
apiVersion: v1
kind: Namespace
metadata: {name: games}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rounds, namespace: games}
spec:
  replicas: 4
  selector: {matchLabels: {app: rounds}}
  template:
    metadata: {labels: {app: rounds}}
    spec:
      terminationGracePeriodSeconds: 1
      nodeSelector: {pool: batch}
      tolerations: [{key: pool, value: batch, effect: NoSchedule}]
      containers:
        - name: rounds
          image: $LAB_IMAGE
          command: [sh, -ec]
          args:
            - |
              echo ok > /tmp/healthz
              echo "rounds is listening on :8080"
              exec httpd -f -p 8080 -h /tmp
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 900m, memory: 1Gi}}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2}
