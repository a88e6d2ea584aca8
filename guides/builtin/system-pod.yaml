version: 1
id: system-pod
title: A part of the cluster is failing
kinds: [Pod]
steps:
  - {ask: "Does its log say why?", optional: true, probe: log-explains}
  - ask: "Has a certificate expired?"
    optional: true
    probe: log-mentions
    topic: log-certificate
    cases: {not-yet-valid: {cause: certificate-expired/early}, expired: {cause: certificate-expired/past}}
    yes: {cause: certificate-expired}
  - ask: "Has the API server only just come up?"
    minor: true
    optional: true
    probe: dependency-awaited
    cases: {back: {cause: waiting-for-dependency}, starting: {cause: waiting-for-dependency/starting}}
  - {ask: "Is it kube-proxy?", probe: component-failing, cases: {control-plane: {cause: control-plane-down}}}
  - ask: "Has it run out of file watches?"
    optional: true
    probe: log-says
    topic: log-system
    cases: {open-files: {cause: kernel-prerequisite/inotify}}
  - ask: "Does the kernel lack something?"
    optional: true
    probe: log-says
    topic: log-node
    cases: {bridge: {cause: kernel-prerequisite}, inotify: {cause: kernel-prerequisite/inotify}}
  - {yes: {cause: kube-proxy-down}}

causes:
  kube-proxy-down:
    title: kube-proxy is down
    summary: "kube-proxy is not working on $name[[: $line]]"
    explain: kube-proxy turns Services into forwarding rules on each node. Without it old rules linger, and new Services and pods are out of reach from there.
    confidence: confirmed
    subject: node
    fold: 3
    next:
      - "Read its log: `$kubectlAll -n kube-system logs $pod`"
      - "See where it runs: `$kubectlAll -n kube-system get pods -l k8s-app=kube-proxy -o wide`"

  dns-down:
    title: The cluster's DNS is down
    summary: "the cluster's DNS does not answer[[: $line]]"
    explain: Pods find Services by name through CoreDNS. While it has no ready pod, or cannot be reached, every lookup fails.
    confidence: confirmed
    severity: critical
    next:
      - "See its pods: `$kubectlAll -n kube-system get pods -l k8s-app=kube-dns -o wide`"
      - "Check its Corefile: `$kubectlAll -n kube-system get configmap coredns -o yaml`"
    fixes: [{id: roll-back, needs: [revision]}]

  control-plane-down:
    title: Part of the control plane is down
    summary: "$name is failing[[: $line]]"
    explain: Without the controller manager nothing is created, replaced or cleaned up. Without etcd or the API server nothing changes at all.
    confidence: confirmed
    severity: critical
    next:
      - "On the control-plane node: `crictl ps -a`, then `crictl logs` with the container's id."
      - "Look for a recent edit in /etc/kubernetes/manifests, a full disk, or expired certificates: `kubeadm certs check-expiration`"
