# Why a pod's sandbox cannot be made.
meanings:
  - {name: pause-image, meaning: The sandbox image cannot be pulled}
  - {name: handler, meaning: The runtime lacks the RuntimeClass's handler}
  - {name: disk-full, meaning: The node's disk is full}
  - {name: range-full, meaning: The node's own range has no address left}
  - {name: pool-full, meaning: The subnet or pool that the node draws on has no address left}
  - {name: cgroup-driver, meaning: The cgroup drivers differ}
  - {name: runtime, meaning: The runtime is out of reach}
  - {name: bridge, meaning: The bridge holds an old range}
  - {name: token, meaning: The network plugin's token is refused}
  - {name: certificate, meaning: A certificate has expired}
  - {name: network, meaning: The network plugin fails}
signatures:
  - program: containerd, CRI-O, dockershim
    source: kubernetes/kubernetes issues 90326 and 115356
    means: pause-image
    pattern: 'failed to (get|pull) sandbox image|creating pod sandbox with name .*nitializing source|failed pulling image'
    unless: 'no space left on device'
    matches:
      - 'failed to get sandbox image "example.com/pause:3.9": failed to pull image: 401 Unauthorized'
      - 'creating pod sandbox with name "k8s_web": initializing source docker://example.com/pause:3.6: network is unreachable'
    rejects: ['failed to get sandbox runtime: no runtime for "kata" is configured']
  - program: containerd, CRI-O
    source: containerd on the test cluster; the error in CRI-O's source
    means: handler
    pattern: 'no runtime for "(?P<handler>[^"]+)" is configured|failed to find runtime handler (?P<handler>\S+)|RuntimeHandler "(?P<handler>[^"]+)" not supported'
    matches: ['failed to get sandbox runtime: no runtime for "kata" is configured', "failed to find runtime handler kata from runtime list map[]"]
    rejects: ["OCI runtime create failed"]
  - program: the kernel
    source: ENOSPC, as Go words it
    means: disk-full
    pattern: 'no space left on device'
    unless: '/sys/fs/cgroup|keyring|session key|inotify|unshare|namespace|(?i:bpf)|network for (sandbox|pod)'
    matches: ["mkdir /var/lib/containerd/io.containerd.grpc.v1.cri/sandboxes/1f: no space left on device"]
    rejects: ["mkdir /sys/fs/cgroup/memory/kubepods/pod1: no space left on device"]
  - program: host-local
    source: the strings of the CNI plugins
    means: range-full
    pattern: 'no IP addresses available in'
    matches: ["failed to allocate for range 0: no IP addresses available in range set: 10.42.1.1-10.42.1.254"]
    rejects: ["add cmd: failed to assign an IP address to container"]
  - program: the AWS VPC CNI
    source: a report of the AWS VPC CNI
    means: pool-full
    pattern: 'failed to assign an IP address to container'
    remedy: >-
      Check the free addresses of the node's subnet, and how many its instance type can have. With prefix delegation the subnet needs
      a whole free /28. The reason is in /var/log/aws-routed-eni/ipamd.log on the node.
    matches: ['plugin type="aws-cni" failed (add): add cmd: failed to assign an IP address to container']
    rejects: ["add cmd: Error received from AddNetwork gRPC call: dial tcp 127.0.0.1:50051: connect: connection refused"]
  - program: Azure CNI
    source: Azure/azure-container-networking issue 2999, Azure/AKS issue 2532, Azure/aks-engine issue 4263
    means: pool-full
    pattern: 'not enough IPs available|No available address(es| pools)'
    remedy: Check the free addresses of the pod subnet, and the node's NodeNetworkConfig.
    matches: ["AllocateIPConfig failed: not enough IPs available, waiting on Azure CNS", "Failed to allocate address: No available addresses"]
  - program: Calico
    source: public reports of Calico's IPAM
    means: pool-full
    pattern: 'Assigned 0 out of \d+ requested|No more free affine blocks|No IPs available in pools'
    remedy: See what holds the pool's addresses (calicoctl ipam show --show-blocks), then release leaked ones or add an IPPool.
    matches: ["failed to request IPv4 addresses: Assigned 0 out of 1 requested IPv4 addresses; No IPs available in pools: [10.9.0.0/29]"]
  - program: Cilium
    source: cilium/cilium issues 9793, 18331 and 46598
    means: pool-full
    pattern: '(?i)range is full|all CIDR ranges are exhausted|No more IPs available|no IPs currently available'
    remedy: See what holds the node's addresses (cilium status --all-addresses), and the pool in its CiliumNode.
    matches: ["unable to allocate IP via local cilium agent: [POST /ipam][502] postIpamFailure  range is full"]
  - program: Whereabouts
    source: the AssignmentError in its source
    means: pool-full
    pattern: 'Could not allocate IP in range'
    remedy: Widen the range in the NetworkAttachmentDefinition, or remove stale reservations from its IPPool.
    matches: ["error at storage engine: Could not allocate IP in range: ip: 172.16.0.1 / - 172.16.0.6"]
  - program: runc, CRI-O, Docker
    source: the error in runc's source
    means: cgroup-driver
    pattern: 'expected cgroupsPath to be of format|cgroup[- ]parent for systemd|cgroup driver: |systemd slice as parent'
    matches: ['runc create failed: expected cgroupsPath to be of format "slice:prefix:name" for systemd cgroups']
    rejects: ["unable to apply cgroup configuration: mkdir /sys/fs/cgroup/kubepods: read-only file system"]
  - program: kubelet
    source: gRPC's error for the runtime's socket
    means: runtime
    pattern: 'dial unix \S*(containerd|crio|cri-dockerd)\.sock'
    matches: ["dial unix /run/containerd/containerd.sock: connect: connection refused"]
    rejects: ["dial unix /var/run/cilium/cilium.sock: connect: no such file or directory"]
  - program: the bridge plugin
    source: the strings of the CNI plugins
    means: bridge
    pattern: 'already has an IP address different from'
    matches: ['failed to set bridge addr: "cni0" already has an IP address different from 10.244.1.1/24']
    rejects: ['failed to find plugin "bridge" in path [/opt/cni/bin]']
  - program: a network plugin
    source: a report of Calico
    means: token
    pattern: 'connection is unauthorized: Unauthorized|(?i:network|plugin type=|multus).*: Unauthorized'
    matches: ['plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized']
    rejects:
      - 'failed to get sandbox image "example.com/pause:3.9": network proxy: Unauthorized'
      - 'plugin type="calico" failed (add): connection is unauthorized: ipamblocks is forbidden: User "calico" cannot list resource'
  - program: Go's TLS client
    source: the strings of containerd 1.6.20
    means: certificate
    pattern: 'x509: certificate has expired'
    matches: ["error getting ClusterInformation: x509: certificate has expired or is not yet valid"]
    rejects: ["x509: certificate signed by unknown authority"]
  - program: Calico
    source: an excerpt of its plugin's source
    means: network
    pattern: 'check that the calico/node container is running and has mounted'
    remedy: calico-node has not started on this node. If Calico was removed, delete its file from /etc/cni/net.d there.
    matches:
      - >-
        plugin type="calico" failed (add): stat /var/lib/calico/nodename: no such file or directory: check that the calico/node container
        is running and has mounted /var/lib/calico/
  - program: flannel
    source: flannel-io/cni-plugin flannel.go
    means: network
    pattern: 'flannel/subnet\.env(?:: no such file| is missing)'
    remedy: >-
      flannel's pod writes this file at each boot, and has not. Repair that pod rather than write the file; if flannel was removed, delete
      its file from /etc/cni/net.d.
    matches: ['plugin type="flannel" failed (add): open /run/flannel/subnet.env: no such file or directory']
  - program: Cilium
    source: cilium/cilium issues 29315 and 40219
    means: network
    pattern: 'putEndpointIdTooManyRequests'
    remedy: Cilium's agent limits how fast pods start on one node. If it does not catch up within minutes, check its CPU and restart it.
    matches: ['plugin type="cilium-cni" failed (add): unable to create endpoint: [PUT /endpoint/{id}][429] putEndpointIdTooManyRequests']
  - program: Cilium
    source: Azure/aks-engine issue 2064
    means: network
    pattern: 'unable to connect to Cilium (?:daemon|agent)'
    remedy: Cilium's agent is not running on this node. If Cilium was removed, delete its file from /etc/cni/net.d there.
    matches: ['unable to connect to Cilium daemon: failed to create cilium agent client after 30.000000 seconds timeout']
  - program: Weave Net
    source: as public repositories and reports quote it
    means: network
    pattern: '127\.0\.0\.1:6784: connect: connection refused'
    remedy: Weave's pod is not running on this node. If Weave was removed, delete its file from /etc/cni/net.d there.
    matches: ['plugin type="weave-net" failed (add): unable to allocate IP address: dial tcp 127.0.0.1:6784: connect: connection refused']
  - program: the AWS VPC CNI
    source: amazon-vpc-cni-k8s cmd/routed-eni-cni-plugin/cni.go
    means: network
    pattern: 'add cmd: (?:Error received from AddNetwork gRPC call|failed to connect to backend server)'
    remedy: >-
      The plugin got no address from aws-node on this node. Check that pod and its IAM permissions; its log is
      /var/log/aws-routed-eni/ipamd.log on the node.
    matches: ['add cmd: Error received from AddNetwork gRPC call: dial tcp 127.0.0.1:50051: connect: connection refused']
  - program: the AWS VPC CNI
    source: amazon-vpc-cni-k8s cmd/routed-eni-cni-plugin/cni.go
    means: network
    pattern: 'add cmd: failed to setup network policy'
    remedy: The network policy agent in the aws-node pod does not answer. Check that container, and that its version goes with the plugin's.
    matches: ['plugin type="aws-cni" failed (add): add cmd: failed to setup network policy']
  - program: Multus
    source: an excerpt of its source
    means: network
    pattern: 'cannot find a network-attachment-definition \('
    remedy: >-
      The pod's networks annotation names a NetworkAttachmentDefinition that is not in that namespace. Create it, or put its namespace
      before the name.
    matches: ['plugin type="multus" failed (add): cannot find a network-attachment-definition (storage) in namespace (shop)']
  - program: the CNI library
    source: the strings of the CNI plugins
    means: network
    pattern: 'failed to find plugin \\?"[^"]+" in path'
    remedy: >-
      The node's network configuration names a plugin that is not in that folder. Install it, or point the runtime and the network's
      installer at the same folder.
    matches: ['failed to setup network for sandbox "1f": failed to find plugin "portmap" in path [/opt/cni/bin]']
  - program: the CNI library
    source: the strings of the CNI plugins
    means: network
    pattern: 'incompatible CNI versions'
    remedy: The cniVersion in the node's network configuration is one that the installed plugins do not support. Update the plugins.
    matches: ['plugin type="bridge" failed (add): incompatible CNI versions; config is "1.0.0", plugin supports ["0.3.1" "0.4.0"]']
  - program: host-local
    source: the strings of the CNI plugins
    means: network
    pattern: 'duplicate allocation is not allowed'
    remedy: An earlier attempt left a lease for this sandbox. Replace the pod, and look in its events for the error that came first.
    matches: ['failed to allocate for range 0: 10.42.1.7 has been allocated to 1f, duplicate allocation is not allowed']
  - program: portmap
    source: the strings of the CNI plugins
    means: network
    pattern: 'unable to setup DNAT'
    remedy: The rules for a hostPort could not be written. Check that the node has iptables and its NAT modules.
    matches:
      - >-
        plugin type="portmap" failed (add): unable to setup DNAT: running [/usr/sbin/iptables -t nat -C CNI-HOSTPORT-SETMARK]: exit status
        2
  - program: containerd, CRI-O, dockershim, kubelet
    source: the strings of containerd 1.6.20 and kubelet 1.34.3; cri-o/cri-o issue 1512, cilium/cilium issue 9793
    means: network
    pattern: 'failed to setup network|failed to create pod network sandbox|(?i:networkPlugin \w+ failed)|network is not ready|plugin type='
    matches:
      - 'failed to setup network for sandbox "1f": failed to find plugin "loopback" in path [/opt/cni/bin]'
      - "network is not ready: container runtime network not ready: NetworkReady=false"
    rejects: ['failed to reserve sandbox name "network-tool_shop_1f_0": name "network-tool_shop_1f_0" is reserved']
