version: 1
id: ingress
title: An Ingress does not deliver
kinds: [Ingress]
symptoms: [default backend - 404, "502 Bad Gateway", ingressClassName]
ask: "Is something wrong with the Ingress's routes?"
when: {probe: ingress-broken}
steps:
  - ask: "Is its class, Service or port at fault?"
    probe: ingress-broken
    cases:
      class: {cause: ingress-class-missing}
      port: {cause: ingress-backend-missing/port}
      service: {step: missing}
      empty: {follow: true}
  - {yes: {stop: true}}
  - {id: missing, ask: "Is there a Service with a similar name?", probe: has-near-match, yes: {cause: ingress-backend-missing}}
  - {ask: "Does a quota keep that Service from being created?", probe: quota-full, is: [services], yes: {cause: quota-exceeded/full}, no: {cause: ingress-backend-missing}}
causes:
  ingress-backend-missing:
    title: Its backend does not exist
    summary: "Ingress $name routes to Service $missing, which does not exist[[; did you mean $similar?]]"
    explain: An Ingress names a Service in its own namespace, and one of that Service's ports. Without them the controller answers 503.
    subject: object
    severity: critical
    confidence: confirmed
    details: {backend: $missing}
    next: ["Compare it with the Services: `$kubectl get services`"]
    fixes:
      - id: set-backend
        title: "Route to another Service[[, $meant]]"
        inputs: [{name: service, default: $meant, help: "the Service that it is meant for[[; there is $similar]]"}]
        edits: [{path: $paths, input: service}]
  ingress-backend-missing/port:
    title: Its backend has no such port
    summary: "Ingress $name routes to port $missing, which Service $service does not have"
    confidence: confirmed
    details: {backend: $service, port: $missing}
    fixes:
      - id: set-backend
        title: Route to port $similar
        edits: [{path: $paths, json: $mended}]

  ingress-class-missing:
    title: No controller has its class
    summary: "no controller takes Ingress $name: its class[[ $missing]] does not exist[[; there is $similar]]"
    explain: A controller serves only the Ingresses of its own class, and those with none if its class is the default.
    subject: object
    confidence: likely
    details: {class: $missing}
    next: ["See the classes, and install a controller if there is none: `$kubectlAll get ingressclass`"]
    fixes:
      - id: set-class
        title: Use class $similar
        inputs: [{name: class, default: $similar}]
        edits: [{path: spec.ingressClassName, input: class}]
