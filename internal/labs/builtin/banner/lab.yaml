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
diagnosis:
  - line: 'invalid reference format|couldn''t parse image|[Ii]mage:\s+https://'
    cause: The image's name is malformed
    not:
      - cause: The registry does not have that tag
        why: 'The registry was never asked. A missing tag gives ErrImagePull and "not found".'
      - cause: The registry wants credentials
        why: 'That gives ErrImagePull with 401 or "pull access denied". This name is refused before any pull.'
      - cause: The node cannot reach the registry over TLS
        why: 'No connection was tried. A name has no https:// in it, whatever the registry speaks.'
check:
  - {running: Deployment/banner, replicas: 2}
debrief: >
  The API server accepts almost any text as an image. The kubelet is the first to parse it, and gives up
  before it asks a registry. A name has the form registry/repository:tag, with no scheme and no capitals
  in the repository.
commands:
  - kubectl -n $LAB_NAMESPACE get pods -l app=banner
  - kubectl -n $LAB_NAMESPACE describe pods -l app=banner
