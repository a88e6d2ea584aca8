version: 1
id: host-connection
title: The API server cannot be used
kinds: [(host)]
ask: "Does the connection to the API server fail?"
when: {probe: connection-fails}
symptoms: [The connection to the server was refused, did you specify the right host or port, "localhost:8080", Unable to connect to the server,
  You must be logged in to the server, certificate signed by unknown authority]
steps:
  - {ask: "Is this machine a node?", minor: true, probe: on-node, yes: {guide: host-kubeconfig}}
  - {ask: "Is the server this node's own?", minor: true, probe: connection-own, cases: {dates: {step: dates}}, no: {step: hop}}
  - {ask: "Does its static pod, or etcd's, fail?", probe: connection-own, yes: {follow: true}}
  - {yes: {guide: host-etcd}}
  - {yes: {guide: host-runtime}}
  - {yes: {guide: host-kubelet}}
  - ask: "Is that static pod still waiting to be started?"
    probe: server-not-started
    cases: {no-manifest: {cause: static-pod-invalid/absent}, starting: {cause: api-endpoint-unreachable/starting}}
    no: {step: hop}
  - {id: dates, yes: {guide: host-certificates}}
  - id: hop
    ask: "Where does the connection end?"
    probe: connection-fails
    cases:
      no-kubeconfig: {cause: kubeconfig-wrong/none}
      bad-kubeconfig: {cause: kubeconfig-wrong/unusable}
      proxy: {cause: api-endpoint-unreachable/proxy}
      unresolved: {cause: api-endpoint-unreachable/unresolved}
      refused: {cause: api-endpoint-unreachable}
      unreachable: {cause: api-endpoint-unreachable/no-route}
      silent: {cause: api-endpoint-unreachable/silent}
      foreign: {cause: kubeconfig-wrong/foreign}
      authority: {cause: kubeconfig-wrong/authority}
      name: {cause: api-endpoint-unreachable/name}
      expired: {cause: certificate-expired/served}
      clock: {cause: clock-skew/connection}
      client-expired: {cause: certificate-expired/client}
      rejected: {cause: kubeconfig-wrong/rejected}
      not-ready: {cause: api-endpoint-unreachable/not-ready}

