version: 1
id: restarting
title: A container keeps restarting
kinds: [Pod]
symptoms: [CrashLoopBackOff, Back-off restarting failed container]
ask: "Does a container keep restarting?"
when: {probe: pod-restarting}
steps:
  - {ask: "Is its node down?", optional: true, probe: node-down, yes: {follow: true}}
  - {ask: "Does it hold up its own replacement?", minor: true, probe: holds-up-rollout, yes: {cause: rollout-deadlock/stateful}}
  - {ask: "Was it killed for memory?", probe: oom-killed, yes: {cause: oom-killed}}
  - {ask: "Is its sandbox rebuilt each time?", minor: true, optional: true, probe: sandbox-churns, yes: {cause: cgroup-driver-mismatch, confidence: likely}}
  - {ask: "Is this pod one of the cluster's own, such as DNS?", minor: true, probe: component, is: [kube-proxy, scheduler, control-plane], yes: {guide: system-pod}}
  - {ask: "Did it begin with an edit of its settings?", minor: true, probe: follows-edit, yes: {guide: config-change}}
  - {ask: "Did a failing probe kill it?", probe: killed-by-probe, yes: {guide: probe-failure}}
  - {yes: {guide: crash}}
