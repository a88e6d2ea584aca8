version: 1
id: serving
title: A pod is ready, but failing
kinds: [(examined)]
symptoms: ["500 Internal Server Error", "502 Bad Gateway", "503 Service Unavailable", "504 Gateway Timeout", high error rate, CPUThrottlingHigh]
ask: "Is the pod ready, but failing?"
when: {probe: pod-serves-badly}
steps:
  - {ask: "Is its node down?", minor: true, optional: true, probe: node-down, yes: {follow: true}}
  - {ask: "Does it listen only on localhost?", probe: serves-on-loopback, yes: {cause: listens-on-loopback}}
  - {ask: "Does it listen on another port?", minor: true, probe: serves-elsewhere, yes: {cause: service-port-mismatch/refused}}
  - ask: "Are calls lost on their way to it?"
    minor: true
    probe: way-in-broken
    cases: {policy: {cause: network-policy-blocks/tested}, nodes: {cause: node-network-broken}}
  - {ask: "Does its node lack the rules for a Service?", minor: true, probe: service-rules-broken, yes: {cause: kube-proxy-down/rules}}
  - {ask: "Does it complain of a refusal?", hidden: true, optional: true, probe: log-says, topic: log-refusal, yes: {guide: last-words}}
  - {ask: "Does it complain of a call?", hidden: true, probe: call-fails, yes: {guide: dependency}}
  - {ask: "Does its CPU limit hold it back?", probe: cpu-throttled, yes: {cause: cpu-throttled}}
  - {ask: "Is one of its volumes full?", minor: true, probe: volume-measured-full, yes: {cause: volume-full/measured}}
  - {ask: "Does a live call from it fail?", minor: true, probe: live-call-fails, yes: {cause: serving-errors/unreachable}}
  - ask: "Do its requests or its work fail?"
    hidden: true
    probe: serving-fails
    cases: {suspicion: {stop: true}, route: {cause: serving-errors/route}}
  - {ask: "Is it the cluster's DNS, without an upstream?", minor: true, probe: dns-upstream-silent, yes: {cause: dns-down/upstream}}
  - {ask: "Does it repeat an error?", hidden: true, probe: fact, name: complaint, no: {step: calls}}
  - {yes: {guide: last-words}}
  - {yes: {guide: program-log}}
  - {id: calls, ask: "Does it call something that is down?", probe: dependency-down, yes: {follow: true}}
  - {ask: "Does what it calls fail too?", probe: dependency-erring, yes: {follow: true}}
  - {ask: "Did it begin with an edit of its settings?", probe: config-changed, yes: {cause: config-changed}}
  - ask: "Is the error the program's own?"
    hidden: true
    probe: serving-fails
    cases: {lines: {cause: serving-errors/lines}}
    yes: {cause: serving-errors}

