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
diagnosis:
  - line: 'Read-only file system'
    cause: It writes to a file system that is read-only
    not:
      - cause: Its user may not write there
        why: 'That gives "Permission denied". No user may write here, not even root.'
      - cause: The node's disk is full
        why: 'That gives "No space left on device".'
      - cause: It must not run as root, and would
        why: Then its container would not be created. This one starts, and exits by itself.
check:
  - {running: Deployment/uploads, replicas: 2, keeps: [securityContext.readOnlyRootFilesystem]}
debrief: >
  readOnlyRootFilesystem covers all of the image, /tmp included, but not volumes. An emptyDir gives the
  program scratch space that lasts as long as the pod, and leaves the hardening in place.
commands:
  - kubectl -n $LAB_NAMESPACE logs -l app=uploads --previous
  - kubectl -n $LAB_NAMESPACE get deployment uploads -o yaml
