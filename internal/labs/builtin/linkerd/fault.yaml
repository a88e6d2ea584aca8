apiVersion: apps/v1
kind: DaemonSet
metadata: {name: myingress-ingress-nginx-controller, namespace: default}
spec:
  template:
    metadata:
      annotations: {linkerd.io/inject: ingress}
