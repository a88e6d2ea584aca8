version: 1
id: probe-errors
title: A ready pod's probes keep failing
kinds: [Pod]
symptoms: [Liveness probe errored, Liveness probe failed]
ask: "Do the probes of this ready pod keep failing?"
when: {probe: pod-probes-erratic}
steps:
  - {ask: "Is its node down?", optional: true, probe: node-down, yes: {follow: true}}
  - {yes: {guide: probe-failure}}
