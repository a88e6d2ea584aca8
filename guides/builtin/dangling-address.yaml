version: 1
id: dangling-address
title: It is given an address that leads nowhere
kinds: [Deployment, StatefulSet, DaemonSet]
ask: "Is it given an address that leads nowhere?"
when: {probe: address-dangling}
steps:
  - {ask: "Is there a Service with a similar name?", probe: address-dangling, cases: {near: {step: harm}}}
  - {ask: "Does a quota keep that Service from being created?", optional: true, probe: quota-full, is: [services], yes: {cause: quota-exceeded/full, confidence: likely}}
  - id: harm
    ask: "Does its log complain of it?"
    optional: true
    probe: address-hurts
    cases: {name: {cause: dependency-address-wrong}, port: {cause: dependency-address-wrong/port}}
  - ask: "Does the address look like a typing mistake?"
    probe: address-dangling
    cases: {optional: {stop: true}}
    yes: {cause: dependency-address-wrong/harmless}
    no: {stop: true}
