version: 1
title: The image is never fetched
level: easy
briefing: >
  A colleague pasted the image's address into the banner Deployment, and the rollout has not moved
  since. The registry is fine. Finish the rollout, or undo it.
hints:
  - What does the new pod's STATUS say?
  - Did the kubelet even try to pull?
  - An image name has no https:// in front. Take that off, or roll back.
causes: [image-name-invalid]
check:
  - {running: Deployment/banner, replicas: 2}
debrief: >
  The API server accepts almost any text as an image. The kubelet is the first to parse it, and gives up
  before it asks a registry. A name has the form registry/repository:tag, with no scheme and no capitals
  in the repository.
commands:
  - kubectl -n $LAB_NAMESPACE get pods -l app=banner
  - kubectl -n $LAB_NAMESPACE describe pods -l app=banner
