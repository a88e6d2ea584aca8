# Kinds that are settings for a program, which writes no status to them although they may have room for one.
- {group: networking.istio.io, mute: true, source: &names the names of its CRDs}
- {group: security.istio.io, mute: true, source: *names}
- {group: telemetry.istio.io, mute: true, source: *names}
- {group: monitoring.coreos.com, kinds: [ServiceMonitor, PodMonitor, Probe, PrometheusRule, ScrapeConfig, AlertmanagerConfig], mute: true, source: *names}

# A definition is read by name, to learn whether its kind is meant to have a status.
- group: apiextensions.k8s.io
  source: kubernetes/apiextensions-apiserver, pkg/apis/apiextensions/v1/types.go
  mute: true
  keep:
    - spec.versions.additionalPrinterColumns.jsonPath
    - spec.versions.schema.openAPIV3Schema.properties.status.properties.conditions.type
    - spec.versions.schema.openAPIV3Schema.properties.status.properties.phase.type

# Large, or one for each pod or job, and of no use to a diagnosis.
- {group: packages.operators.coreos.com, unread: true, source: *names}
- {group: oauth.openshift.io, unread: true, source: *names}
- {group: image.openshift.io, unread: true, source: *names}
- {group: project.openshift.io, unread: true, source: *names}
- {group: spdx.softwarecomposition.kubescape.io, unread: true, source: *names}
- {group: dex.coreos.com, unread: true, source: *names}
- {group: status.gatekeeper.sh, unread: true, source: *names}
- {group: constraints.gatekeeper.sh, unread: true, source: *names}
