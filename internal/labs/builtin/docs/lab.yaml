version: 1
title: The new pod has no log at all
level: easy
briefing: >
  A small change to the docs site has not rolled out. The old pods still serve, but the new one keeps
  restarting and its log is empty. Finish the rollout, or undo it.
hints:
  - An empty log can mean that the program never ran. Read the events.
  - Read the command letter by letter.
  - The command says htppd. Make it httpd, or roll back.
causes: [command-not-found]
diagnosis:
  - line: 'htppd'
    cause: The command is not in the image
    not:
      - cause: The program crashes before it can log
        why: No program ran. The runtime reports that it could not start one.
      - cause: The image is built for another CPU
        why: 'That gives "exec format error". The old pods run the same image.'
      - cause: The container is killed for memory
        why: The last state would read OOMKilled.
check:
  - {running: Deployment/docs, replicas: 2}
debrief: >
  When the runtime cannot find the program, nothing runs and nothing is logged: the state is StartError
  with exit code 128, and the reason is in the event. The rolling update did its job here, by keeping
  the old pods until a new one was ready.
commands:
  - kubectl -n $LAB_NAMESPACE get pods -l app=docs
  - kubectl -n $LAB_NAMESPACE describe pods -l app=docs
  - kubectl -n $LAB_NAMESPACE rollout status deployment/docs --watch=false
