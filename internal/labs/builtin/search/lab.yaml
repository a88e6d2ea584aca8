version: 1
title: A release that will not pull
level: easy
practiceOnly: it needs an image registry
briefing: >
  The search team meant to move from release 1.36 to 1.37 of their image. The new pod has not started.
  Finish the rollout, or undo it.
hints:
  - ImagePullBackOff is only the waiting. Find the event with the error.
  - Does the registry refuse you, or does it lack something?
  - There is no tag 1.73. Set the image to busybox:1.37, or roll back.
causes: [image-not-found]
diagnosis:
  - line: '1\.73: not found|[Ii]mage:\s+\S+:1\.73'
    cause: The registry does not have that tag
    not:
      - cause: The registry wants credentials
        why: 'That gives 401 or "pull access denied". The registry knows the image, but not this tag.'
      - cause: The node cannot reach the registry
        why: 'The registry answered, with "not found".'
      - cause: The image's name is malformed
        why: That gives InvalidImageName, and no pull is tried.
check:
  - {running: Deployment/search, replicas: 2}
debrief: >
  Every failed pull looks alike in the STATUS column. The event tells them apart: "not found" is a wrong
  tag, "access denied" a wrong repository or missing credentials, and a timeout is the network.
commands:
  - kubectl -n $LAB_NAMESPACE get pods -l app=search
  - kubectl -n $LAB_NAMESPACE get events --field-selector reason=Failed
