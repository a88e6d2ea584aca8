- name: conmon, with the report's exact message
  finds: ["exec-probe-runtime-error Node/n1 warning likely probe=liveness ~conmon"]
  objects:
    - node name=n1 runtime=cri-o://1.25.1 version=v1.25.4
    - "pod name=web is=ready container=livenessProbe:_{exec:_{command:_[cat,_/tmp/healthy]}}"
    - "event about=web reason=Unhealthy last=10s | Liveness probe errored: rpc error: code = Unknown desc = command error: EOF, stdout: , stderr: , exit code -1"
  twins:
    - {old: "cri-o://1.25.1", new: "containerd://1.6.2", finds: ["exec-probe-runtime-error Node/n1 warning likely ~containerd"]}
    - {old: "errored: rpc error: code = Unknown desc = command error: EOF, stdout: , stderr: , exit code -1", new: "failed: cat: can't open '/tmp/healthy'", finds: ["probe-failing Pod/web warning possible"]}
    - {old: "command error: EOF", new: "container is not created or running"}
    - {old: last=10s, new: last=25m}
- name: an empty probe message is a timeout only on old kubelets
  finds: ["probe-timeout DaemonSet/calico-node critical likely"]
  objects:
    - node name=n1 version=v1.20.7
    - &calico-unready "pod name=calico-node-a of=calico-node is=unready container=readinessProbe:_{exec:_{command:_[/bin/calico-node,_-felix-ready]}}"
    - "event about=calico-node-a reason=Unhealthy | Readiness probe failed:"
  twins:
    - {old: v1.20.7, new: v1.30.2, finds: ["probe-failing DaemonSet/calico-node critical possible"]}
    - {old: "probe failed:", new: "probe failed: calico/node is not ready: BIRD is not ready: BGP not established with 10.0.0.2", finds: ["calico-bgp-down DaemonSet/calico-node critical likely ~10.0.0.2"]}
- name: address pool
  finds: ["lb-pool-overlaps-nodes IPAddressPool/lan critical confirmed >Service/web >Node/n3 !move-lb-pool"]
  objects:
    - node name=n3 ready=Unknown
    - "{apiVersion: metallb.io/v1beta1, kind: IPAddressPool, metadata: {name: lan, namespace: metallb-system}, spec: {addresses: [192.168.11.3-192.168.11.6]}}"
    - "workload name=controller kind=Deployment ns=metallb-system status=replicas:_1,_readyReplicas:_1,_availableReplicas:_1,_updatedReplicas:_1"
    - "{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{ip: 192.168.11.3}]}}}"
  twins:
    - {old: name=n3, new: name=n7, finds: ["kubelet-silent Node/n7 critical confirmed"]}
    - {old: 192.168.11.3-192.168.11.6, new: 192.168.11.240/28, finds: ["lb-pool-overlaps-nodes Service/web critical likely !restart"]}
- name: external addresses
  finds: ["lb-pool-overlaps-nodes Service/web warning likely"]
  objects: [node name=n1, "{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {externalIPs: [192.168.11.1]}}"]
  twins: [{old: "[192.168.11.1]", new: "[192.168.11.100]"}]
- name: teardown with the agent ready
  finds: ["cni-credentials-stale DaemonSet/calico-node critical likely >Pod/web !recreate-pod"]
  objects:
    - node name=n1
    - pod name=calico-node-a ns=kube-system of=calico-node is=ready
    - pod name=web is=terminating
    - 'event about=web reason=FailedKillPod | error killing pod: failed to "KillPodSandbox" with KillPodSandboxError: "networkPlugin cni failed to teardown pod: error getting ClusterInformation: connection is unauthorized: Unauthorized"'
  twins:
    - {old: "error getting ClusterInformation: connection is unauthorized: Unauthorized", new: "plugin timed out", finds: ["cni-teardown-failed Node/n1 warning likely !force-delete"]}
    - {old: is=ready, new: is=crashing, finds: ["app-error DaemonSet/calico-node critical possible >Pod/web"]}
    - {old: "networkPlugin cni failed to teardown pod", new: "task did not exit", finds: ["unexplained Pod/web warning possible"]}
