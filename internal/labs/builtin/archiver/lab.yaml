version: 1
title: A pod that will not go away
level: medium
briefing: >
  The old archiver pod was deleted, but is still listed. Its container has stopped and its node is
  healthy. The backup operator that used to look after it was uninstalled last week. Get rid of the pod,
  and leave its successor running.
hints:
  - Force deleting will not help here. Something else has a say in when an object goes.
  - Read the pod's metadata.
  - Remove the finalizer example.com/backup from the pod.
causes: [finalizer-stuck]
diagnosis:
  - line: 'example\.com/backup'
    cause: A finalizer that nobody will remove holds it
    not:
      - cause: The kubelet on its node has stopped reporting
        why: Its node is Ready, and the kubelet has already stopped the container.
      - cause: Its process ignores the signal to stop
        why: It would be killed at the end of its grace period, which is long over.
      - cause: The network plugin cannot tear its sandbox down
        why: That shows as FailedKillPod events, and the pod has none.
check:
  - {gone: Pod/archiver-old}
  - {running: Deployment/archiver, replicas: 1}
debrief: >
  A finalizer asks the API server to keep an object until some controller has cleaned up and removed the
  entry. With that controller gone, it stays for ever. Removing it by hand skips the clean-up, so first
  find out what it stood for.
commands:
  - kubectl -n $LAB_NAMESPACE get pods
  - kubectl -n $LAB_NAMESPACE get pod archiver-old -o jsonpath={.metadata.finalizers}
