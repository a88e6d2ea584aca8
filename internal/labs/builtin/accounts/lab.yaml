version: 1
title: A container crashes as soon as it starts
level: easy
briefing: >
  Someone tidied up the accounts Deployment, and now its pods keep restarting. Its database is
  postgres://db.example.com/accounts, and nothing is wrong with that. Get both pods ready again.
hints:
  - A container that exits usually says why. Read the log of the run that crashed.
  - What did the previous revision have that this one lacks?
  - Set the variable DATABASE_URL again, or roll back.
causes: [app-config-missing]
diagnosis:
  - line: '^[^ ].*DATABASE_URL'
    cause: The program lacks a variable that it needs
    not:
      - cause: The database refuses the program's connections
        why: The program never tries to connect. It stops before that, for want of the address.
      - cause: A ConfigMap that the pod names is missing
        why: Then the kubelet could not create the container at all. This one starts, and exits by itself.
      - cause: A liveness probe keeps killing it
        why: A probe's kill shows as an event and as exit code 137 or 143. This program exits by itself.
check:
  - {running: Deployment/accounts, replicas: 2}
debrief: >
  CrashLoopBackOff only says that the kubelet is waiting before the next try. The reason is in the log
  of the run that ended, which `logs --previous` shows. When a workload that used to run stops running,
  compare it with its last revision first.
commands:
  - kubectl -n $LAB_NAMESPACE get pods -l app=accounts
  - kubectl -n $LAB_NAMESPACE logs -l app=accounts --previous
  - kubectl -n $LAB_NAMESPACE rollout history deployment/accounts --revision 1
