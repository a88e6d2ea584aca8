apiVersion: v1
kind: Pod
metadata: {name: checkout, namespace: shop}
spec:
  nodeName: worker-1
  containers: [{name: app, image: "shop/checkout:7", env: [{name: MAINTENANCE, value: "off"}]}]
status:
  phase: Running
  conditions: [{type: Ready, status: "True"}]
