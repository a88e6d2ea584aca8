version: 1
id: service
title: A Service does not deliver
kinds: [Service]
symptoms: [no endpoints, "503 Service Unavailable", selector, targetPort]
ask: "Does traffic to the Service miss its pods?"
when: {probe: service-broken}
steps:
  - ask: "Is its selector, port or workload at fault?"
    probe: service-broken
    cases:
      selector: {cause: service-selector-mismatch}
      protocol: {cause: service-protocol-mismatch}
      port: {step: port}
      scaled: {step: scaled}
    yes: {follow: true}
  - {yes: {stop: true}}
  - {id: port, ask: "Is the port that it aims at closed?", probe: port-unheard, yes: {cause: service-port-mismatch}, no: {stop: true}}
  - {id: scaled, ask: "Is it the cluster's DNS?", probe: cluster-dns, yes: {cause: dns-down/scaled}}
  - {ask: "Does anything depend on it?", probe: service-needed, yes: {cause: scaled-to-zero}}
causes:
  service-selector-mismatch:
    title: Its selector matches no pod
    summary: "Service $name selects $selector, which no pod has[[; the pods of $meant have $mendedText]]"
    explain: A Service sends traffic to the pods that carry every label in its selector. With none, connections to it are refused.
    subject: object
    severity: critical
    confidence: confirmed
    details: {selector: $selector}
    next: ["Compare it with the pods' labels: `$kubectl get pods --show-labels`"]
    fixes:
      - id: set-selector
        title: Select $mendedText
        edits: [{path: spec.selector, json: $mended}]
      - id: set-selector
        title: Select other pods
        needs: [meant]
        inputs: [{name: selector, type: labels, help: "the labels of the pods that it is meant for; $meant has $mendedText"}]
        edits: [{path: spec.selector, input: selector}]
  service-selector-mismatch/called:
    subject: suspect
    confidence: likely

  service-port-mismatch:
    title: It aims at the wrong port
    summary: "Service $name sends traffic to port $target, which its pods do not serve[[; they serve $served]]"
    explain: The targetPort is where the pods must listen. They count as ready whatever it says, so the Service looks well and refuses connections.
    subject: object
    severity: critical
    confidence: confirmed
    details: {port: $target}
    next: ["See what the pods listen on: `$kubectl exec $backend -- netstat -ltn`"]
    fixes:
      - id: set-target-port
        title: "Aim it at the right port[[, $served]]"
        inputs: [{name: port, default: $served, type: port}]
        edits: [{path: "spec.ports[$index].targetPort", input: port}]

  service-protocol-mismatch:
    title: It forwards the wrong protocol
    summary: "Service $name forwards $protocol, but its pods serve $served on port $target"
    explain: A Service port forwards one protocol. Traffic of the other matches no rule, and times out.
    subject: object
    severity: critical
    confidence: confirmed
    next: ["Compare the Service's ports with the pods': `$kubectl describe service $name`"]
    fixes:
      - id: set-protocol
        title: Forward $served
        edits: [{path: "spec.ports[$index].protocol", value: $served}]

  scaled-to-zero:
    title: It is scaled to zero, and needed
    summary: "$kind $name is scaled to zero, but $dependentKind $dependent depends on it"
    explain: With no replicas its Service has no endpoints, and calls to it are refused.
    subject: suspect
    severity: critical
    confidence: confirmed
    next: ["Find out who scaled it down, and why: `$kubectl events --for $subject`"]
    fixes: &scale-up [{id: scale, title: Scale it up, inputs: [{name: replicas, default: "1"}]}]
  dns-down/scaled:
    title: The cluster's DNS is scaled to zero
    summary: "$name is scaled to zero, so the cluster has no DNS"
    subject: suspect
    confidence: confirmed
    fixes: *scale-up
