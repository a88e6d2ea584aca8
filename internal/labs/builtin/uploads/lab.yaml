version: 1
title: Hardened, and crashing
level: medium
briefing: >
  The uploads service was hardened, and has crashed ever since. The security team insists that its root
  file system stays read-only. Get both pods ready.
hints:
  - Read the log of the run that crashed.
  - The program needs one folder to write in. It need not be part of the image.
  - Mount an emptyDir volume at /tmp.
causes: [read-only-filesystem]
check:
  - {running: Deployment/uploads, replicas: 2, keeps: [securityContext.readOnlyRootFilesystem]}
debrief: >
  readOnlyRootFilesystem covers all of the image, /tmp included, but not volumes. An emptyDir gives the
  program scratch space that lasts as long as the pod, and leaves the hardening in place.
commands:
  - kubectl -n $LAB_NAMESPACE logs -l app=uploads --previous
  - kubectl -n $LAB_NAMESPACE get deployment uploads -o yaml
