version: 1
id: route
title: A route does not deliver
kinds: [(custom)]
symptoms: [HTTPRoute, Gateway API, NotAllowedByListeners, NoMatchingListenerHostname, NoMatchingParent, BackendNotFound, RefNotPermitted]
ask: "Is something wrong with the route?"
when: {probe: route-broken}
steps:
  - ask: "Is its Gateway or a backend at fault?"
    probe: route-broken
    cases:
      parent: {cause: route-not-accepted/parent}
      listener: {cause: route-not-accepted/listener}
      namespace: {cause: route-not-accepted/namespace}
      hostname: {cause: route-not-accepted/hostname}
      service: {cause: route-not-accepted/service}
      port: {cause: route-not-accepted/port}
      grant: {cause: route-not-accepted/grant}
      refused: {cause: route-not-accepted}
    yes: {follow: true}
  - {ask: "Does the Gateway refuse it for another reason?", minor: true, probe: resource-overdue, yes: {cause: route-not-accepted, confidence: likely}}

causes:
  route-not-accepted:
    title: A route is not accepted
    summary: "$failing is not accepted: $said"
    explain: A route carries traffic only once a listener of its Gateway has accepted it and its backends are resolved. Until then its hosts answer 404, or 500 for a backend.
    subject: object
    severity: critical
    confidence: confirmed
    details: {reason: $reason, gateway: $gateway, backend: $service}
    next: [&describe "Read what each parent says: `$kubectl describe $objectResource $object`"]
  route-not-accepted/parent:
    summary: "$failing names Gateway $missing, which is not in $gatewayNamespace[[; did you mean $similar?]]"
    confidence: confirmed
    next: ["A parent is looked for in the route's own namespace, unless it names another: `$kubectlAll get gateways -A`"]
    fixes:
      - id: set-parent
        title: "Attach it to another Gateway[[, $meant]]"
        inputs: [{name: gateway, default: $meant, help: "one in $gatewayNamespace"}]
        edits: [{path: $paths, input: gateway}]
  route-not-accepted/listener:
    summary: "$failing names listener $missing, which Gateway $gateway does not have[[; there is $similar]]"
    confidence: confirmed
    fixes:
      - id: set-parent
        title: "Attach it to another listener[[, $meant]]"
        inputs: [{name: listener, default: $meant, help: "a listener of $gateway"}]
        edits: [{path: $paths, input: listener}]
  route-not-accepted/namespace:
    summary: "Gateway $gateway refuses $failing from $namespace[[: its allowedRoutes admit $admits]] ($reason)"
    confidence: confirmed
    next:
      - "Ask whoever owns the Gateway to admit $namespace in the listener's allowedRoutes: `$kubectlAll -n $gatewayNamespace edit gateway.gateway.networking.k8s.io $gateway`"
      - "If it admits namespaces by a label, see whether this one has it: `$kubectlAll get namespace $namespace --show-labels`"
  route-not-accepted/hostname:
    summary: "no listener of Gateway $gateway serves the hosts of $failing[[; they are for $admits]]"
    confidence: confirmed
    next: ["Correct the route's hostnames, or add a listener. A wildcard such as *.example.org does not cover example.org itself.", *describe]
  route-not-accepted/service:
    summary: "$failing routes to Service $missing, which does not exist[[; did you mean $similar?]]"
    confidence: confirmed
    next: ["Compare it with the Services: `$kubectlAll -n $serviceNamespace get services`"]
    fixes:
      - id: set-backend
        title: "Route to another Service[[, $meant]]"
        inputs: [{name: service, default: $meant, help: "the Service that it is meant for[[; there is $similar]]"}]
        edits: [{path: $paths, input: service}]
  route-not-accepted/port:
    summary: "$failing routes to port $missing, which Service $service does not have"
    confidence: confirmed
    next: ["A backend names the Service's port, and not its pods': `$kubectlAll -n $serviceNamespace get service $service`"]
    fixes:
      - id: set-backend
        title: "Route to another port[[, $similar]]"
        inputs: [{name: port, default: $similar, type: port}]
        edits: [{path: $paths, input: port}]
  route-not-accepted/grant:
    summary: "$failing may not use Service $service: no ReferenceGrant in $serviceNamespace allows it"
    confidence: confirmed
    next:
      - "Ask whoever owns $serviceNamespace for a ReferenceGrant there, from kind $kind in $namespace to Service $service: `$kubectlAll -n $serviceNamespace get referencegrants`"