causes:
  api-endpoint-unreachable:
    title: The API server cannot be reached
    summary: "nothing listens at $serverAddress: the connection is refused"
    explain: The machine at that address is up, but no API server listens on the port. Either it is down, or the kubeconfig has the wrong address or port.
    subject: node
    severity: critical
    confidence: confirmed
    details: {file: $kubeconfigInUse, server: $serverAddress}
    next:
      - "Check that $serverAddress is the server that you mean: `kubectl config view --minify`"
      - &there "On the control-plane node itself, find out why: `sudo podmend host`"
  api-endpoint-unreachable/no-route:
    summary: $trouble
    explain: Packets do not arrive. The machine is off or has another address now, or a firewall or a missing VPN is in the way.
    next:
      - "See which way packets go, and whether a VPN is up: `ip route`"
      - "Check that the machine is on, that it still has that address, and that its firewall lets the port through."
  api-endpoint-unreachable/silent:
    summary: "$serverAddress takes the connection, but does not answer: $trouble"
    explain: A load balancer with no server behind it does that, and so does an API server that is overloaded or waits for etcd.
    next: ["If a load balancer has that address, look at the health of its backends.", *there]
  api-endpoint-unreachable/not-ready:
    title: The API server is not ready
    summary: "the API server at $serverAddress is not ready[[: it fails $failedChecks]]"
    explain: The API server runs, and says itself which of its checks fail. Those of a start pass within a minute.
    next:
      - "It cannot use $etcdCheck. Look at etcd's members and their disks first."
      - "Read all its checks: `kubectl get --raw '/readyz?verbose'`"
      - *there
  api-endpoint-unreachable/starting:
    title: The API server is starting
    summary: "the API server on $name is starting, and does not serve yet"
    explain: The kubelet reads its manifests every 20 seconds, stops the old pod, and then starts the new one.
    severity: warning
    details: {file: $nodeFile, state: starting}
    next: ["Wait a minute: `sudo podmend host --wait 2m`"]
  api-endpoint-unreachable/proxy:
    summary: $trouble
    explain: kubectl sends its requests through the proxy in HTTPS_PROXY unless NO_PROXY covers the server. A company's proxy seldom reaches a cluster's own addresses.
    next: ["To go there directly: `export NO_PROXY=\"$$NO_PROXY\",$serverHost`", "If the kubeconfig has a proxy-url, check that proxy or tunnel."]
  api-endpoint-unreachable/unresolved:
    summary: $trouble
    explain: A cluster that was set up with an endpoint alias needs that name on every machine that calls it, in DNS or in /etc/hosts.
    details: {file: /etc/hosts, server: $serverAddress}
    next:
      - "See how it resolves: `getent hosts $serverHost`"
      - "If it is an alias, add a line to /etc/hosts with the control plane's address and $serverHost. If it is a cloud's name, the cluster may be gone."
  api-endpoint-unreachable/name:
    summary: $trouble
    explain: A client accepts a certificate only for the name or address that it called.
    next:
      - "Call the server by one of those names, or give one as tls-server-name in the kubeconfig."
      - "To add $serverHost to a kubeadm cluster's certificate, run this on its control-plane node for the steps: `sudo podmend host`"

  kubeconfig-wrong/none:
    title: There is no kubeconfig
    summary: "there is no kubeconfig, so kubectl tries localhost:8080"
    explain: kubectl looks in KUBECONFIG, or else in ~/.kube/config. Under sudo, that is root's home and not yours.
    details: {}
    next:
      - "On a kubeadm control-plane node: `mkdir -p ~/.kube && sudo install -m 600 -o \"$$USER\" /etc/kubernetes/admin.conf ~/.kube/config`"
      - "On K3s the file is /etc/rancher/k3s/k3s.yaml, and on RKE2 /etc/rancher/rke2/rke2.yaml. Elsewhere, ask the cluster's owner or your cloud's tool for one."
  kubeconfig-wrong/unusable: &unusable
    summary: $trouble
    details: {file: $kubeconfigInUse}
    next: ["See what kubectl makes of it: `kubectl config get-contexts`"]
  kubeconfig-wrong/foreign:
    <<: *unusable
    summary: "$serverAddress is no API server: $trouble"
    next: ["Check the server's address, port and https:// in the kubeconfig: `kubectl config view --minify`"]
  kubeconfig-wrong/authority:
    <<: *unusable
    summary: "the kubeconfig does not trust the server at $serverAddress"
    confidence: likely
    next:
      - &fresh "Get a fresh kubeconfig. With kubeadm, that is a copy of /etc/kubernetes/admin.conf from the control-plane node."
      - "If the cluster was not set up anew, another server now has that address. Do not switch verification off."
  kubeconfig-wrong/rejected:
    title: Your credentials are refused
    <<: *unusable
    summary: "the server at $serverAddress does not accept your credentials: $trouble"
    explain: The server is up. The token has expired or was withdrawn, or the certificate is from another cluster.
    next: ["Log in again, if your credentials come from a login.", *fresh]

  certificate-expired/served:
    summary: $trouble
    confidence: confirmed
    subject: node
    severity: critical
    details: {file: $kubeconfigInUse, server: $serverAddress}
    next:
      - "On the control-plane node, get the steps to renew it: `sudo podmend host`"
      - "If it has been renewed there, the API server has not been restarted since."
  certificate-expired/client:
    summary: $trouble
    confidence: confirmed
    subject: node
    severity: critical
    details: {file: $kubeconfigInUse}
    next: [*fresh, "If that has expired too, get the steps to renew it there: `sudo podmend host`"]
  clock-skew/connection:
    summary: $trouble
    details: {file: $kubeconfigInUse}
