# Where Kubernetes and its runtimes keep things on a node.

# The first distribution of which a mark is there counts. K3s and RKE2 come first, since they may leave kubeadm's folders behind.
distributions:
  - name: RKE2
    marks: [/var/lib/rancher/rke2/agent, /var/lib/rancher/rke2/server, /etc/rancher/rke2/config.yaml]
    # The units that run the kubelet, and the processes that show it to run.
    units: [rke2-server, rke2-agent]
    processes: [kubelet, rke2]
    logs: [/var/lib/rancher/rke2/agent/logs/kubelet.log]
    # With settings, the distribution writes the manifests and the kubelet's and the runtime's configuration itself.
    settings: /etc/rancher/rke2/config.yaml
    manifests: /var/lib/rancher/rke2/agent/pod-manifests
    certificates: [/var/lib/rancher/rke2/server/tls, /var/lib/rancher/rke2/server/tls/etcd, /var/lib/rancher/rke2/agent]
    authority: /var/lib/rancher/rke2/server/tls/server-ca.crt
    admin: [/etc/rancher/rke2/rke2.yaml]
    kubeletKubeconfig: /var/lib/rancher/rke2/agent/kubelet.kubeconfig
    socket: /run/k3s/containerd/containerd.sock
    runtimeConfig: /var/lib/rancher/rke2/agent/etc/containerd/config.toml
    data: [/var/lib/rancher/rke2]
  - name: K3s
    marks: [/var/lib/rancher/k3s/agent, /var/lib/rancher/k3s/server, /etc/rancher/k3s/config.yaml]
    units: [k3s, k3s-agent]
    processes: [k3s-server, k3s-agent, k3s]
    settings: /etc/rancher/k3s/config.yaml
    manifests: /var/lib/rancher/k3s/agent/pod-manifests
    certificates: [/var/lib/rancher/k3s/server/tls, /var/lib/rancher/k3s/server/tls/etcd, /var/lib/rancher/k3s/agent]
    authority: /var/lib/rancher/k3s/server/tls/server-ca.crt
    admin: [/etc/rancher/k3s/k3s.yaml]
    kubeletKubeconfig: /var/lib/rancher/k3s/agent/kubelet.kubeconfig
    socket: /run/k3s/containerd/containerd.sock
    runtimeConfig: /var/lib/rancher/k3s/agent/etc/containerd/config.toml
    data: [/var/lib/rancher/k3s]
  - name: kubeadm
    marks: [/etc/kubernetes, /var/lib/kubelet]
    units: [kubelet]
    processes: [kubelet]
    logs: [/var/log/kubelet.log]
    manifests: /etc/kubernetes/manifests
    certificates: [/etc/kubernetes/pki, /etc/kubernetes/pki/etcd]
    authority: /etc/kubernetes/pki/ca.crt
    admin: [/etc/kubernetes/admin.conf, /etc/kubernetes/super-admin.conf]
    kubeconfigs: [/etc/kubernetes/controller-manager.conf, /etc/kubernetes/scheduler.conf]
    kubeletKubeconfig: /etc/kubernetes/kubelet.conf
    kubeletConfig: /var/lib/kubelet/config.yaml
    kubeletFlags: [/var/lib/kubelet/kubeadm-flags.env, /etc/default/kubelet, /etc/sysconfig/kubelet]
    socket: /run/containerd/containerd.sock
    runtimeConfig: /etc/containerd/config.toml
    data: [/var/lib/kubelet, /var/lib/containerd, /var/lib/containers, /var/lib/etcd]

# A runtime is known by a word in its socket's path.
runtimes:
  - {name: CRI-O, word: crio, unit: crio, socket: /run/crio/crio.sock}
  - {name: cri-dockerd, word: docker, unit: cri-docker, socket: /run/cri-dockerd.sock}
  - {name: containerd, word: containerd, unit: containerd, socket: /run/containerd/containerd.sock}

# The pod networks, by the type of their first CNI plugin. Each runs an agent in pods with one of these name prefixes.
# Pods of a bridged one reach Services only if bridged traffic passes through iptables.
networks:
  - {name: Calico, plugin: calico, agents: [calico-node, canal, rke2-canal]}
  - {name: Cilium, plugin: cilium-cni, agents: [cilium]}
  - {name: Flannel, plugin: flannel, agents: [kube-flannel, flannel], bridged: true}
  - {name: Weave Net, plugin: weave-net, agents: [weave-net], bridged: true}
  - {name: Antrea, plugin: antrea, agents: [antrea-agent]}
  - {name: Kube-OVN, plugin: kube-ovn, agents: [kube-ovn-cni]}
  - {name: a plain bridge, plugin: bridge, bridged: true}

# A file that one of these flags names must be there when a control-plane program starts.
inputFlags: '(?:file|config|-certificate|-certificate-authority|-client-key)$'
outputFlags: [log-file]

# A certificate that a program presents must be signed by the authority that the other side is given.
trust:
  - {holder: etcd, certificate: cert-file, verifier: kube-apiserver, authority: etcd-cafile}
  - {holder: kube-apiserver, certificate: etcd-certfile, verifier: etcd, authority: trusted-ca-file}

# The names by which kubeadm renews its certificates: a file's path below the first folder of certificates, with a dash for the slash.
renewable: [apiserver, apiserver-etcd-client, apiserver-kubelet-client, front-proxy-client, etcd-server, etcd-peer, etcd-healthcheck-client,
  admin.conf, super-admin.conf, controller-manager.conf, scheduler.conf]

# The ports on which the control plane serves, unless --secure-port says otherwise.
securePorts: {kube-apiserver: "6443", kube-controller-manager: "10257", kube-scheduler: "10259"}

# Parts of the names of static pods that put an address of their own before the API server.
balancers: [vip, haproxy, keepalived, nginx]

# The flags whose addresses a program listens on, and so the node must have.
ownAddressFlags: [listen-client-urls, listen-peer-urls, listen-metrics-urls, bind-address]
