version: 1
id: autoscaler
title: An autoscaler has no metrics
kinds: [HorizontalPodAutoscaler]
symptoms: ["<unknown>", FailedGetResourceMetric, missing request for cpu, Metrics API not available, "doesn't contain any IP SANs"]
ask: "Is the autoscaler without metrics?"
when: {probe: autoscaler-blind}
steps:
  - {ask: "Is its owner, a custom resource, unwell?", minor: true, probe: owner-ailing, yes: {follow: true}}
  - {ask: "Is its target missing?", probe: scale-target-missing, yes: {cause: hpa-target-missing}}
  - {ask: "Does a container lack a request?", probe: request-missing, yes: {cause: hpa-no-metrics/request}}
  - {ask: "Is the metrics API down?", optional: true, probe: metrics-api-down, yes: {follow: true}}
  - {ask: "Is a kubelet's certificate refused?", optional: true, probe: kubelet-certificate-rejected, yes: {cause: kubelet-certificate-rejected}}
  - {ask: "Are all the pods of its target unready?", probe: target-idle, yes: {follow: true}}
  - {yes: {cause: hpa-no-metrics}}
causes:
  hpa-no-metrics:
    title: An autoscaler has no metrics
    summary: "autoscaler $name gets no metrics[[: nothing serves $unserved]], so it does not scale"
    explain: An autoscaler reads use from a metrics API, and measures utilisation against every container's request. Lacking either, it leaves the scale as it is.
    subject: object
    severity: warning
    confidence: likely
    next:
      - "Check that metrics arrive, and install metrics-server if not: `$kubectl top pods`"
  hpa-no-metrics/request:
    title: It lacks a request to autoscale by
    summary: "autoscaler $name cannot compute utilisation: container $container requests no $resource"
    confidence: confirmed
    details: {container: $container, resource: $resource}
    next:
      - "Every container needs the request, injected ones too. For Linkerd's, set config.linkerd.io/proxy-cpu-request; or scale on one container with a ContainerResource metric."
    fixes:
      - id: set-resources
        title: Give $container a $resource request
        target: $target
        inputs: [{name: $resource, default: $modest, type: quantity}]
        edits: [{path: container.resources.requests.$resource, input: $resource}]

  hpa-target-missing:
    title: An autoscaler's target is missing
    summary: "autoscaler $name cannot find $target"
    explain: Its scaleTargetRef names no workload that can be scaled, so it does nothing.
    subject: object
    severity: warning
    confidence: confirmed
    next: ["Correct the reference, or delete the autoscaler: `$kubectl edit hpa $name`"]

  kubelet-certificate-rejected:
    title: It distrusts the kubelets' TLS
    summary: "metrics-server refuses the kubelets' serving certificates, so there are no metrics"
    explain: By default a kubelet signs its own serving certificate, without its address in it. metrics-server verifies it against the cluster's CA.
    subject: suspect
    confidence: likely
    next:
      - "Set serverTLSBootstrap: true in each kubelet's configuration and restart it, then approve the requests: `$kubectlAll get csr`"
      - "In a lab only, start metrics-server with --kubelet-insecure-tls."