- name: Linkerd ingress mode
  finds: ["mesh-breaks-probes Pod/nginx critical likely mesh=linkerd ~API"]
  objects:
    - node name=n1
    - "pod name=nginx is=unready proxy=linkerd-proxy annotations=linkerd.io/inject:_ingress,_linkerd.io/proxy-version:_stable-2.11.3 container=readinessProbe:_{httpGet:_{port:_10254}}"
    - "event about=nginx reason=Unhealthy | Readiness probe failed: HTTP probe failed with statuscode: 502"
  logs: {shop/nginx/linkerd-proxy: "INFO inbound: Connection closed error=unauthorized request on route"}
  twins:
    - {old: stable-2.11.3, new: stable-2.14.10, finds: ["probe-failing Pod/nginx critical possible"]}
    - {old: "statuscode: 502", new: "statuscode: 500", finds: ["probe-failing Pod/nginx critical possible"]}
    - {old: "statuscode: 502", new: "statuscode: 403", finds: ["mesh-breaks-probes Pod/nginx critical likely ~policy"]}
- name: Istio without probe rewriting
  finds: ["mesh-breaks-probes Pod/web critical likely mesh=istio"]
  objects:
    - "pod name=web is=unready proxy=istio-proxy container=readinessProbe:_{httpGet:_{port:_80,_path:_/ready}}"
    - 'event about=web reason=Unhealthy | Readiness probe failed: Get "http://10.244.0.9:80/": read tcp 10.0.0.1:3->10.244.0.9:80: read: connection reset by peer'
  twins: [{old: /ready, new: /app-health/main/readyz, finds: ["probe-failing Pod/web critical possible"]}]
- name: pull errors
  finds: ["image-registry-unreachable Pod/web critical likely reason=timeout"]
  objects: ['pod name=web is=waiting reason=ErrImagePull | failed to pull and unpack image "example.com/app:1": dial tcp 10.0.0.9:443: i/o timeout']
  twins:
    - {old: "dial tcp 10.0.0.9:443: i/o timeout", new: "pull access denied, repository does not exist or may require authorization", finds: ["image-not-found Pod/web critical likely ~private"]}
- name: node conditions
  finds: ["node-disk-pressure Node/n1 critical confirmed >Pod/web"]
  objects:
    - "node name=n1 true=DiskPressure spec=taints:_[{key:_node.kubernetes.io/disk-pressure,_effect:_NoSchedule}]"
    - "pod name=web is=pending | 0/1 nodes are available: 1 node(s) had untolerated taint(s)."
  twins:
    - {old: DiskPressure, new: MemoryPressure, finds: ["node-memory-pressure Node/n1 critical confirmed"]}
    - {old: DiskPressure, new: PIDPressure, finds: ["node-pid-pressure Node/n1 critical confirmed"]}
- name: each condition has its own polarity
  finds: ["node-problem Node/n1 warning confirmed condition=KernelDeadlock"]
  objects: [node name=n1 true=KernelDeadlock]
  twins:
    - {old: true=KernelDeadlock, new: false=KernelDeadlock}
    - {old: true=KernelDeadlock, new: true=NetworkingReady}
    - {old: true=KernelDeadlock, new: true=EtcdIsVoter}
    - {old: true=KernelDeadlock, new: false=NetworkingReady, finds: ["node-problem Node/n1 warning confirmed condition=NetworkingReady"]}
- name: no network plugin
  finds: ["cni-not-ready Node/n1 critical confirmed"]
  objects: ["node name=n1 age=9h ready=False | container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:cni plugin not initialized"]
  twins: [{old: age=9h, new: age=20s}]
- name: a heartbeat that has stopped
  finds: ["kubelet-silent Node/n1 critical likely"]
  objects: [node name=n1, node name=n2, lease name=n1 in=kube-node-lease renewed=50s, lease name=n2 in=kube-node-lease renewed=2s]
  twins: [{old: renewed=50s, new: renewed=11s}]
- name: node settings
  finds: ["node-ip-duplicate Node/n1 warning confirmed address=10.0.2.15"]
  objects: ["node name=n1 ip=10.0.2.15 labels=node-role.kubernetes.io/control-plane:_x", node name=n2 ip=10.0.2.15, node name=n3]
  twins: [{old: name=n2 ip=10.0.2.15, new: name=n2 version=v1.31.0}, {old: name=n2 ip=10.0.2.15, new: name=n2 version=v1.30.0, finds: ["version-skew Node/n2 warning likely"]}, {old: name=n2 ip=10.0.2.15, new: name=n2 version=v1.35.0, finds: ["version-skew Node/n2 warning likely"]}]
