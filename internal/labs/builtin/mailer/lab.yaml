version: 1
title: The ConfigMap exists, yet the container will not start
level: medium
briefing: >
  The mailer reads its relay's address from a ConfigMap, which is plainly there. Its pods stopped
  starting after the last edit all the same. Get both pods ready, with that address.
hints:
  - Read the container's waiting message to its end.
  - Compare the key that the pod asks for with the ConfigMap's keys.
  - The key is smtp-host, with a hyphen. Correct the reference.
causes: [config-key-missing]
diagnosis:
  - line: 'couldn''t find key'
    cause: The ConfigMap lacks the key that it names
    not:
      - cause: The ConfigMap does not exist
        why: The kubelet found it, and would otherwise say that it was not found.
      - cause: The ConfigMap is in another namespace
        why: A pod can only name one in its own namespace, and there it is.
      - cause: The program rejects the relay's address
        why: The program has not run. Its container could not be created.
check:
  - {running: Deployment/mailer, replicas: 2}
debrief: >
  A missing key stops a container just as a missing ConfigMap does. Marking the reference optional would
  only move the failure into the program. Variables are read once, when a container starts, so a running
  pod never notices such a change.
commands:
  - kubectl -n $LAB_NAMESPACE describe pods -l app=mailer
  - kubectl -n $LAB_NAMESPACE get configmap mailer -o yaml
