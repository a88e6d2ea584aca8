version: 1
id: system-log
title: What the cluster's own pods say
kinds: [Pod]
steps:
  - ask: "Does it name a fault in the set-up?"
    minor: true
    probe: log-mentions
    topic: log-system
    cases:
      dns-loop: {cause: coredns-loop}
      no-pod-range: {cause: pod-cidr-missing}
      other-range: {cause: pod-cidr-missing/other}
      range-overlap: {cause: pod-cidr-overlap/log, confidence: likely}
      address-shared: {cause: node-ip-duplicate/log, confidence: likely}
      open-files: {cause: kernel-prerequisite/inotify}
  - {ask: "Does it wait for its operator?", minor: true, probe: operator-down, yes: {follow: true}}

causes:
  coredns-loop:
    title: CoreDNS forwards to itself
    summary: "$name stops on a forwarding loop: its upstream resolver is itself"
    explain: CoreDNS forwards to the servers in the node's resolv.conf. With systemd-resolved that is 127.0.0.53, which inside the pod is CoreDNS again.
    confidence: likely
    next:
      - "On each node, set resolvConf to /run/systemd/resolve/resolv.conf in /var/lib/kubelet/config.yaml, then `systemctl restart kubelet`."
      - "Or forward to a real resolver: `$kubectl edit configmap coredns`. Do not remove the loop plugin: it only detects the fault."
    fixes: [{id: restart, title: "Restart its pods, once the resolver is mended"}]
  coredns-loop/own:
    explain: This CoreDNS forwards to a server that leads back to it. With dnsPolicy Default, its /etc/resolv.conf is the node's, which may name a loopback address.
    confidence: likely
    next: ["In its Corefile, forward to a real resolver. Do not remove the loop plugin: it only detects the fault. Find the file: `$kubectl describe pod $pod`"]

  pod-cidr-missing:
    title: The node has no pod address range
    summary: "$name cannot start: its node has no podCIDR"
    explain: This network plugin takes each node's range from spec.podCIDR, which the controller manager fills in only if it was given a cluster range.
    confidence: likely
    next:
      - "See what the nodes have: `$kubectlAll get nodes -o custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR`"
      - "Start kube-controller-manager with --allocate-node-cidrs=true and a --cluster-cidr equal to the plugin's network (kubeadm: --pod-network-cidr)."
  pod-cidr-missing/other:
    title: The node's pod range does not fit
    summary: "$name cannot start: its node's podCIDR is not within the network's range"
    explain: The cluster gave the node a range, but the plugin was set up for another. Flannel's manifest assumes 10.244.0.0/16.
    confidence: likely
    next:
      - "See what the nodes have: `$kubectlAll get nodes -o custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR`"
      - "Set Network in flannel's net-conf.json to the cluster's range, and restart its pods."

  kernel-prerequisite:
    title: The node's kernel is not prepared
    summary: "$app cannot run on $name: its kernel is not set up[[ for $lack]]"
    explain: Pod networking needs the br_netfilter module, and programs that watch files need enough inotify instances. Both are set on the host.
    confidence: likely
    subject: node
    fold: 2
    next:
      - "For br_netfilter, on $node: `modprobe br_netfilter`, `echo br_netfilter > /etc/modules-load.d/k8s.conf`, `sysctl -w net.bridge.bridge-nf-call-iptables=1`"
  kernel-prerequisite/inotify:
    summary: "$app cannot run on $name: it can watch no more files, most likely for the inotify limit"
    confidence: likely
    next:
      - "On $node: `sysctl -w fs.inotify.max_user_instances=1024 fs.inotify.max_user_watches=1048576`, and keep them in /etc/sysctl.d."
  kernel-prerequisite/sysctl:
    summary: "$app cannot run on $name: its kernel's $lack is below $least"
    explain: This setting belongs to the node's kernel, so no pod can raise it for itself without privileges.
    confidence: likely
    next: ["On $node: `sysctl -w $lack=$least`, and keep it in /etc/sysctl.d."]
