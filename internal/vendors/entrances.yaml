# The programs that let traffic into a cluster.

# Each entry gives the start of the controller's name in an IngressClass or GatewayClass, and the names of its proxies:
# the label app.kubernetes.io/name, app or k8s-app of their pods. A cloud's controller has none, since its proxy is outside the cluster.
controllers:
  - {controller: k8s.io/ingress-nginx, proxies: [ingress-nginx, rke2-ingress-nginx, nginx-ingress-controller, nginx-ingress]}
  - {controller: nginx.org/ingress-controller, proxies: [nginx-ingress]}
  - {controller: traefik.io/, proxies: [traefik, rke2-traefik, traefik-ingress-lb]}
  - {controller: haproxy.org/ingress-controller, proxies: [kubernetes-ingress, haproxy-ingress]}
  - {controller: haproxy-ingress.github.io/, proxies: [haproxy-ingress]}
  - {controller: ingress-controllers.konghq.com/, proxies: [kong, ingress-kong]}
  - {controller: istio.io/, proxies: [istio-ingressgateway, istio-ingress]}
  - {controller: apisix.apache.org/, proxies: [apisix]}
# Labels whose value names the Gateway that a pod serves.
gatewayLabels: [gateway.networking.k8s.io/gateway-name, gateway.envoyproxy.io/owning-gateway-name, istio.io/gateway-name]