- name: pod range
  finds: ["pod-cidr-overlap IPPool/default warning confirmed"]
  objects: [node name=n1, "{apiVersion: crd.projectcalico.org/v1, kind: IPPool, metadata: {name: default}, spec: {cidr: 192.168.0.0/16}}"]
  twins: [{old: 192.168.0.0/16, new: 10.244.0.0/16}, {old: "spec: {cidr", new: "spec: {disabled: true, cidr"}]
- name: sandbox errors
  finds: ["pod-ips-exhausted Node/n1 critical likely >Pod/web"]
  objects:
    - node name=n1
    - pod name=web is=creating
    - "event about=web reason=FailedCreatePodSandBox | Failed to create pod sandbox: failed to setup network: no IP addresses available in range set: 10.42.1.1-10.42.1.254"
  twins:
    - {old: "failed to setup network: no IP addresses available", new: 'runc create failed: expected cgroupsPath to be of format "slice:prefix:name"', finds: ["cgroup-driver-mismatch Node/n1 critical likely"]}
    - {old: "no IP addresses available", new: 'plugin type="bridge" not installed', finds: ["cni-not-ready Node/n1 critical likely"]}
    - {old: is=creating, new: is=ready}
- name: the network agent's last words
  finds: ["pod-cidr-missing DaemonSet/kube-flannel-ds critical likely"]
  objects: [node name=n1, pod name=flannel-a ns=kube-flannel of=kube-flannel-ds is=crashing]
  logs: {kube-flannel/flannel-a/main-previous: "E0301 main.go:332] Error registering network: pod cidr not assigned\nI0301 main.go:448] Stopping shutdownHandler..."}
  twins:
    - {old: pod cidr not assigned, new: "Failed to check br_netfilter: stat /proc/sys/net/bridge/bridge-nf-call-iptables: no such file or directory", finds: ["kernel-prerequisite Node/n1 critical likely"]}
    - {old: pod cidr not assigned, new: "x509: certificate has expired or is not yet valid", finds: ["certificate-expired DaemonSet/kube-flannel-ds critical likely"]}
    - {old: pod cidr not assigned, new: "dial tcp 10.96.0.1:443: connect: no route to host", finds: ["api-unreachable-from-pods DaemonSet/kube-flannel-ds critical likely"]}
    - {old: pod cidr not assigned, new: "dial tcp 203.0.113.7:443: i/o timeout", finds: ["app-error DaemonSet/kube-flannel-ds critical likely"]}
- name: the cluster's DNS cannot read its settings
  finds: ["dns-down Pod/coredns critical confirmed >Service/kube-dns >Pod/web"]
  objects:
    - "pod name=coredns ns=kube-system is=crashing labels=k8s-app:_kube-dns"
    - "{apiVersion: v1, kind: Service, metadata: {name: kube-dns, namespace: kube-system}, spec: {selector: {k8s-app: kube-dns}}}"
    - pod name=web is=crashing
  logs:
    kube-system/coredns/main-previous: "Corefile:4: unknown directive"
    shop/web/main-previous: "fatal: lookup api.example.com on 10.96.0.10:53: connection refused"
  twins: [{old: pod name=web is=crashing, new: pod name=web is=ready, finds: ["dns-down Pod/coredns critical confirmed"]}]
- name: the cluster's own pods
  finds: ["kube-proxy-down Node/n1 critical confirmed"]
  objects: [node name=n1, "pod name=system ns=kube-system is=crashing labels=k8s-app:_kube-proxy"]
  twins:
    - {old: "k8s-app:_kube-proxy", new: "component:_etcd", finds: ["control-plane-down Pod/system critical confirmed"]}
    - {old: ns=kube-system, new: ns=shop, finds: ["app-error Pod/system critical possible"]}
- name: leaders
  finds: ["scheduler-missing Node/n1 critical confirmed >Pod/web"]
  objects: [node name=n1, lease name=kube-scheduler renewed=9m, lease name=apiserver renewed=3s, pod name=web is=pending]
  twins: [{old: "name=kube-scheduler", new: "name=kube-controller-manager", finds: ["control-plane-down Node/n1 critical confirmed", "scheduler-missing Pod/web critical likely"]}]
- name: a lease that is merely a little old
  finds: ["control-plane-down Node/n1 critical confirmed"]
  objects: [node name=n1, lease name=kube-controller-manager renewed=2m, lease name=apiserver renewed=3s]
  twins: [{old: renewed=2m, new: renewed=20s}]