causes:
  serving-errors:
    title: It is ready, but its requests fail
    fallback: true
    summary: "$name is ready, but $tally[[: $line]]"
    explain: Its probes pass, so Kubernetes sends it traffic and sees nothing wrong. The line that it repeats and the latest change are the best leads.
    confidence: likely
    details: {container: $container, status: $status, line: $line}
    next:
      - $remedy
      - &log "Read its log: `$kubectl logs $pod -c $container --tail=100`"
      - "Revision $revision ran before it, and $changed has changed since."
      - "Test the way to it live: `podmend trace $workload -n $namespace --active`"
    fixes: [{id: roll-back, needs: [revision]}]
  serving-errors/lines:
    title: It is ready, but logs mostly errors
    confidence: likely
    severity: warning
  serving-errors/route:
    title: It is ready, but one path fails
    confidence: likely
    severity: info
    details: {container: $container, status: $status, route: $route, line: $line}
  serving-errors/unreachable:
    title: It cannot reach what it calls
    summary: "$name cannot reach $address: $outcome"
    explain: A test from inside its pod did not get through to an address in its settings, and nothing in the cluster is seen to cause that.
    confidence: likely
    details: {container: $container, address: $address}
    next: ["Check that $address is the right address, and that no firewall stands between it and node $node.", *log]

  listens-on-loopback:
    title: It listens only on localhost
    summary: "$name listens on port $port only at localhost, where Service $service cannot reach it"
    explain: A Service sends traffic to the pod's own address. A server that binds 127.0.0.1 answers only from inside the pod, and with no probe on that port the pod still counts as ready.
    confidence: confirmed
    severity: critical
    details: {container: $container, port: $port}
    next:
      - "Have it bind 0.0.0.0 in place of 127.0.0.1. See what it binds now: `$kubectl exec $pod -c $container -- netstat -ltn`"
      - "Give it a readiness probe on port $port, so that the next such release never gets traffic."
    fixes:
      - id: set-env
        title: Set $bindVariable to 0.0.0.0
        edits: [{path: "container.env[name=$bindVariable].value", value: 0.0.0.0}]
      - {id: roll-back, needs: [revision]}

  cpu-throttled:
    title: Its CPU limit holds it back
    summary: "$name is throttled at its CPU limit of $cpuLimit, $throttling"
    explain: The kernel stops a container for the rest of each 100 ms period once it has used its share, even on an idle node. Requests and probes then wait.
    confidence: confirmed
    details: {container: $container, limit: $cpuLimit}
    next:
      - "If it is throttled at a higher limit too, look for a busy loop, or add replicas: `$kubectl top pod $pod --containers`"
    fixes:
      - id: set-resources
        title: Raise the CPU limit to $cpuHigher
        inputs: [{name: cpu, default: $cpuHigher, type: quantity, help: the new CPU limit}]
        edits: [{path: container.resources.limits.cpu, input: cpu, direction: up}]

  node-network-broken:
    title: Other nodes cannot reach its pods
    summary: "calls from $from do not get through to the pods on $name"
    explain: The pod answers on its own node, and both nodes are Ready, since a kubelet needs only the API server. A firewall, a missing route or the network plugin's tunnel drops what pods send from one to the other.
    subject: node
    severity: critical
    confidence: confirmed
    details: {from: $from, address: $address}
    next:
      - "On $from, see the route to the pod: `ip route get $podIP`. On both nodes, look for rules that drop it: `iptables -S FORWARD`"
      - "Between the nodes, allow the network plugin's own traffic: UDP 8472 or 4789 for VXLAN, IP protocol 4 for IP in IP, TCP 179 for BGP."
      - "See the network plugin's pods on both nodes: `$kubectlAll get pods -A -o wide --field-selector spec.nodeName=$node`"

  volume-full/measured:
    summary: "claim $name[[ ($size)]] of $app is full"
    severity: critical
    confidence: confirmed
  service-port-mismatch/refused: {subject: suspect, confidence: confirmed}
  network-policy-blocks/tested:
    summary: "NetworkPolicy $name keeps $caller from $app at $address"
    severity: critical
    confidence: confirmed
  kube-proxy-down/rules:
    title: Calls to a Service get lost on it
    summary: "calls from $name to the Service at $address get lost, though its pods answer"
    confidence: likely
    next: ["See that kube-proxy runs there, and read its log: `$kubectlAll -n kube-system get pods -l k8s-app=kube-proxy -o wide`"]
  dns-down/upstream:
    title: The DNS cannot reach its upstream
    summary: "the cluster's DNS gets no answer from its upstream $upstream, so names outside the cluster fail"
    explain: CoreDNS answers for Services itself, and forwards every other name to the resolvers in its Corefile or in the node's resolv.conf.
    confidence: likely
    details: {upstream: $upstream}
    next:
      - "See where it forwards to: `$kubectlAll -n kube-system get configmap coredns -o yaml`"
      - "On $node, check that this resolver is the right one, and that no firewall keeps pods from its port 53."
