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
diagnosis:
  - line: 'wiki-date'
    cause: It names a claim that does not exist
    not:
      - cause: Its claim is not bound to a volume
        why: The claim wiki-data is Bound. The pod does not ask for it.
      - cause: Its volume is in use on another node
        why: That shows after scheduling, as a Multi-Attach error.
      - cause: Its StorageClass does not exist
        why: The class is there, and has already provided the volume.
check:
  - {running: Deployment/wiki, replicas: 1, keeps: [volumeMounts]}
debrief: >
  A pod is not scheduled until each claim that it names exists. Creating the missing claim would start
  the pod too, but on a new and empty disk: look for the claim that was meant before you make one.
commands:
  - kubectl -n $LAB_NAMESPACE describe pods -l app=wiki
  - kubectl -n $LAB_NAMESPACE get persistentvolumeclaims
