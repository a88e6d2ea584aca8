version: 1
id: mesh
title: A service mesh breaks its probes
kinds: [Pod]
symptoms: ["HTTP probe failed with statuscode: 502", ingress-mode routing is HTTP-only, unauthorized request on route, linkerd-proxy, istio-proxy]
steps:
  - ask: "Is there evidence of how the proxy interferes?"
    probe: mesh-answers-probe
    cases:
      policy: {cause: mesh-breaks-probes/policy}
      mtls: {cause: mesh-breaks-probes/istio}
      rollout: {cause: mesh-breaks-probes/rollout}
    no: {stop: true}
  - {ask: "Is the node at fault?", probe: node-fails-others, yes: {cause: node-problem/shared}, no: {cause: mesh-breaks-probes}}
causes:
  mesh-breaks-probes:
    title: The mesh's proxy breaks its probes
    summary: "Linkerd blocks $name from the API server, so its probes get 502[[; rollout stalled at $rollout]]"
    explain: Before Linkerd 2.12, ingress mode drops outbound traffic that is not plain HTTP. The controller cannot reach the API server on port 443, never opens its health port, and the proxy answers 502. Pods that look well are simply not meshed yet.
    confidence: confirmed
    details: {mesh: $mesh, probe: $probe, container: $container}
    next:
      - "Read the proxy's log: `$kubectl logs $pod -c linkerd-proxy`"
      - "ingress-nginx does not need ingress mode. For good, use linkerd.io/inject: enabled, and nginx.ingress.kubernetes.io/service-upstream on each Ingress."
    fixes: [{id: linkerd-reinject}, {id: linkerd-uninject}]
  mesh-breaks-probes/rollout:
    summary: "$name fails its probes only where it has Linkerd's proxy"
    explain: The replicas without the proxy are ready. The proxy answers 502 while the application does not listen, which it may not if a call of its own is held up.
    confidence: possible
    next:
      - "Read the proxy's log: `$kubectl logs $pod -c linkerd-proxy`"
      - "If the server speaks first, as MySQL does, mark its port opaque or skip it."
    fixes: [{id: linkerd-uninject}, {id: linkerd-reinject}]
  mesh-breaks-probes/policy:
    summary: "Linkerd's policy refuses the kubelet's $probe probe of $name"
    explain: Linkerd lets probes through by itself only until a route is attached to the port's Server. After that the probe's path needs a route and an authorization too.
    confidence: likely
    next:
      - "Add an HTTPRoute for $path, with an AuthorizationPolicy that admits the nodes' network."
      - "See the policy: `$kubectl get servers,httproutes.policy.linkerd.io,authorizationpolicies.policy.linkerd.io`"
    fixes: [{id: linkerd-uninject}]
  mesh-breaks-probes/istio:
    summary: "Istio's mutual TLS resets the kubelet's $probe probe of $name"
    explain: The kubelet has no mesh certificate. Istio gets around that by rewriting probes to its own agent, and that is turned off for this pod.
    confidence: likely
    next:
      - "See whether mutual TLS is strict: `$kubectlAll get peerauthentications -A`"
    fixes:
      - id: istio-rewrite-probes
        title: Have Istio rewrite the probes
        edits: [{path: 'pod.metadata.annotations["sidecar.istio.io/rewriteAppHTTPProbers"]', value: "true"}]