- name: metrics-server
  finds: ["kubelet-certificate-rejected Node/n1 critical likely"]
  objects: [node name=n1, "pod name=metrics-server ns=kube-system is=unready container=readinessProbe:_{httpGet:_{port:_4443}}", "event about=metrics-server ns=kube-system reason=Unhealthy | Readiness probe failed: HTTP probe failed with statuscode: 500"]
  logs: {kube-system/metrics-server/main: 'E0301 scraper.go:149] "Failed to scrape node" err="Get https://192.168.11.1:10250/metrics/resource: x509: cannot validate certificate for 192.168.11.1"'}
  twins: [{old: "x509: cannot validate certificate for", new: "i/o timeout from", finds: ["probe-failing Pod/metrics-server critical likely"]}]
- name: a volume attached elsewhere
  finds: ["volume-multi-attach Pod/web critical confirmed ~other"]
  objects:
    - "pod name=web is=creating spec=volumes:_[{name:_data,_persistentVolumeClaim:_{claimName:_data}}]"
    - "pod name=other node=n2 is=ready spec=volumes:_[{name:_data,_persistentVolumeClaim:_{claimName:_data}}]"
    - 'event about=web reason=FailedAttachVolume | Multi-Attach error for volume "pv-1" Volume is already used by pod(s) other'
  twins: [{old: Multi-Attach error, new: AttachVolume.Attach failed, finds: ["volume-mount-failed Pod/web critical likely"]}]
- name: provisioning
  finds: ["provisioning-failed PersistentVolumeClaim/data warning likely ~quota"]
  objects:
    - "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: ssd}, provisioner: disk.example.com}"
    - "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop, creationTimestamp: '2026-03-01T11:00:00Z'}, spec: {storageClassName: ssd}, status: {phase: Pending}}"
    - "event about=data kind=PersistentVolumeClaim reason=ProvisioningFailed | failed to provision volume: disk quota exceeded"
  twins: [{old: "phase: Pending", new: "phase: Bound"}]
- name: a node that fails only its own pods
  finds: ["node-problem Node/n1 critical possible >Pod/a-1 >Pod/b-1", "app-error DaemonSet/a critical possible", "app-error DaemonSet/b critical possible"]
  objects: [node name=n1, node name=n2, pod name=a-1 of=a is=crashing, pod name=a-2 of=a is=ready node=n2, pod name=b-1 of=b is=crashing, pod name=b-2 of=b is=ready node=n2]
  twins:
    - {old: b-1 of=b is=crashing, new: b-1 of=b is=ready, finds: ["app-error DaemonSet/a critical possible"]}
    - {old: b-2 of=b is=ready, new: b-2 of=b is=crashing, finds: ["app-error DaemonSet/a critical possible", "app-error DaemonSet/b critical possible"]}
- name: a cordoned control plane is no candidate
  finds: ["insufficient-resources Pod/web critical confirmed resource=cpu"]
  objects:
    - "node name=n1 spec=unschedulable:_true labels=kubernetes.io/role:_master"
    - node name=n2
    - "pod name=hog node=n2 is=ready container=resources:_{requests:_{cpu:_3}}"
    - "pod name=web is=pending container=resources:_{requests:_{cpu:_2}} | 0/2 nodes are available: 1 Insufficient cpu, 1 node(s) were unschedulable."
  twins: [{old: "role:_master", new: "role:_node", finds: ["node-cordoned Pod/web critical confirmed"]}]
- name: the scheduler's word, where nodes cannot be read
  finds: ["insufficient-resources Pod/web critical likely resource=memory"]
  objects: ["pod name=web is=pending | 0/3 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 Insufficient memory. preemption: 0/3 nodes are available."]
  twins:
    - {old: Insufficient memory, new: "node(s) had taint {gpu: true}, that the pod didn't tolerate", finds: ["untolerated-taint Pod/web critical likely taint=gpu"]}
    - {old: Insufficient memory, new: "node(s) didn't match pod anti-affinity rules", finds: ["pod-anti-affinity Pod/web critical likely"]}
