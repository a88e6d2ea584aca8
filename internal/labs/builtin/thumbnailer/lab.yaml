version: 1
title: A container dies without a word
level: easy
briefing: >
  After a round of cost cutting, the thumbnailer's pods keep restarting. Their log breaks off with no
  error. Get both pods ready again.
hints:
  - >-
    When the log says nothing, ask the kubelet: how did the last run end?
  - Exit code 137 means SIGKILL. The reason beside it says who sent that.
  - It needs about 40Mi while it warms up, and its memory limit is 32Mi. Raise the limit.
causes: [oom-killed]
diagnosis:
  - line: 'OOMKilled'
    cause: It outgrows its memory limit
    not:
      - cause: A liveness probe keeps killing it
        why: Exit code 137 fits both, but the reason beside it reads OOMKilled.
      - cause: Its node is short of memory
        why: Then the node would report pressure and evict the pod. This container is restarted in place.
      - cause: The program crashes on a bug
        why: A crash leaves a trace in the log, and an exit code of the program's own.
check:
  - {running: Deployment/thumbnailer, replicas: 2}
debrief: >
  The kernel kills a container that outgrows its memory limit, and the program gets no chance to log
  anything. The last state then reads OOMKilled. Exit code 137 alone proves nothing, since a failed
  liveness probe ends the same way. If it dies again at a much higher limit, suspect a leak.
commands:
  - kubectl -n $LAB_NAMESPACE get pods -l app=thumbnailer
  - kubectl -n $LAB_NAMESPACE describe pods -l app=thumbnailer
  - kubectl -n $LAB_NAMESPACE rollout history deployment/thumbnailer --revision 1
