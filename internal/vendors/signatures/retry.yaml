# Errors in a custom resource's status after which it is worth asking its controller to try again.
meanings:
  - {name: passing, meaning: "Something that it calls did not answer, and may by now"}
signatures:
  - program: Go's network and HTTP clients
    source: the error texts of net, net/http and context in the Go standard library
    means: passing
    pattern: '(?i)connection (?:refused|reset by peer)|i/o timeout|TLS handshake timeout|Client\.Timeout exceeded|\b(?:502 Bad Gateway|503 Service Unavailable|504 Gateway Time-?out)|no endpoints available for service|etcdserver: (?:request timed out|leader changed)'
    matches:
      - 'failed to checkout and determine revision: unable to list remote: dial tcp 140.82.121.4:443: i/o timeout'
      - 'failed calling webhook "validate.nginx.ingress.kubernetes.io": no endpoints available for service "ingress-nginx-controller-admission"'
    rejects:
      - 'kustomize build failed: accumulating resources: open timeout.yaml: no such file or directory'
      - 'health check failed after 5m0s: timeout waiting for: [Deployment/shop/web status: InProgress]'
