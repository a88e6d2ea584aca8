version: 1
id: dependency
title: It cannot reach something that it needs
kinds: [Pod]
symptoms: [connection refused, no such host, bad address, ECONNREFUSED, ENOTFOUND, UnknownHostException, could not resolve host]
steps:
  - ask: "Are its DNS lookups broken?"
    probe: dns-broken
    cases: {pod: {cause: pod-dns-misconfigured}, policy: {cause: network-policy-blocks}, server: {follow: true}}
    no: {step: calls}
  - ask: "Has the DNS only just come up?"
    probe: dependency-awaited
    cases: &waiting {back: {cause: waiting-for-dependency}, starting: {cause: waiting-for-dependency/starting}}
    no: {cause: dns-down/unseen}

  - id: calls
    ask: "Does it call something broken?"
    probe: dependency-broken
    cases:
      misspelt: {cause: dependency-address-wrong}
      name: {step: quota}
      port: {cause: dependency-address-wrong/port}
      policy: {cause: network-policy-blocks}
      unproven: {cause: dependency-address-wrong/harmless, also: true}
      down: {follow: true}
    no: {step: awaited}
  - {id: backend, ask: "Is its backend scaled to zero?", probe: dependency-backend, is: [scaled], yes: {cause: scaled-to-zero}}
  - {ask: "Does the Service's selector miss every pod?", probe: dependency-backend, is: [absent], yes: {cause: service-selector-mismatch/called}}
  - {id: awaited, ask: "Has what it calls only just come up?", minor: true, probe: dependency-awaited, cases: *waiting}
  - id: deaf
    ask: "Does the server listen on another port?"
    minor: true
    probe: dependency-deaf
    yes: {cause: service-port-mismatch/called}
    no: {stop: true}

  - id: quota
    ask: "Does a quota keep that Service from being created?"
    optional: true
    probe: quota-full
    is: [services]
    yes: {cause: quota-exceeded/full, confidence: likely}
    no: {cause: dependency-address-wrong}

causes:
  dependency-address-wrong:
    title: It calls an address that is wrong
    summary: "$name calls $address, but there is no Service $service[[; did you mean $similar?]]"
    explain: A name resolves in the cluster only if a Service has it, and a Service answers only on its own ports. A short name is looked up in the caller's namespace.
    confidence: confirmed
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
    title: It calls the wrong port
    summary: "$name calls $address, a port that Service $service does not have[[; did you mean $similar?]]"
    confidence: confirmed
  dependency-address-wrong/harmless:
    title: It is given an address of nothing
    summary: "$name is given $address, which leads nowhere[[; did you mean $similar?]]"
    severity: info
    confidence: likely

  service-port-mismatch/called: {subject: suspect, confidence: likely}

  waiting-for-dependency:
    title: It waits for something it needs
    summary: "$name failed while $awaited was not ready; that is over, and it will try again"
    explain: A program that cannot reach what it needs often just exits. The kubelet starts it again after a back-off that grows to five minutes.
    severity: info
    confidence: likely
    details: {container: $container, awaited: $awaited}
    next: ["Nothing, unless its next run fails too: `$kubectl get pod $pod --watch`"]
    fixes: [{id: recreate-pod, title: Recreate the pod to skip its back-off, needs: [backingOff]}]
  waiting-for-dependency/starting:
    summary: "$name waits for $awaited, which is still starting"
    confidence: likely
    fixes: []

  pod-dns-misconfigured:
    title: Its DNS settings bypass the cluster
    summary: "$name cannot resolve the cluster's names: $why"
    explain: Only the cluster's DNS knows Services. A pod reaches it with dnsPolicy ClusterFirst, or ClusterFirstWithHostNet if it has hostNetwork.
    confidence: confirmed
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
    title: A NetworkPolicy blocks a caller
    summary: "NetworkPolicy $name keeps $app from $address"
    explain: Once any policy selects a pod, only traffic that some policy allows gets through. That includes DNS, on port 53.
    confidence: likely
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
