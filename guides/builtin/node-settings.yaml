version: 1
id: node-settings
title: A node is set up wrongly
kinds: [Node]
ask: "Is the node set up wrongly?"
when: {probe: node-misconfigured}
steps:
  - {ask: "Does another node have its address?", probe: node-address-shared, yes: {cause: node-ip-duplicate, also: true}}
  - {ask: "Does its pod range cover a node?", probe: pod-range-covers-nodes, yes: {cause: pod-cidr-overlap, also: true}}
  - {ask: "Does it lack kube-proxy?", probe: kube-proxy-absent, yes: {cause: kube-proxy-down, also: true}}
  - {ask: "Is its kubelet's version too far from the control plane's?", probe: version-skewed, yes: {cause: version-skew, also: true}}

causes:
  node-ip-duplicate:
    title: Nodes share an address
    summary: "$holders all have the InternalIP $address"
    explain: Each kubelet reports the address of its default route. On virtual machines that is often a NAT interface, the same on all, so logs, exec and pod traffic go astray.
    subject: node
    confidence: confirmed
    fold: 2
    details: {address: $address}
    next: ["On each node, give the kubelet its own address with --node-ip (KUBELET_EXTRA_ARGS), then `systemctl restart kubelet`"]
  node-ip-duplicate/log:
    summary: "$app on $name finds its address $address in use by another node"
    confidence: likely

  version-skew:
    title: The kubelet's version is unsupported
    summary: "$name runs kubelet $kubelet against a control plane of $server"
    explain: A kubelet may be up to three minor versions older than the API server (two before 1.25), and never newer.
    subject: node
    confidence: confirmed
    fold: 2
    next: ["Upgrade the control plane first, then the nodes, one minor version at a time: `$kubectlAll version`"]
