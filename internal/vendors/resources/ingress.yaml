# Kinds that one proxy reads in place of an Ingress. A trace needs their hosts, paths and backends, but none of their keys.
- &traefik
  group: traefik.io
  kinds: [IngressRoute]
  source: its reference on IngressRoute, and on rules and priority
  mute: true
  keep: [spec.routes.match, spec.routes.priority, spec.routes.services]
- {<<: *traefik, group: traefik.containo.us}

- group: route.openshift.io
  kinds: [Route]
  source: openshift/api, route/v1/types.go
  keep: [spec.host, spec.path, spec.wildcardPolicy, spec.to, spec.alternateBackends, spec.port]

- group: networking.istio.io
  kinds: [VirtualService]
  source: istio/api, networking/v1alpha3/virtual_service.proto
  mute: true
  keep: [spec.hosts, spec.gateways, spec.http.match, spec.http.route.destination, spec.http.route.weight]
