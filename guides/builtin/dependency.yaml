version: 1
id: dependency
title: It cannot reach something that it needs
kinds: [Pod]
symptoms: [connection refused, no such host, bad address, ECONNREFUSED, ENOTFOUND, UnknownHostException, could not resolve host]
steps:
  - {ask: "Are its DNS lookups broken?", probe: dns-broken, no: {step: calls}}
  - {ask: "Do its own settings bypass the DNS?", minor: true, probe: fact, name: fault, is: [pod], yes: {cause: pod-dns-misconfigured}}
  - {ask: "Does a policy block its lookups?", minor: true, probe: fact, name: fault, is: [policy], yes: {cause: network-policy-blocks}}
  - {ask: "Is a cause seen in the DNS pods?", probe: dns-broken, yes: {follow: true}}
  - {yes: {cause: dns-down/unseen}}

  - {id: calls, ask: "Does it call something broken?", probe: dependency-broken, yes: {follow: true}, no: {step: deaf}}
  - {ask: "Does a policy block the call?", minor: true, probe: fact, name: fault, is: [policy], yes: {cause: network-policy-blocks}}
  - {ask: "Does that Service lack the port?", minor: true, probe: fact, name: fault, is: [port], yes: {cause: dependency-address-wrong/port}}
  - {ask: "Is that Service there, but down?", probe: fact, name: fault, is: [down], yes: {step: backend}}
  - {ask: "Is there a Service much like it?", probe: fact, name: similar, yes: {cause: dependency-address-wrong}}
  - {ask: "Does a quota bar that Service?", probe: quota-full, is: [services], yes: {cause: quota-exceeded/full}, no: {cause: dependency-address-wrong}}

  - {id: backend, ask: "Is its backend scaled to zero?", probe: dependency-backend, is: [scaled], yes: {cause: scaled-to-zero}}
  - {ask: "Does the Service select nothing?", probe: dependency-backend, is: [absent], yes: {cause: service-selector-mismatch/called}, no: {stop: true}}

  - {id: deaf, ask: "Does the server listen on another port?", minor: true, probe: dependency-deaf, yes: {cause: service-port-mismatch/called}}

causes:
  dependency-address-wrong:
    title: It calls an address that does not exist
    summary: "$name calls $address, but there is no Service $service[[; did you mean $similar?]]"
    explain: A name resolves in the cluster only if a Service has it, and a Service answers only on its own ports. A short name is looked up in the caller's namespace.
    details: {container: $container, reason: $fault, source: $source, address: $address, variable: $variable}
    next:
      - "Compare the address with the Services: `$kubectl get services`"
      - "It comes from the variable $variable[[, in ConfigMap $configMap]]."
    fixes:
      - id: set-env
        title: Set $editable to $mended
        inputs: [{name: value, default: $mended}]
        edits: &address [{path: "container.env[name=$editable].value", input: value}]
      - id: set-env
        title: Set $key in ConfigMap $configMap to $mended
        target: ConfigMap/$configMap
        restart: $workload
        inputs: [{name: value, default: $mended}]
        edits: [{path: 'data["$key"]', input: value}]
      - {id: roll-back, needs: [revision]}
      - id: set-env
        title: Set $editable
        inputs: [{name: value, help: an address that exists}]
        edits: *address
  dependency-address-wrong/port:
    summary: "$name calls $address, a port that Service $service does not have[[; did you mean $similar?]]"
  dependency-address-wrong/harmless:
    summary: "$name is given $address, which leads nowhere[[; did you mean $similar?]]"
    severity: info
    confidence: likely

  service-port-mismatch/called: {subject: suspect}

  pod-dns-misconfigured:
    title: Its DNS settings bypass the cluster
    summary: "$name cannot resolve the cluster's names: $why"
    explain: Only the cluster's DNS knows Services. A pod reaches it with dnsPolicy ClusterFirst, or ClusterFirstWithHostNet if it has hostNetwork.
    details: {container: $container}
    next:
      - "See which resolver it asks: `$kubectl exec $workload -- cat /etc/resolv.conf`"
    fixes:
      - id: set-dns-policy
        title: Use the cluster's DNS (dnsPolicy $policy)
        edits: [{path: pod.dnsPolicy, value: $policy}, {path: pod.dnsConfig, remove: true}]
      - {id: roll-back, needs: [revision]}

  dns-down/unseen:
    summary: "the cluster's DNS does not answer $app"
    subject: suspect
    confidence: likely
    fold: 2
    fixes: []

  network-policy-blocks:
    title: A NetworkPolicy blocks it
    summary: "NetworkPolicy $name keeps $app from $address"
    explain: Once any policy selects a pod, only traffic that some policy allows gets through. That includes DNS, on port 53.
    subject: suspect
    next:
      - "Add a rule that allows just this traffic: `$kubectl describe networkpolicy $name`"
      - "Policies bind only where the network plugin enforces them."

  api-unreachable-from-pods:
    title: Pods cannot reach the API server
    summary: "$name cannot reach the API server at $address"
    explain: Pods call the API through a Service address. A host firewall, missing kube-proxy rules or an egress policy can each drop that traffic.
    confidence: likely
    fold: 2
    next:
      - "On $node, look for a firewall that rejects forwarded traffic: `systemctl status firewalld`, `iptables -S FORWARD`"
      - "Check that the Service has rules there: `iptables-save -t nat | grep default/kubernetes`"
