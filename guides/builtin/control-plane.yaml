version: 1
id: control-plane
title: The scheduler or controller manager is silent
kinds: [Lease]
ask: "Has the scheduler or controller manager gone silent?"
when: {probe: leader-silent}
steps:
  - {ask: "Is its pod failing?", probe: leader-pod-failing, yes: {follow: true}}
  - ask: "Has its Lease run out?"
    probe: leader-silent
    cases: {kube-scheduler: {cause: scheduler-missing/default}, kube-controller-manager: {cause: control-plane-down/silent}}
causes:
  control-plane-down/silent:
    title: A control-plane part is silent
    summary: "$component has been silent for $silence[[; it last ran on $home]]"
    subject: suspect
    confidence: confirmed
    details: {component: $component}
