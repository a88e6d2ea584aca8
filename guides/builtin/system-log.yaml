version: 1
id: system-log
title: What the cluster's own pods say
kinds: [Pod]
steps:
  - {ask: "Does CoreDNS forward to itself?", minor: true, probe: log-ends, pattern: 'plugin/loop|Loop \(.*\) detected', yes: {cause: coredns-loop}}
  - {ask: "Has its node no pod range?", minor: true, probe: log-ends, pattern: '(?i)pod cidr not assigned|required IPv4 PodCIDR not available|subnet .* doesn.t contain .*PodCIDR', yes: {cause: pod-cidr-missing}}
  - {ask: "Does the pod range overlap a route?", minor: true, probe: log-ends, pattern: '(?i)overlaps with existing route', yes: {cause: pod-cidr-overlap/log}}
  - {ask: "Do two nodes share an address?", minor: true, probe: log-ends, pattern: 'is already using the IPv4 address (?P<address>[\d.]*\d)', yes: {cause: node-ip-duplicate/log}}
  - {ask: "Has it run out of file watches?", minor: true, probe: log-ends, pattern: '(?i)too many open files', yes: {cause: kernel-prerequisite/inotify}}
  - {ask: "Does it wait for its operator?", minor: true, probe: operator-down, yes: {follow: true}}

causes:
  coredns-loop:
    title: CoreDNS forwards to itself
    summary: "$name stops on a forwarding loop: its upstream resolver is itself"
    explain: CoreDNS forwards to the servers in the node's resolv.conf. With systemd-resolved that is 127.0.0.53, which inside the pod is CoreDNS again.
    next:
      - "On each node, set resolvConf to /run/systemd/resolve/resolv.conf in /var/lib/kubelet/config.yaml, then `systemctl restart kubelet`."
      - "Or forward to a real resolver: `$kubectl edit configmap coredns`. Do not remove the loop plugin: it only detects the fault."
    fixes: [{id: restart, title: "Restart its pods, once the resolver is mended"}]

  pod-cidr-missing:
    title: The node has no pod address range
    summary: "$name cannot start: its node has no podCIDR, or none within the network's range"
    explain: This network plugin takes each node's range from spec.podCIDR, which the controller manager fills in only if it was given a cluster range.
    next:
      - "See what the nodes have: `$kubectlAll get nodes -o custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR`"
      - "Start kube-controller-manager with --allocate-node-cidrs=true and a --cluster-cidr equal to the plugin's network (kubeadm: --pod-network-cidr)."

  kernel-prerequisite:
    title: The node's kernel is not prepared
    summary: "$app cannot run on $name: its kernel is not set up[[ for $lack]]"
    explain: Pod networking needs the br_netfilter module, and programs that watch files need enough inotify instances. Both are set on the host.
    subject: node
    fold: 2
    next:
      - "For br_netfilter, on $node: `modprobe br_netfilter`, `echo br_netfilter > /etc/modules-load.d/k8s.conf`, `sysctl -w net.bridge.bridge-nf-call-iptables=1`"
      - "For file watches, on $node: `sysctl -w fs.inotify.max_user_instances=1024 fs.inotify.max_user_watches=1048576`, and keep them in /etc/sysctl.d."
  kernel-prerequisite/inotify:
    summary: "$app cannot run on $name: too many open files, most likely the inotify limit"
    confidence: likely
    next:
      - "On $node: `sysctl -w fs.inotify.max_user_instances=1024 fs.inotify.max_user_watches=1048576`, and keep them in /etc/sysctl.d."
