# The images that the practice cluster can pull. Each is BusyBox; its files are shell scripts that
# stand in for the product's programs.
- name: docker.io/library/busybox
  tags: [latest, stable, "1", "1.35", "1.36", "1.36.1", "1.37", "1.37.0"]

- name: docker.io/calico/node
  tags: [v3.19.1]
  entrypoint: [start_runit]
  files:
    /health/liveness: ""
    /health/readiness: ""
    /bin/start_runit: |
      trap exit TERM
      echo "$(date '+%F %T') [INFO][9] startup/startup.go 390: Early log level set to info"
      echo "Calico node started successfully"
      exec httpd -f -p 9099 -h /health
    # Its health check starts a large program, which takes longer than a probe's default timeout.
    /bin/calico-node: sleep 2

- name: registry.k8s.io/cpa/cpvpa
  tags: [v0.8.4]
  entrypoint: [sh, -c, 'trap exit TERM; echo "Scaling namespace: kube-system, target: daemonset/calico-node"; sleep inf']

- name: registry.k8s.io/kube-proxy
  tags: [v1.34.1]
  entrypoint: [sh, -c, 'trap exit TERM; echo "Using iptables Proxier"; sleep inf']

- name: registry.k8s.io/coredns/coredns
  tags: [v1.12.1]
  entrypoint: [sh, -c, 'trap exit TERM; echo ".:53"; echo CoreDNS-1.12.1; httpd -p 53; exec httpd -f -p 8181 -h /health']
  files: {/health/ready: ""}

- name: docker.io/metallb/controller
  tags: [v0.9.6]
  entrypoint: [sh, -c, 'trap exit TERM; echo "MetalLB controller starting version 0.9.6"; sleep inf']

- name: docker.io/rancher/mirrored-cilium-operator-generic
  tags: [v1.18.1]
  entrypoint: [sh, -c, 'trap exit TERM; echo "level=info msg=\"Leading the operator HA deployment\""; sleep inf']

- name: registry.k8s.io/ingress-nginx/controller
  tags: [v1.2.1]
  entrypoint: [nginx-ingress-controller]
  files:
    /health/healthz: ""
    # It opens its health port only once it has reached the API server.
    /bin/nginx-ingress-controller: |
      echo "NGINX Ingress controller v1.2.1"
      echo "I$(date '+%m%d %T').104512       7 main.go:230] \"Creating API client\" host=\"https://$KUBERNETES_SERVICE_HOST:443\""
      until nc -w 1 $KUBERNETES_SERVICE_HOST 443 2>/dev/null; do sleep 5; done
      trap exit TERM
      echo "I$(date '+%m%d %T').131877       7 nginx.go:256] \"Starting NGINX Ingress controller\""
      httpd -p 80; httpd -p 443
      exec httpd -f -p 10254 -h /health

- name: cr.l5d.io/linkerd/controller
  tags: [stable-2.11.3]
  entrypoint: [sh, -c, 'trap exit TERM; echo "level=info msg=\"listening at :8443\""; sleep inf']

- name: cr.l5d.io/linkerd/proxy
  tags: [stable-2.11.3]
  entrypoint: [sh, -c, 'trap exit TERM; echo " INFO linkerd2_proxy: Admin interface on 0.0.0.0:4191"; sleep inf']

- name: cr.l5d.io/linkerd/proxy-init
  tags: [v1.5.3]
  entrypoint: [echo, "Configuring iptables with"]

- name: quay.io/jetstack/cert-manager-controller
  tags: [v1.18.2]
  entrypoint: [sh, -c, 'trap exit TERM; echo "starting cert-manager controller"; sleep inf']
