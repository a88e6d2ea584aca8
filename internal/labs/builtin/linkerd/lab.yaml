version: 1
title: One ingress pod crashes after joining the mesh
level: hard
practiceOnly: it needs Linkerd
briefing: >
  As in the ingress lab of the LFS258 course, you installed ingress-nginx and ran its DaemonSet through
  `linkerd inject --ingress`. Now one pod is at 1/2 and keeps restarting, with probes that fail on 502.
  The others are fine at 1/1, so your neighbour blames that pod's node. Get every ingress pod ready.
hints:
  - >-
    Why does one pod have two containers and the others one? Compare their revisions before you suspect
    the node.
  - >-
    The 502 comes from the proxy, because the controller has not opened its port. What is the last thing
    that the controller logs, and what does the proxy say?
  - >-
    In ingress mode this Linkerd lets only plain HTTP out, and the API server speaks TLS on 443.
    Re-inject with outbound port 443 skipped, or uninject.
causes: [mesh-breaks-probes]
diagnosis:
  - line: 'ingress-mode routing is HTTP-only'
    cause: The proxy refuses its TLS calls to the API server
    not:
      - cause: The pod's node is faulty
        why: This is the only pod of the new revision. The others are well because they have no proxy.
      - cause: The proxy refuses the kubelet's probes
        why: The proxy passes them on. It answers 502 because the controller has not opened its port.
      - cause: The probes aim at the wrong port
        why: The unmeshed pods pass the same probes.
check:
  - {running: default/DaemonSet/myingress-ingress-nginx-controller, keeps: [readinessProbe]}
debrief: >
  The node was innocent. A DaemonSet replaces one pod at a time, and the rollout stalled on the first
  meshed one. The controller opens its health port only after it has reached the API server, and Linkerd
  2.11 in ingress mode refuses that TLS connection. Skipping outbound 443 cures it; the inbound skip is
  incidental. ingress-nginx does not need ingress mode at all: plain `linkerd.io/inject: enabled` works
  too.
commands:
  - kubectl get pods -l app.kubernetes.io/name=ingress-nginx -o wide -L controller-revision-hash
  - kubectl rollout history daemonset/myingress-ingress-nginx-controller
  - kubectl logs -l linkerd.io/control-plane-ns -c controller --previous
  - kubectl logs -l linkerd.io/control-plane-ns -c linkerd-proxy