- name: a full quota beside a missing Service
  finds: ["quota-exceeded ResourceQuota/cap critical likely resource=services"]
  objects:
    - "pod name=web is=crashing container=env:_[{name:_CACHE,_value:_'cache:6379'}]"
    - "{apiVersion: v1, kind: ServiceList, items: []}"
    - "{apiVersion: v1, kind: ResourceQuota, metadata: {name: cap, namespace: shop}, spec: {hard: {services: '0'}}, status: {used: {services: '0'}}}"
  logs: {shop/web/main-previous: "Error: getaddrinfo ENOTFOUND cache"}
  twins:
    - {old: "hard: {services: '0'}", new: "hard: {services: '9'}", finds: ["dependency-address-wrong Pod/web critical confirmed reason=name"]}
    - {old: ServiceList, new: SecretList, finds: ["app-error Pod/web critical likely"]}
- name: lookups that get no answer
  finds: ["dns-down Pod/web critical likely"]
  objects: ["pod name=web is=crashing spec=dnsPolicy:_ClusterFirst"]
  logs: {shop/web/main-previous: "fatal: dial tcp: lookup db.shop.svc on 10.96.0.10:53: read udp 10.244.0.4:3->10.96.0.10:53: i/o timeout"}
  twins:
    - {old: "dnsPolicy:_ClusterFirst", new: "hostNetwork:_true", finds: ["pod-dns-misconfigured Pod/web critical likely ~hostNetwork"]}
    - {old: "db.shop.svc on 10.96.0.10:53: read udp 10.244.0.4:3->10.96.0.10:53: i/o timeout", new: "typo.example.com on 10.96.0.10:53: no such host", finds: ["app-error Pod/web critical likely"]}
- name: an egress policy in front of the API
  finds: ["network-policy-blocks NetworkPolicy/deny critical likely >Pod/web"]
  objects:
    - pod name=web is=crashing
    - "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny, namespace: shop}, spec: {policyTypes: [Egress], egress: [{ports: [{port: 5432}]}]}}"
  logs: {shop/web/main-previous: "fatal: dial tcp 10.96.0.1:443: i/o timeout"}
  twins: [{old: "port: 5432", new: "port: 6443", finds: ["api-unreachable-from-pods Pod/web critical likely"]}]
- name: sandboxes that are rebuilt all over a node
  finds: ["cgroup-driver-mismatch Node/n1 critical likely"]
  objects:
    - pod name=a is=crashing exit=143
    - pod name=b is=crashing exit=143
    - event about=a reason=SandboxChanged | Pod sandbox changed, it will be killed and re-created.
    - event about=b reason=SandboxChanged count=9 | Pod sandbox changed, it will be killed and re-created.
  twins: [{old: count=9, new: count=1, finds: ["app-error Pod/a critical possible", "app-error Pod/b critical possible"]}]
- name: a start that the runtime refuses
  finds: ["permission-denied Pod/web critical confirmed ~executable"]
  objects: ['pod name=web is=crashing exit=128 reason=StartError container=resources:_{limits:_{memory:_128Mi}} | unable to start container process: exec: "/app/run": permission denied']
  twins:
    - {old: 'exec: "/app/run": permission denied', new: 'chdir to cwd ("/etc/passwd") failed: not a directory', finds: ["app-error Pod/web critical likely ~chdir"]}
    - {old: 'exec: "/app/run": permission denied', new: 'error mounting "/x" to rootfs: not a directory', finds: ["volume-mount-failed Pod/web critical likely"]}
    - {old: 128Mi, new: 128m, finds: ["oom-killed Pod/web critical confirmed limit=128m"]}
- name: a hook that fails
  finds: ["lifecycle-hook-failed Pod/web critical confirmed ~postStart"]
  objects: [pod name=web is=crashing exit=137, event about=web reason=FailedPostStartHook | PostStartHook failed]
  twins: [{old: exit=137, new: exit=3, finds: ["app-error Pod/web critical possible exitCode=3"]}]
- name: a server on the loopback address
  finds: ["probe-failing Pod/web critical likely ~localhost"]
  objects:
    - "pod name=web is=unready container=readinessProbe:_{tcpSocket:_{port:_5000}}"
    - "event about=web reason=Unhealthy | Readiness probe failed: dial tcp 10.244.0.9:5000: connect: connection refused"
  logs: {shop/web/main: " * Running on http://127.0.0.1:5000"}
  twins: [{old: "127.0.0.1:5000", new: "0.0.0.0:8000", finds: ["probe-wrong-port Pod/web critical likely ~8000"]}]
- name: a missing RuntimeClass
  finds: ["runtimeclass-missing DaemonSet/agent critical likely class=gvisor"]
  objects:
    - "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent, namespace: shop}, status: {desiredNumberScheduled: 2, currentNumberScheduled: 0}}"
    - 'event about=agent kind=DaemonSet reason=FailedCreate | Error creating: pods "agent-" is forbidden: pod rejected: RuntimeClass "gvisor" not found'
  twins: [{old: "currentNumberScheduled: 0", new: "currentNumberScheduled: 2"}]
