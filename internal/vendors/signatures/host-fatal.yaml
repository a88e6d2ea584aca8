# How the kubelet, a runtime or a part of the control plane gives up, or shows that it has got going.
meanings:
  - {name: fatal, meaning: The program ends}
  - {name: started, meaning: The program has started}
signatures:
  - program: Kubernetes' own programs
    source: kubelet, kube-apiserver, kube-scheduler and kube-controller-manager 1.34 on the test cluster; kubernetes cmd/kubelet for older ones
    means: fatal
    pattern: '^F\d{4} [\d:.]+ |"command failed"|"Failed to (?:run kubelet|parse kubelet flag|load kubelet config file|start ContainerManager)"|^Error: |"[Ll]eaderelection lost"'
    matches:
      - 'Error: unknown flag: --authorization-modes'
      - 'F1230 11:26:13.669501       1 instance.go:232] Error creating leases: error creating storage factory: context deadline exceeded'
      - 'E1230 11:24:16.202272     572 run.go:72] "command failed" err="tls: private key does not match public key"'
      - 'E1230 11:24:37.635093       1 server.go:319] "Leaderelection lost"'
    rejects:
      - 'E1230 11:26:10.176781       1 leaderelection.go:448] error retrieving resource lock kube-system/kube-controller-manager'
      - 'E1230 11:26:47.118803     140 log.go:32] "StartContainer from runtime service failed" err="rpc error: code = Unknown"'
  - program: etcd, containerd, CRI-O, K3s and RKE2
    source: etcd 3.4 and containerd 1.6 on the test cluster; the others log through logrus
    means: fatal
    pattern: '^(?i:fatal|panic)\b|"level":"(?:fatal|panic)"|level=fatal|^flag provided but not defined|^invalid value "|^containerd: |^exec /\S+: | C \| |error verifying flags|failed to verify flags'
    matches:
      - 'flag provided but not defined: -listen-clients-urls'
      - 'exec /bin/kube-apiserver: no such file or directory'
      - 'time="2026-03-02T10:00:00Z" level=fatal msg="starting kubernetes: preparing server: failed to get CA certs"'
    rejects: ['{"level":"warn","msg":"rejected connection","remote-addr":"127.0.0.1:52958","error":"EOF"}']
  - program: Kubernetes' own programs and etcd
    source: the same
    means: started
    pattern: '"Started kubelet"|Serving securely on |ready to serve client requests'
    matches: ['I1230 11:23:33.101010     140 server.go:1262] "Started kubelet"']
    rejects: ['"Failed to start ContainerManager"']
