version: 1
title: A container is never created
level: easy
briefing: >
  The storefront's settings were moved into a ConfigMap. Since then its pods are scheduled, but their
  container never starts. Get both pods ready, with their settings.
hints:
  - There is no log yet, so read the pod's status and events.
  - List the ConfigMaps in the namespace.
  - The Deployment asks for storefront-confg. Point it at storefront-config.
causes: [configmap-missing]
diagnosis:
  - line: 'storefront-confg'
    cause: It names a ConfigMap that does not exist
    not:
      - cause: Its ConfigMap lacks a key
        why: 'The kubelet would say "couldn''t find key". It cannot find the ConfigMap at all.'
      - cause: Its image cannot be pulled
        why: The events show that the image is there.
      - cause: The program rejects its settings
        why: The program has not run. Its container could not be created.
check:
  - {running: Deployment/storefront, replicas: 2}
debrief: >
  A reference to a ConfigMap is not checked when you apply it. The kubelet resolves it just before it
  starts the container, reports CreateContainerConfigError, and keeps trying, so creating the missing
  object mends it too.
commands:
  - kubectl -n $LAB_NAMESPACE describe pods -l app=storefront
  - kubectl -n $LAB_NAMESPACE get configmaps
