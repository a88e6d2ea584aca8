version: 1
title: A pod waits for its disk
level: medium
practiceOnly: it needs a storage provisioner
briefing: >
  The wiki's manifests were reorganised, and its pod has been Pending since. Its data is safe on its
  volume. Get the wiki running on that data.
hints:
  - Read the scheduler's event.
  - List the claims in the namespace.
  - The pod asks for claim wiki-date. Point it at wiki-data.
causes: [pvc-missing]
check:
  - {running: Deployment/wiki, replicas: 1, keeps: [volumeMounts]}
debrief: >
  A pod is not scheduled until each claim that it names exists. Creating the missing claim would start
  the pod too, but on a new and empty disk: look for the claim that was meant before you make one.
commands:
  - kubectl -n $LAB_NAMESPACE describe pods -l app=wiki
  - kubectl -n $LAB_NAMESPACE get persistentvolumeclaims
