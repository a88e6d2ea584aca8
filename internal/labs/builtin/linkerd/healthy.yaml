apiVersion: v1
kind: Namespace
metadata: {name: linkerd}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: linkerd-proxy-injector, namespace: linkerd, labels: {linkerd.io/control-plane-component: proxy-injector}}
spec:
  selector: {matchLabels: {linkerd.io/control-plane-component: proxy-injector}}
  template:
    metadata: {labels: {linkerd.io/control-plane-component: proxy-injector}}
    spec:
      containers: [{name: proxy-injector, image: "cr.l5d.io/linkerd/controller:stable-2.11.3"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: myingress-ingress-nginx-controller, namespace: default, labels: {app.kubernetes.io/name: ingress-nginx}}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: ingress-nginx}}
  template:
    metadata: {labels: {app.kubernetes.io/name: ingress-nginx}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: controller
          image: registry.k8s.io/ingress-nginx/controller:v1.2.1
          ports: [{name: http, containerPort: 80}, {name: https, containerPort: 443}]
          resources: {requests: {cpu: 100m, memory: 90Mi}}
          livenessProbe: {httpGet: {path: /healthz, port: 10254}, initialDelaySeconds: 2, periodSeconds: 3}
          readinessProbe: {httpGet: {path: /healthz, port: 10254}, periodSeconds: 3}
