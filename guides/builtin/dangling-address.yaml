version: 1
id: dangling-address
title: It is given an address that leads nowhere
kinds: [Deployment, StatefulSet, DaemonSet]
when: {probe: address-dangling}
steps:
  - {ask: "Is there a Service much like it?", probe: fact, name: similar, yes: {step: harm}}
  - {ask: "Does a quota bar that Service?", probe: quota-full, is: [services], yes: {cause: quota-exceeded/full}}
  - {id: harm, ask: "Does its log complain of it?", probe: address-hurts, yes: {step: which}}
  - {ask: "Does it look like a slip?", probe: fact, name: suspicious, yes: {cause: dependency-address-wrong/harmless}, no: {stop: true}}
  - {id: which, ask: "Is only the port wrong?", probe: fact, name: fault, is: [port], yes: {cause: dependency-address-wrong/port}, no: {cause: dependency-address-wrong}}
