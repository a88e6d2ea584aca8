# Why the kubelet or a part of the control plane gave up.
meanings:
  - {name: flag, meaning: It does not know a flag}
  - {name: value, meaning: It does not accept a flag's value}
  - {name: swap, meaning: Swap is on}
  - {name: no-cri, meaning: The runtime does not serve CRI}
  - {name: no-runtime, meaning: The runtime does not answer}
  - {name: cgroup-driver, meaning: The cgroup drivers differ}
  - {name: login, meaning: The kubelet has no kubeconfig that it can use}
  - {name: configuration, meaning: The kubelet cannot use its configuration}
  - {name: disk, meaning: A disk is full}
  - {name: no-etcd, meaning: The API server cannot reach etcd}
  - {name: no-server, meaning: It has lost the API server}
signatures:
  - program: Kubernetes' own programs and etcd
    source: Kubernetes 1.34 and etcd 3.4 on the test cluster
    means: flag
    pattern: '(?:unknown flag: --|flag provided but not defined: -)(?P<flag>[\w.-]+)'
    matches:
      - 'Error: unknown flag: --authorization-modes'
      - '"command failed" err="failed to parse kubelet flag: unknown flag: --network-plugin"'
      - 'flag provided but not defined: -listen-clients-urls'
    rejects: ['Flag --client-ca-file has been deprecated, This parameter should be set via the config file']
  - program: Kubernetes' own programs and etcd
    source: Kubernetes 1.34 on the test cluster, and Go's package flag
    means: value
    pattern: '(?:invalid (?:argument|value|boolean value) .* for (?:flag )?\\?"?(?:-\w, )?--?|err="\[?(?:--)?)(?P<flag>[a-z]+(?:-[a-z0-9]+)+)\b'
    matches:
      - 'Error: invalid argument "abc" for "--secure-port" flag: strconv.ParseInt: parsing "abc": invalid syntax'
      - '"command failed" err="enable-admission-plugins plugin \"Nope\" is unknown"'
      - '"command failed" err="[authorization-mode \"RBCA\" is not a valid mode]"'
    rejects: ['"command failed" err="tls: private key does not match public key"']
  - program: kubelet
    source: Kubernetes 1.34 on the test cluster
    means: swap
    pattern: '(?i)running with swap on is not supported'
    matches: ['"command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap"']
    rejects: ['"Swap is on" /proc/swaps contents=<']
  - program: kubelet
    source: Kubernetes 1.34 on the test cluster
    means: no-cri
    pattern: 'unknown service runtime\.v1\w*\.(?:Runtime|Image)Service'
    matches: ['validate service connection: rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService']
    rejects: ['unknown method RuntimeConfig for service runtime.v1.RuntimeService']
  - program: kubelet
    source: Kubernetes 1.34 on the test cluster
    means: no-runtime
    pattern: 'code = (?:Unavailable|DeadlineExceeded).*dial unix|validate CRI v1 runtime API.*DeadlineExceeded'
    matches: ['rpc error: code = Unavailable desc = connection error: desc = \"transport: Error while dialing: dial unix /run/nope.sock: connect: no such file or directory\"']
    rejects: ['rpc error: code = Unavailable desc = etcdserver: no leader']
  - program: kubelet
    source: kubernetes pkg/kubelet/dockershim, up to 1.23
    means: cgroup-driver
    pattern: 'cgroup driver: \\?"\w+\\?" is different from'
    matches: ['misconfiguration: kubelet cgroup driver: "systemd" is different from docker cgroup driver: "cgroupfs"']
    rejects: ['"Using cgroup driver setting received from the CRI runtime" cgroupDriver="systemd"']
  - program: kubelet
    source: Kubernetes 1.34 on the test cluster
    means: login
    pattern: 'unable to load bootstrap kubeconfig|invalid kubeconfig'
    remedy: The kubelet asks for a bootstrap kubeconfig only when its own is missing, cannot be used, or has expired.
    matches: ['failed to run Kubelet: unable to load bootstrap kubeconfig: stat /etc/kubernetes/bootstrap-kubelet.conf: no such file or directory']
    rejects: ['"Client rotation is on, will bootstrap in background"']
  - program: kubelet
    source: Kubernetes 1.34 on the test cluster, and kubernetes cmd/kubelet/app
    means: configuration
    pattern: '(?i)failed to (?:load kubelet config file|validate kubelet (?:configuration|flags)|construct kubelet dependencies|set feature gates)'
    matches: ['"command failed" err="failed to construct kubelet dependencies: unable to load client CA file /nope.crt"']
    rejects: ['"command failed" err="failed to run Kubelet: could not init cloud provider"']
  - program: Linux
    source: errno(3)
    means: disk
    pattern: 'no space left on device'
    unless: 'inotify|/sys/fs/cgroup|keyring|session key'
    matches: ['{"level":"fatal","msg":"failed to save Raft hard state and entries","error":"write /var/lib/etcd/member/wal/0.wal: no space left on device"}']
    rejects: ['"Failed to start cAdvisor" err="inotify_add_watch /sys/fs/cgroup/blkio: no space left on device"']
  - program: kube-apiserver
    source: Kubernetes 1.34 on the test cluster
    means: no-etcd
    pattern: 'error creating storage factory|Unable to create storage backend|(?:^Error: |err=")context deadline exceeded"?$'
    remedy: The API server gives up when etcd has not answered for 20 seconds. The lines before this one name the address that it tried.
    matches: ['Error creating leases: error creating storage factory: context deadline exceeded']
    rejects: ['error retrieving resource lock kube-system/kube-scheduler: Get "https://10.77.0.11:6443": context deadline exceeded']
  - program: kube-scheduler and kube-controller-manager
    source: Kubernetes 1.34 on the test cluster
    means: no-server
    pattern: '[Ll]eaderelection lost|failed to wait for apiserver being healthy|unable to load configmap based request-header-client-ca-file'
    remedy: It ends whenever it cannot reach the API server for ten seconds. Look for a slow disk under etcd, or an API server that restarts.
    matches: ['E1230 11:24:37.635093       1 server.go:319] "Leaderelection lost"']
    rejects: ['attempting to acquire leader lease kube-system/kube-controller-manager...']
