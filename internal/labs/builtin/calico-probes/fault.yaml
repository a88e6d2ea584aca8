apiVersion: apps/v1
kind: DaemonSet
metadata: {name: calico-node, namespace: kube-system}
spec:
  template:
    spec:
      containers:
        - name: calico-node
          readinessProbe:
            httpGet: null
            exec: {command: [/bin/calico-node, -felix-ready, -bird-ready]}
