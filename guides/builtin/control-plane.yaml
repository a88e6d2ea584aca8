version: 1
id: control-plane
title: The scheduler or controller manager is silent
kinds: [Lease]
when: {probe: leader-silent}
steps:
  - {ask: "Is its pod failing?", probe: leader-pod-failing, yes: {follow: true}}
  - {ask: "Is it the scheduler?", probe: fact, name: component, is: [kube-scheduler], yes: {cause: scheduler-missing/default}, no: {cause: control-plane-down/silent}}

causes:
  control-plane-down/silent:
    summary: "$component has been silent for $silence[[; it last ran on $home]]"
    subject: suspect
    details: {component: $component}