- name: a node name that is wrong
  finds: ["node-selector-mismatch Pod/web critical confirmed ~n9"]
  objects: [node name=n1, "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, creationTimestamp: '2026-03-01T11:59:50Z'}, spec: {nodeName: n9}, status: {phase: Pending}}"]
  twins: [{old: n9, new: n1}]
- name: a port that is merely undeclared
  finds: ["service-port-mismatch Service/web critical confirmed"]
  objects:
    - "pod name=web is=ready labels=app:_web container=ports:_[{name:_http,_containerPort:_9090}]"
    - "{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}}"
  logs: {shop/web/main: listening on :9090}
  twins: [{old: "name:_http", new: "name:_metrics"}, {old: "on :9090", new: "on :8080"}]
- name: the run after a first crash
  finds: ["app-error Pod/web info possible"]
  objects:
    - "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {nodeName: n1, containers: [{name: main}]}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], containerStatuses: [{name: main, ready: true, restartCount: 1, state: {running: {startedAt: '2026-03-01T11:59:58Z'}}, lastState: {terminated: {exitCode: 1, startedAt: '2026-03-01T11:59:30Z', finishedAt: '2026-03-01T11:59:33Z'}}}]}}"
  twins: [{old: "11:59:58Z", new: "11:59:35Z"}]
- name: exit code 127 without a shell's complaint
  finds: ["command-not-found Pod/web critical possible"]
  objects: [pod name=web is=crashing exit=127]
  logs: {shop/web/main-previous: "run: helper: cannot open: No such file or directory"}
  twins: [{old: "helper:", new: "error while loading shared libraries: libssl.so.3:", finds: ["app-error Pod/web critical likely ~libssl"]}]
- name: nowhere for temporary files
  finds: ["read-only-filesystem Pod/web critical confirmed path=/tmp"]
  objects: ["pod name=web is=crashing container=securityContext:_{readOnlyRootFilesystem:_true}"]
  logs: {shop/web/main-previous: "FileNotFoundError: [Errno 2] No usable temporary directory found in ['/tmp', '/var/tmp', '/app']"}
  twins: [{old: _true, new: _false, finds: ["app-error Pod/web critical likely"]}]
- name: a complaint before a segmentation fault
  finds: ["app-error Pod/web critical likely exitCode=139"]
  objects: [pod name=web is=crashing exit=139]
  logs: {shop/web/main-previous: "error: open /etc/extra.conf: no such file or directory"}
  twins: [{old: exit=139, new: exit=1, finds: ["app-config-missing Pod/web critical likely"]}]
- name: a volume left over, beside a free one of another class
  finds: ["pv-mismatch PersistentVolumeClaim/data warning likely reason=bound"]
  objects:
    - "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop, creationTimestamp: '2026-03-01T11:00:00Z'}, spec: {storageClassName: used}, status: {phase: Pending}}"
    - "{apiVersion: v1, kind: PersistentVolume, metadata: {name: free}, spec: {storageClassName: other}, status: {phase: Available}}"
    - "{apiVersion: v1, kind: PersistentVolume, metadata: {name: old}, spec: {storageClassName: used, claimRef: {name: gone}}, status: {phase: Released}}"
  twins: [{old: Released, new: Bound, finds: ["pv-mismatch PersistentVolumeClaim/data warning likely reason=class"]}]
- name: a declared port that the server does not use
  finds: ["service-port-mismatch Service/api critical likely >Pod/web !set-target-port ~3000"]
  objects:
    - "pod name=web is=crashing"
    - "pod name=api is=ready labels=app:_api container=ports:_[{containerPort:_8080}]"
    - "{apiVersion: v1, kind: Service, metadata: {name: api, namespace: shop}, spec: {selector: {app: api}, ports: [{port: 80, targetPort: 8080}]}}"
  logs: {shop/web/main-previous: "curl: (7) Failed to connect to api port 80: Connection refused", shop/api/main: "Listening on http://0.0.0.0:3000"}
  twins: [{old: ":3000", new: ":8080", finds: ["app-error Pod/web critical likely"]}, {old: Listening, new: Metrics listening, finds: ["app-error Pod/web critical likely"]}]
