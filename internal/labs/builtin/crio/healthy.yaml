apiVersion: v1
kind: Node
metadata:
  name: debian-1
  labels: {node-role.kubernetes.io/worker: "true", owner: finance}
  annotations: {practice.podmend.io/conmon: 2.0.25}
spec:
  taints: [{key: owner, value: finance, effect: NoSchedule}]
status:
  nodeInfo:
    containerRuntimeVersion: cri-o://1.25.1
    osImage: Debian GNU/Linux 11 (bullseye)
    kernelVersion: 5.10.0-19-amd64
---
apiVersion: v1
kind: Namespace
metadata: {name: finance}
